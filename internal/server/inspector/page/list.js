// @ts-check

import { el, fillOnChange } from "./dom.js";

/** How many rows a GrowingList starts with, and adds at a time. */
const BATCH = 100;

/**
 * Makes some elements a parent's children. Those that stay in order are not moved, so they keep the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @typedef {{href: string, current: boolean, version?: unknown, render: () => import("./dom.js").Child[]}} Row */

/** A list of links that is one stop for Tab, moves by the arrow keys, and keeps its focus as rows come and go. */
export class LinkList {
  /** @type {Map<string, HTMLAnchorElement>} */
  #links = new Map();

  /** @param {string} label */
  constructor(label) {
    this.element = el("nav", { class: "rows", "aria-label": label });
    this.element.addEventListener("keydown", (event) => this.#move(event));
  }

  /** @param {Row[]} rows Those that stay must keep their order. */
  show(rows) {
    this.#links = new Map(rows.map((row) => [row.href, this.#link(row)]));
    arrange(this.element, [...this.#links.values()]);
    this.#setTabStop();
  }

  /** @param {Row} row */
  #link(row) {
    const link = this.#links.get(row.href) ?? el("a", { href: row.href });
    link.setAttribute("aria-current", String(row.current));
    fillOnChange(link, row.version, row.render);
    return link;
  }

  #setTabStop() {
    const stop = this.element.querySelector(":focus") ?? this.element.querySelector("[aria-current=true]")
      ?? this.element.firstElementChild;
    for (const link of this.#links.values()) link.tabIndex = link === stop ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const target = {
      ArrowDown: document.activeElement?.nextElementSibling,
      ArrowUp: document.activeElement?.previousElementSibling,
      Home: this.element.firstElementChild,
      End: this.element.lastElementChild,
    }[event.key];
    if (!(target instanceof HTMLElement)) return;
    event.preventDefault();
    target.focus();
    this.#setTabStop();
  }
}

/**
 * The first rows of a long list, with a button for more.
 * @template Item
 */
export class GrowingList {
  #list = el("ul", { class: "card behaviours" });
  #more = el("button", { type: "button", class: "grow", hidden: "" });
  #length = BATCH;
  /** @type {Item[]} */
  #items = [];
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #keyOf;
  #create;
  #update;
  element = el("div", { hidden: "" }, this.#list, this.#more);

  /**
   * @param {(item: Item) => string} keyOf
   * @param {(item: Item) => HTMLElement} create Makes a row, which is kept for as long as its key is shown.
   * @param {(row: HTMLElement, item: Item) => void} [update]
   */
  constructor(keyOf, create, update) {
    this.#keyOf = keyOf;
    this.#create = create;
    this.#update = update;
    this.#more.addEventListener("click", () => {
      const firstNew = this.#length;
      this.#length += BATCH;
      this.show(this.#items);
      /** @type {HTMLElement | null} */ (this.#list.children[firstNew].querySelector("button, a"))?.focus();
    });
  }

  /** Goes back to the first rows at the next show. */
  shorten() {
    this.#length = BATCH;
  }

  /** @param {Item[]} items */
  show(items) {
    this.#items = items;
    this.#rows = new Map(items.slice(0, this.#length).map((item) => {
      const row = this.#rows.get(this.#keyOf(item)) ?? this.#create(item);
      this.#update?.(row, item);
      return [this.#keyOf(item), row];
    }));
    arrange(this.#list, [...this.#rows.values()]);
    const rest = items.length - this.#length;
    this.element.hidden = items.length === 0;
    this.#more.hidden = rest <= 0;
    fillOnChange(this.#more, rest, () => [rest > BATCH ? `Show ${BATCH} more of ${rest.toLocaleString("en")}` : `Show ${rest} more`]);
  }
}
