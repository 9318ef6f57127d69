// @ts-check
// What is stored, by project, parent and kind.

import { get } from "./api.js";
import { badge, count, el, empty, fillOnChange, href, moment, offerProjects, searchBox } from "./dom.js";
import { documentBlock } from "./json.js";
import { LinkList } from "./list.js";
import { inTurn } from "./server.js";

/** @import { Resource } from "./api.js" */

/** The address's parameters. All but the name are those of the admin API's list. */
const NOWHERE = { project: "", parent: "", q: "", kind: "", after: "", name: "" };

/** A policy's name is its owner's and this. Requests about it go to the owner. */
const POLICY_SUFFIX = /\/iamPolicy\/policy$/;

/** @typedef {typeof NOWHERE} Place */

/** @param {Record<string, number>} kinds */
const inOrder = (kinds) => Object.entries(kinds).sort(([a], [b]) => a.localeCompare(b, "en"));

/** @param {string} name A parent's comes from the address, so it may be anything. */
function split(name) {
  const slash = name.lastIndexOf("/");
  const own = name.slice(slash + 1);
  try {
    return { collection: name.slice(0, slash), own: decodeURIComponent(own) };
  } catch {
    return { collection: name.slice(0, slash), own };
  }
}

/** @param {Resource} resource */
const summarize = ({ name }) => [
  el("span", { class: "line" }, el("span", { class: "title" }, split(name).own)),
  el("span", { class: "line" }, el("span", { class: "path" }, el("bdi", {}, split(name).collection))),
];

/**
 * @param {Resource} resource
 * @param {Record<string, number>} children By kind.
 * @param {(name: string) => string} linkTo
 * @param {(kind: string) => string} linkBelow
 */
const describe = (resource, children, linkTo, linkBelow) => [
  el("h1", {}, split(resource.name).own),
  el("p", { class: "address" }, resource.name),
  el("p", { class: "facts" },
    badge(resource.kind),
    resource.created && el("span", {}, "Created ", moment(resource.created)),
    resource.parent && el("span", {}, "In ", el("a", { class: "parent", href: linkTo(resource.parent) }, split(resource.parent).own)),
    el("a", { href: href("requests", { resource: resource.name.replace(POLICY_SUFFIX, "") }) }, "Its requests")),
  el("nav", { class: "children", "aria-label": "What it holds" }, ...inOrder(children).map(([kind, n]) =>
    el("a", { href: linkBelow(kind) }, kind, " ", el("span", { class: "number" }, n.toLocaleString("en")), " →"))),
  el("div", { class: "card" }, documentBlock(resource.stored)),
  el("p", { class: "aside" }, "This is the document as stored, less its secrets. A read may leave out or add fields."),
];

