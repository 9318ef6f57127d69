// @ts-check
// Shows the view that the address names, and keeps it up to date.

import { Unreachable } from "./api.js";
import { behavioursView } from "./behaviours.js";
import { connectView } from "./connect.js";
import { el, empty } from "./dom.js";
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
const tabViews = new Map(tabs.map((tab) => [tab, views.get(tab.hash)]));
const waiting = el("div", { id: "waiting" }, empty("Waiting for gcpsim", "This view is empty until the server answers."));
/** @type {Set<import("./dom.js").View>} The views for which the server has answered at least once. */
const loaded = new Set();
let view = home;

/** Changes the view at once, whether or not the server answers. */
function navigate() {
  const [name] = location.hash.split("?");
  view = views.get(name) ?? home;
  view.open(new URLSearchParams(location.hash.slice(name.length)));
  for (const [tab, its] of tabViews) {
    tab.setAttribute("aria-current", its === view ? "page" : "false");
    if (its === view) document.title = `${tab.text} · gcpsim`;
    if (its?.address) tab.setAttribute("href", its === view ? tab.hash.split("?")[0] : its.address());
  }
  show();
  return inTurn(refresh);
}

function show() {
  const element = loaded.has(view) ? view.element : waiting;
  if (!element.isConnected) main.replaceChildren(element);
}

async function refresh() {
  const refreshed = view;
  try {
    await refreshed.refresh();
    loaded.add(refreshed);
  } catch (error) {
    if (!(error instanceof Unreachable)) loaded.add(refreshed); // its controls may be the way to mend a bad address
    throw error;
  } finally {
    show();
  }
}

/** Following a link can remove or hide it, which would send the keyboard back to the top. */
function rescueFocus() {
  const focused = document.activeElement;
  if (focused === document.body || !focused?.checkVisibility()) main.focus();
}

addEventListener("hashchange", () => navigate().then(rescueFocus));
addEventListener("keydown", (event) => {
  const search = main.querySelector("input[type=search]");
  if (event.key !== "/" || event.target instanceof HTMLInputElement || !(search instanceof HTMLElement)) return;
  event.preventDefault();
  search.focus();
});

async function poll() {
  if (!document.hidden) await inTurn(refresh);
  setTimeout(poll, POLL_MS);
}

navigate().then(() => setTimeout(poll, POLL_MS));
