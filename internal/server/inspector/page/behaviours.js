// @ts-check
// Every mutation or refusal, with its evidence and its switch.

import { choose, epoch, get } from "./api.js";
import { cite } from "./cite.js";
import { Clues } from "./clues.js";
import { badge, count, el, empty, fill, fillOnChange, href, offerProjects, searchBox } from "./dom.js";
import { apiOf, bindFilters, offerAPIs } from "./controls.js";
import { GrowingList } from "./list.js";
import { inTurn } from "./server.js";
import { Standing } from "./standing.js";

/** @import { Behaviour } from "./api.js" */
/** @import { Step } from "./standing.js" */

/** @type {Record<string, string>} The levels of evidence, strongest first. */
const levels = {
  recorded: "Traffic with the real API shows it",
  documented: "Google's documentation or API description states it",
  reported: "A bug report, a maintainer or a changelog states it",
  inferred: "Read from a client's code, or reasoned from other facts",
  hypothetical: "Nothing supports it, so it is off unless asked for",
};

/** The words in which the two views differ. */
const wording = {
  mutations: {
    title: "Mutations",
    noun: "mutation",
    lead: "Each is one thing that Google does to a value. Switch one off to see whether a diff goes with it. "
      + "What is already stored stays as it is.",
    requests: "Requests that it changed",
  },
  refusals: {
    title: "Refusals",
    noun: "refusal",
    lead: "Each is one rule by which Google rejects a request. Switch one off if Google accepts what it refuses.",
    requests: "Requests that it refused",
  },
};

/** @type {Record<string, {label: string, has: (standing: Standing, behaviour: Behaviour) => boolean}>} By the address's "show". */
const states = {
  "": { label: "All", has: () => true },
  off: { label: "Off", has: (standing, behaviour) => standing.isOff(behaviour) },
  dated: { label: "Changed by the date", has: (standing, behaviour) => standing.isDated(behaviour) },
  overridden: { label: "Overridden", has: (standing, behaviour) => standing.isOverridden(behaviour) },
};

/**
 * @param {Behaviour} behaviour
 * @param {string} requestsLabel
 */
function describe({ id, summary, evidence, sources, kind, since, until, whenOff }, requestsLabel) {
  return el("div", {},
    el("h2", {}, el("span", { class: "name" }, id),
      badge(evidence, evidence), kind && badge(kind), since && badge(`since ${since}`), until && badge(`until ${until}`)),
    el("p", {}, summary),
    el("ul", { class: "marks" }),
    el("details", {}, el("summary", {}, "Evidence"),
      el("p", {}, `${levels[evidence]}.`),
      el("ul", {}, ...sources.map((source) => el("li", {}, ...cite(source)))),
      whenOff && el("p", {}, `When off: ${whenOff}`),
      el("p", {}, el("a", { href: href("requests", { q: id }) }, requestsLabel))));
}

/**
 * @param {keyof typeof wording} route
 * @returns {import("./dom.js").View}
 */