/** @returns {import("./dom.js").View} */
export function resourcesView() {
  const projectChoice = el("select", { "aria-label": "Project" });
  const search = searchBox("Search names and kinds");
  const within = el("p", { class: "within" });
  const kinds = new LinkList("Kinds");
  const list = new LinkList("Resources");
  const nothing = el("p", { class: "none", role: "status" });
  const range = el("span");
  const previousPage = el("a", { rel: "prev", hidden: "" }, "← Previous");
  const nextPage = el("a", { rel: "next", hidden: "" }, "Next →");
  const detail = el("article", { class: "detail" });
  const element = el("div", { id: "resources", class: "panes" },
    el("section", { class: "pane kinds" }, el("div", { class: "tools" }, projectChoice), within, kinds.element),
    el("section", { class: "pane" },
      el("div", { class: "tools" }, search), nothing, list.element,
      el("p", { class: "foot pager" }, range, el("span", {}, previousPage, nextPage))),
    detail);
  let place = { ...NOWHERE };
  let shownPage = "";
  /** @type {Map<string, string>} By name, the address at which the user last saw a resource. */
  const visited = new Map();
  let isSearchWaiting = false;

  /** @param {Partial<Place>} move */
  const link = (move) => href("resources", { ...place, ...move });

  /**
   * Leads back to a parent in the list where the user left it, or else in that of its kind.
   * @param {string} name
   */
  const linkTo = (name) => visited.get(name) ?? href("resources", { project: place.project, name });

  /**
   * @param {Record<string, number>} counts
   * @param {string} shownKind
   */
  function showKinds(counts, shownKind) {
    const { parent } = place;
    fillOnChange(within, [parent, linkTo(parent)], () => (parent ? [el("a", { href: linkTo(parent) }, `← ${split(parent).own}`)] : []));
    kinds.show(inOrder(counts).map(([kind, n]) => ({
      href: link({ kind, after: "", name: "" }), current: kind === shownKind, version: n,
      render: () => [el("span", { class: "line" },
        el("span", { class: "title" }, ...kind.split(/(?<=\.)/).flatMap((part) => [part, el("wbr")])),
        el("span", { class: "number" }, n.toLocaleString("en")))],
    })));
  }

  async function showList() {
    const at = place;
    const selection = { ...at, name: "" };
    const counts = await get("counts", selection);
    // A search may leave nothing of the chosen kind. It is chosen again when the search changes.
    const kind = counts.kinds[at.kind] ? at.kind : inOrder(counts.kinds).at(0)?.[0] ?? "";
    const page = kind === at.kind ? selection : { ...selection, kind, after: "" };
    const { resources, next } = kind ? await get("resources", page) : { resources: [], next: "" };
    if (at !== place) return; // the user has moved on
    if (!place.q) place.kind ||= kind;

    showKinds(counts.kinds, kind);
    list.show(resources.map((resource) => ({
      href: link({ ...page, name: resource.name }), current: resource.name === place.name, render: () => summarize(resource),
    })));
    const lack = !kind && place.q ? "No resource matches." : "";
    fillOnChange(nothing, lack, () => [lack]);
    const skipped = page.after ? counts.skipped : 0;
    const total = count(counts.kinds[kind] ?? 0, "resource");
    const [first, last] = [skipped + 1, skipped + resources.length].map((n) => n.toLocaleString("en"));
    const text = resources.length > 0 && (next || skipped) ? `${first}–${last} of ${total}` : total;
    fillOnChange(range, text, () => [text]);
    previousPage.href = link({ kind, after: counts.previous, name: "" });
    previousPage.hidden = !page.after;
    nextPage.href = link({ kind, after: next, name: "" });
    nextPage.hidden = !next;
    scrollOnChange(JSON.stringify(page));
  }

  /**
   * Starts a new page at its top, or at the chosen resource.
   * @param {string} page
   */
  function scrollOnChange(page) {
    if (page === shownPage) return;
    shownPage = page;
    list.element.scrollTop = 0;
    for (const rows of [kinds, list]) rows.element.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isEmpty */
  async function showDetail(isEmpty) {
    const at = place;
    const { name, project } = at;
    element.classList.toggle("chosen", Boolean(name));
    if (!name) {
      fillOnChange(detail, isEmpty, () => [isEmpty
        ? empty("Nothing is stored yet", "A project appears when a client first uses it. ",
          el("a", { href: href("connect") }, "Point Terraform or gcloud here."))
        : empty("Choose a resource", "See its document as the emulator stores it.")]);
      return;
    }
    const [{ resources: [resource] }, children] = await Promise.all([get("resources", { name }), get("counts", { parent: name })]);
    if (at !== place) return;
    place.kind ||= resource?.kind ?? "";
    visited.set(name, link({}));
    fillOnChange(detail, [place, resource, children], () => [
      el("a", { class: "back", href: link({ name: "" }) }, "← All resources"),
      ...(resource
        ? describe(resource, children.kinds, linkTo, (kind) => href("resources", { project, parent: name, kind }))
        : [empty("This resource does not exist", `${name} was deleted, or never stored.`)]),
    ]);
  }

  async function refresh() {
    isSearchWaiting = false;
    const projects = await get("projects");
    offerProjects(projectChoice, projects, place.project);
    await showDetail(!projects.some(({ id }) => !place.project || id === place.project));
    await showList();
  }

  projectChoice.addEventListener("change", () => (location.hash = href("resources", { project: projectChoice.value, q: place.q })));
  search.maxLength = 500;
  search.addEventListener("input", () => {
    place = { ...place, q: search.value, after: "" };
    history.replaceState(null, "", link({}));
    if (!isSearchWaiting) inTurn(refresh);
    isSearchWaiting = true;
  });

  return {
    element,
    refresh,
    open(params) {
      place = { ...NOWHERE };
      for (const key of /** @type {(keyof Place)[]} */ (Object.keys(place))) place[key] = params.get(key) ?? "";
      search.value = place.q;
      detail.scrollTop = 0;
    },
  };
}
