// @ts-check
// What sources hint that Google does, and gcpsim does not model.

import { el } from "./dom.js";

/** @returns {import("./dom.js").View} */
export function doubtsView() {
  return { element: el("div", { id: "doubts", class: "sheet" }, el("h1", {}, "Doubts")), open() {}, async refresh() {} };
}
