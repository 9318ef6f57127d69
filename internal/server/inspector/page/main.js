// @ts-check
// Shows the view that the address names, and keeps it up to date.

import { behavioursView } from "./behaviours.js";
import { connectView } from "./connect.js";
import { doubtsView } from "./doubts.js";
import { requestsView } from "./requests.js";
import { resourcesView } from "./resources.js";
import { inTurn } from "./server.js";

const POLL_MS = 1000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const tabs = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll(".top a")]);
const home = requestsView();
const views = new Map([
  ["#requests", home],
  ["#resources", resourcesView()],
  ["#mutations", behavioursView("mutations")],
  ["#refusals", behavioursView("refusals")],
  ["#doubts", doubtsView()],
  ["#connect", connectView()],
]);
let view = home;

async function navigate() {
  const [name] = location.hash.split("?");
  view = views.get(name) ?? home;
  for (const tab of tabs) {
    const current = views.get(tab.hash) === view;
    tab.setAttribute("aria-current", current ? "page" : "false");
    if (current) document.title = `${tab.text} · gcpsim`;
  }
  view.open(new URLSearchParams(location.hash.slice(name.length)));
  if (!view.element.isConnected) main.replaceChildren(view.element);
  await view.refresh();
}

/** Following a link can remove or hide it, which would send the keyboard back to the top. */
function rescueFocus() {
  const focused = document.activeElement;
  if (focused === document.body || !focused?.checkVisibility()) main.focus();
}

addEventListener("hashchange", () => inTurn(navigate).then(rescueFocus));
addEventListener("keydown", (event) => {
  const search = main.querySelector("input[type=search]");
  if (event.key !== "/" || event.target instanceof HTMLInputElement || !(search instanceof HTMLElement)) return;
  event.preventDefault();
  search.focus();
});

async function poll() {
  if (!document.hidden) await inTurn(() => view.refresh());
  setTimeout(poll, POLL_MS);
}

inTurn(navigate).then(() => setTimeout(poll, POLL_MS));
