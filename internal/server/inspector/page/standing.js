// @ts-check
// Why a behaviour is on or off: its default, the date, and the switches of all projects and of each.

import { badge, count, el, href } from "./dom.js";

/** @import { Behaviour, Choice, Scope } from "./api.js" */
/** @typedef {{project: string, choice: Choice}} Step One call of the admin API. */

/** How many projects are named before the rest are only counted. */
const NAMED_PROJECTS = 5;

/** @param {boolean} enabled */
const onOrOff = (enabled) => (enabled ? "on" : "off");

/**
 * @param {string} id
 * @param {string} project
 * @returns {Step}
 */
const putBack = (id, project) => ({ project, choice: { switches: [{ id, clear: true }] } });

/** The dates and switches that bear on one project, or with "" on all. */
export class Standing {
  /** @type {Scope | undefined} */
  #shared;
  /** @type {Scope[]} Of that project, or of every project that has one. */
  #own;

  /**
   * @param {Scope[]} scopes
   * @param {string} project
   */
  constructor(scopes, project) {
    this.project = project;
    this.#shared = scopes.find((scope) => !scope.project);
    this.#own = scopes.filter((scope) => scope.project && (!project || scope.project === project));
    /** The date that was set here, and so can be cleared here. */
    this.ownDate = scopes.find((scope) => scope.project === project)?.asOf ?? "";
    this.asOf = this.ownDate || (this.#shared?.asOf ?? "");
  }

  /** @param {Behaviour} behaviour */
  isOff = ({ enabled, except = {} }) => !enabled || Object.values(except).includes(false);

  /** @param {Behaviour} behaviour */
  isDated = (behaviour) => behaviour.byDate !== behaviour.byDefault || this.#own.some((scope) => differsByDate(behaviour, scope));

  /** @param {Behaviour} behaviour */
  isOverridden = ({ id }) => this.#shared?.switches[id] !== undefined || this.#own.some((scope) => scope.switches[id] !== undefined);

  /**
   * Returns the switches that turn a behaviour the other way, or on if projects differ. Where none is needed, the one
   * that is there is cleared. For all projects, those of each are cleared too, or they would beat the shared one.
   * @param {Behaviour} behaviour
   * @returns {Step[]}
   */
  flip({ id, enabled, byDate, except, since, until }) {
    const wanted = !enabled || Boolean(except);
    const others = this.project ? [] : this.#own;
    const inherited = this.project ? this.#shared?.switches[id] ?? byDate : byDate;
    const datesMayDiffer = Boolean(since || until) && others.some((scope) => scope.asOf);
    const isNeeded = inherited !== wanted || datesMayDiffer;
    return [
      { project: this.project, choice: { switches: [isNeeded ? { id, enabled: wanted } : { id, clear: true }] } },
      ...others.filter((scope) => scope.switches[id] !== undefined).map((scope) => putBack(id, scope.project)),
    ];
  }

  /**
   * Returns a line for each reason why a behaviour is not simply as it is by default.
   * @param {Behaviour} behaviour
   * @param {(step: Step) => void} take Runs when the user puts a switch back.
   */
  marks(behaviour, take) {
    const { id, enabled, byDate, byDefault } = behaviour;
    /** @param {Scope} scope */
    const mark = (scope) => {
      const where = scope.project || "all projects";
      if (scope.switches[id] === undefined) return el("li", {}, badge(`${onOrOff(!enabled)} in ${where}`, "change"), `as of ${scope.asOf}`);
      const button = el("button", { type: "button", "aria-label": `Put back ${id} in ${where}` }, "Put back");
      button.addEventListener("click", () => take(putBack(id, scope.project)));
      return el("li", {}, badge(`switched ${onOrOff(scope.switches[id])} in ${where}`, "change"),
        !this.project && scope.project && scope.switches[id] !== enabled && `${onOrOff(enabled)} elsewhere`,
        !scope.project && scope.switches[id] !== enabled && "but the project's own switch wins",
        button);
    };
    const projects = this.#own.filter((scope) => scope.switches[id] !== undefined || differsByDate(behaviour, scope));
    return [
      byDate !== byDefault && el("li", {}, badge(`${onOrOff(byDate)} as of ${this.asOf}`, "change"), `${onOrOff(byDefault)} by default`),
      this.#shared?.switches[id] !== undefined && mark(this.#shared),
      ...projects.slice(0, NAMED_PROJECTS).map(mark),
      projects.length > NAMED_PROJECTS && el("li", {}, `and in ${count(projects.length - NAMED_PROJECTS, "more project")}`),
    ];
  }

  /**
   * Says, in the view of all projects, which ones differ, with a link to each.
   * @param {"mutations" | "refusals"} route
   * @param {Behaviour[]} behaviours
   */
  exceptions(route, behaviours) {
    const differing = this.#own.flatMap(({ project, asOf }) => {
      const n = behaviours.filter(({ except }) => except?.[project] !== undefined).length;
      if (n === 0) return [];
      return [el("span", {},
        el("a", { href: href(route, { project, show: asOf ? "dated" : "overridden" }) }, project),
        ` differs in ${count(n, route.slice(0, -1))}${asOf ? `, and is as of ${asOf}` : ""}. `)];
    });
    const unnamed = differing.length - NAMED_PROJECTS;
    return [...differing.slice(0, NAMED_PROJECTS), unnamed > 0 && `And ${count(unnamed, "more project")}.`];
  }
}

/**
 * @param {Behaviour} behaviour
 * @param {Scope} scope
 */
const differsByDate = ({ id, except }, scope) => except?.[scope.project] !== undefined && scope.switches[id] === undefined;
