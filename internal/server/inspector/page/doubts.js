// @ts-check
// What sources hint that Google does, and gcpsim does not model.

import { epoch, get } from "./api.js";
import { cite } from "./cite.js";
import { badge, count, el, empty, fillOnChange, href, searchBox } from "./dom.js";
import { apiOf, bindFilters, offerAPIs } from "./controls.js";
import { GrowingList } from "./list.js";
import { fold, searchLoosely } from "./search.js";

/** @import { Doubt } from "./api.js" */

/** @param {Doubt} doubt */
const textOf = ({ kind, field, why }) => fold(`${kind} ${field} ${why}`);

/** @param {Doubt} doubt */
const describe = ({ kind, field, why }) => el("li", {}, el("div", {},
  el("h2", {}, el("span", { class: "name" }, field), badge(kind)),
  el("p", {}, ...cite(why)),
  el("p", { class: "more" },
    el("a", { href: href("requests", { q: `doubt ${kind.replace("*", "")} ${field}` }) }, "Requests that it bears on"))));

/** @returns {import("./dom.js").View} */
export function doubtsView() {
  const search = searchBox("Search doubts");
  const apiChoice = el("select", { "aria-label": "API" });
  const tally = el("p", { class: "aside", role: "status" }, "Loading");
  const list = new GrowingList(textOf, describe);
  const nothing = empty("No doubt matches", "The search looks at kinds, fields and reasons.");
  nothing.hidden = true;
  const element = el("div", { id: "doubts", class: "sheet" },
    el("h1", {}, "Doubts"),
    el("p", { class: "lead" }, "Each is something that a source hints at and that gcpsim does not model, so it has no switch. "
      + "A plan that is clean here may show a diff in that field on Google."),
    el("div", { class: "tools" }, search, apiChoice), tally, list.element, nothing);
  const filters = { q: "", api: "" };
  /** @type {Doubt[] | undefined} */
  let doubts;
  /** The run of the server that gave them. */
  let run = "";

  function show() {
    if (!doubts) return;
    const inAPI = doubts.filter(({ kind }) => !filters.api || apiOf(kind) === filters.api);
    const { found, isLoose } = searchLoosely(inAPI, filters.q, textOf);
    offerAPIs(apiChoice, doubts.map(({ kind }) => kind), filters.api);
    list.show(found);
    nothing.hidden = found.length > 0;
    const text = `${found.length.toLocaleString("en")} of ${count(doubts.length, "doubt")}${isLoose ? " · the closest first" : ""}`;
    fillOnChange(tally, text, () => [text]);
  }

  const readFilters = bindFilters(filters, { q: search, api: apiChoice }, () => {
    history.replaceState(null, "", href("doubts", filters));
    list.shorten();
    show();
  });

  return {
    element,
    open(params) {
      readFilters(params);
      list.shorten();
      doubts = undefined;
    },
    async refresh() {
      // A server's doubts never change, so a poll only asks whether it is the same server.
      await get("health");
      if (!doubts || run !== epoch().run) doubts = await get("doubts");
      run = epoch().run;
      show();
    },
  };
}
