// @ts-check
// The parts that the views are built from. Text reaches the page only as text nodes.

import { queryString } from "./api.js";

/** @typedef {Node | string | false | null | undefined} Child */
/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(params: URLSearchParams) => void} open Takes the parameters of a link to the view, even during a refresh.
 * @property {() => Promise<void>} refresh Brings it up to date. Calls never overlap.
 * @property {() => string} [address] Where its tab leads back to, if it keeps its filters while another view is shown.
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @type {WeakMap<Element, string>} */
const versions = new WeakMap();

/**
 * Fills an element unless it already shows this version, so that polling spares focus and selection.
 * @param {Element} parent
 * @param {unknown} version
 * @param {() => Child[]} render
 */
export function fillOnChange(parent, version, render) {
  const text = JSON.stringify([version]);
  if (versions.get(parent) === text) return;
  versions.set(parent, text);
  fill(parent, ...render());
}

/**
 * @param {"requests" | "resources" | "mutations" | "refusals" | "doubts" | "connect"} view
 * @param {import("./api.js").Query} [query]
 */
export const href = (view, query = {}) => `#${view}${queryString(query)}`;

/**
 * @param {string} text
 * @param {string} [tone]
 */
export const badge = (text, tone = "") => el("span", { class: `badge ${tone}` }, text);

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/**
 * @param {string} title
 * @param {Child[]} advice
 */
export const empty = (title, ...advice) => el("div", { class: "empty" }, el("h2", {}, title), el("p", {}, ...advice));

/** @param {string} time In RFC 3339. It is shown in local time. */
export const moment = (time) =>
  el("time", { datetime: time }, new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" }));

/** @param {string} label */
export const searchBox = (label) =>
  el("input", { type: "search", placeholder: label, "aria-label": label, "aria-keyshortcuts": "/", spellcheck: "false" });

/**
 * Offers every project, and the chosen one even if it holds nothing yet.
 * @param {HTMLSelectElement} select
 * @param {import("./api.js").Project[]} projects
 * @param {string} chosen
 */
export function offerProjects(select, projects, chosen) {
  const ids = [...new Set(["", chosen, ...projects.map((project) => project.id)])].sort();
  fillOnChange(select, ids, () => ids.map((id) => new Option(id || "All projects", id)));
  select.value = chosen;
}

/**
 * Shows text with a button that copies it.
 * @param {string} label What the text is, for those who cannot see it.
 * @param {string} text
 * @param {Child[]} shown The text as it should look.
 */
export function copyable(label, text, shown = [text]) {
  const block = el("pre", {}, ...shown);
  const button = el("button", { type: "button", "aria-label": `Copy ${label}`, "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // Over plain HTTP only localhost has the clipboard.
      getSelection()?.selectAllChildren(block);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  return el("div", { class: "copyable" }, block, button);
}