export function behavioursView(route) {
  const { title, noun, lead, requests } = wording[route];
  const search = searchBox(`Search ${route}`);
  const apiChoice = el("select", { "aria-label": "API" });
  const level = el("select", { "aria-label": "Evidence" },
    new Option("Any evidence", ""), ...Object.keys(levels).map((name) => new Option(name)));
  const projectChoice = el("select", { "aria-label": "Where the switches hold" });
  const date = el("input", { type: "date", required: "" });
  const clearDate = el("button", { type: "button", "aria-label": "Clear the date" }, "Clear");
  const dateForm = el("form", {}, el("label", {}, "As of", date), el("button", {}, "Set"), clearDate);
  const stateLinks = new Map(Object.keys(states).map((name) => [name, el("a")]));
  const tally = el("p", { class: "aside", role: "status" }, "Loading");
  const problem = el("p", { class: "notice bad", role: "alert" });
  const exceptions = el("p", { class: "notice exceptions" });
  const list = new GrowingList((behaviour) => behaviour.id + behaviour.summary, newRow, updateRow);
  const nothing = empty(`No ${noun} matches`, "The search looks at ids, summaries, sources and fields, and at what each did lately.");
  nothing.hidden = true;
  const element = el("div", { id: route, class: "sheet" },
    el("h1", {}, title),
    el("p", { class: "lead" }, lead),
    el("div", { class: "tools" }, search, apiChoice, level),
    el("div", { class: "tools scope" },
      el("div", {}, el("nav", { class: "segments", "aria-label": "State" }, ...stateLinks.values())), projectChoice, dateForm),
    problem, exceptions, tally, list.element, nothing);

  const filters = { q: "", api: "", evidence: "", show: "", project: "" };
  const clues = new Clues();
  let hasClues = false;
  /** @type {Behaviour[]} */
  let behaviours = [];
  let standing = new Standing([], "");
  /** The switches under which the list was read. The list is long, so it is read again only when they change. */
  let version = "";
  /** @type {Map<string, boolean>} Whether each row that the user has switched was overridden before. Such a row stays where it is. */
  const touched = new Map();

  /** @param {Behaviour} behaviour */
  function newRow(behaviour) {
    const toggle = el("button", { type: "button", role: "switch", "aria-label": behaviour.id });
    toggle.addEventListener("click", () => {
      touch(behaviour);
      send(() => standing.flip(behaviours.find(({ id }) => id === behaviour.id) ?? behaviour));
    });
    return el("li", {}, toggle, describe(behaviour, requests));
  }

  /**
   * @param {HTMLElement} row
   * @param {Behaviour} behaviour
   */
  function updateRow(row, behaviour) {
    const toggle = /** @type {HTMLElement} */ (row.querySelector("[role=switch]"));
    const marks = /** @type {HTMLElement} */ (row.querySelector(".marks"));
    toggle.ariaChecked = String(behaviour.enabled && !behaviour.except);
    toggle.classList.toggle("mixed", Boolean(behaviour.except));
    toggle.title = behaviour.except ? "On in some projects only. Press to switch it on in all." : "";
    fillOnChange(marks, version, () => standing.marks(behaviour, (step) => {
      toggle.focus(); // the button is about to go
      touch(behaviour);
      send(() => [step]);
    }));
  }

  /** @param {Behaviour} behaviour */
  const leads = (behaviour) => touched.get(behaviour.id) ?? standing.isOverridden(behaviour);

  /** @param {Behaviour} behaviour */
  const touch = (behaviour) => touched.set(behaviour.id, leads(behaviour));

  function show() {
    const candidates = behaviours
      .filter(({ id, evidence }) => ["", apiOf(id)].includes(filters.api) && ["", evidence].includes(filters.evidence))
      .sort((a, b) => Number(leads(b)) - Number(leads(a)));
    const { found, isLoose } = clues.search(candidates, filters.q);
    const state = Object.hasOwn(states, filters.show) ? states[filters.show] : states[""];
    const shown = found.filter((behaviour) => touched.has(behaviour.id) || state.has(standing, behaviour));
    list.show(shown);
    nothing.hidden = shown.length > 0;
    for (const [name, link] of stateLinks) {
      const n = found.filter((behaviour) => states[name].has(standing, behaviour)).length;
      link.href = href(route, { ...filters, show: name });
      link.ariaCurrent = String(states[name] === state);
      fillOnChange(link, n, () => [states[name].label, " ", el("span", { class: "number" }, n.toLocaleString("en"))]);
    }
    showTally(shown, isLoose);
  }

  /**
   * @param {Behaviour[]} shown
   * @param {boolean} isLoose
   */
  function showTally(shown, isLoose) {
    const off = shown.filter((behaviour) => !behaviour.enabled).length;
    const offElsewhere = shown.filter(standing.isOff).length - off;
    const text = [
      `${shown.length.toLocaleString("en")} of ${count(behaviours.length, noun)}, ${off.toLocaleString("en")} off`
        + (offElsewhere ? `, and ${offElsewhere.toLocaleString("en")} more off in a project` : ""),
      isLoose && "the closest first",
      standing.asOf ? `Google as of ${standing.asOf}` : "the newest behaviour known",
      standing.asOf && !standing.ownDate && "the date is that of all projects",
      standing.project && `switches hold in ${standing.project} alone`,
    ].filter(Boolean).join(" · ");
    fillOnChange(tally, text, () => [text]);
  }

  async function refresh() {
    const { project } = filters;
    const [scopes, projects] = await Promise.all([get("switches"), get("projects")]);
    offerProjects(projectChoice, [...projects, ...scopes.map((scope) => ({ id: scope.project, kinds: {} }))], project);
    const latest = JSON.stringify([epoch().run, project, scopes]); // another run may have other rules
    if (version !== latest) {
      behaviours = await get(route, { project });
      version = latest;
      adopt(new Standing(scopes, project));
    }
    await loadClues();
  }

  /** @param {Standing} latest */
  function adopt(latest) {
    // Only on a change, which spares a date that is being typed.
    if (standing.asOf !== latest.asOf) date.value = latest.asOf;
    standing = latest;
    clearDate.disabled = !standing.ownDate;
    offerAPIs(apiChoice, behaviours.map(({ id }) => id), filters.api);
    fill(exceptions, ...standing.exceptions(route, behaviours));
    show();
  }

  /** Clues make the server load every API, so they wait for a search that needs them. */
  async function loadClues() {
    if (hasClues || !filters.q || behaviours.some(({ id }) => id === filters.q)) return;
    await clues.load();
    hasClues = true;
    show();
  }

  /** @param {() => Step[]} steps Made when their turn comes, so that two quick presses undo each other. */
  function send(steps) {
    inTurn(async () => {
      fill(problem);
      try {
        for (const { project, choice } of steps()) await choose(route, project, choice);
      } catch (error) {
        fill(problem, `That did not go through. ${/** @type {Error} */ (error).message}`);
      }
      await refresh();
    });
  }

  const readFilters = bindFilters(filters, { q: search, api: apiChoice, evidence: level }, () => {
    history.replaceState(null, "", href(route, filters));
    touched.clear();
    list.shorten();
    if (version) show();
    if (!hasClues) inTurn(refresh);
  });
  search.addEventListener("focus", () => (hasClues = false)); // requests may have come since the last search
  projectChoice.addEventListener("change", () => (location.hash = href(route, { ...filters, project: projectChoice.value })));
  dateForm.addEventListener("submit", (event) => {
    event.preventDefault();
    send(() => [{ project: standing.project, choice: { asOf: date.value } }]);
  });
  clearDate.addEventListener("click", () => {
    date.focus(); // the button is about to be disabled
    send(() => [{ project: standing.project, choice: { asOf: "" } }]);
  });

  return {
    element,
    refresh,
    open(params) {
      readFilters(params);
      touched.clear();
      list.shorten();
      fill(problem);
      version = "";
      hasClues = false;
    },
  };
}
