// @ts-check
// Two documents side by side, field against field, with the mutation behind each change.

import { count, el } from "./dom.js";
import { colour, pretty } from "./json.js";

/** @import { Change, ResourceEntry } from "./api.js" */
/** @typedef {(change: Change) => import("./dom.js").Child[]} Explain */
/**
 * @typedef {object} Line
 * @property {number} depth
 * @property {string[]} sides The text on the left and the right; "" where a side lacks the field.
 * @property {boolean} mutated A mutation changed this, or something that holds it.
 * @property {boolean} relevant It is mutated, or holds something that is.
 * @property {Change[]} changes Those to name after this line.
 */

const LINES_SHOWN = 3000;

/**
 * Spells a path as the journal does.
 * @param {string} path
 * @param {string} key
 */
function childPath(path, key) {
  if (/^\*?$|[.[\]"]/.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path ? `${path}.${key}` : key;
}

/** @param {unknown} value */
const bracketsOf = (value) => (Array.isArray(value) ? "[]" : value && typeof value === "object" ? "{}" : "");

/**
 * Lays out the values that the two sides have at one path.
 * @param {unknown[]} values
 * @param {{path: string, label: string, depth: number, mutated: boolean}} place
 * @param {Map<string, Change[]>} unplaced The changes by path. It loses those that find their line.
 * @returns {Line[]}
 */
function align(values, { path, label, depth, mutated }, unplaced) {
  const changes = unplaced.get(path) ?? [];
  unplaced.delete(path);
  mutated ||= changes.length > 0;
  /** @type {(text: (value: unknown) => string, relevant: boolean, changes: Change[]) => Line} */
  const line = (text, relevant, changes) => ({
    depth, mutated, relevant, changes, sides: values.map((value) => (value === undefined ? "" : text(value))),
  });

  const [brackets, otherBrackets = brackets] = values.filter((value) => value !== undefined).map(bracketsOf);
  const fields = values.map((value) => new Map(brackets && brackets === otherBrackets ? Object.entries(value ?? {}) : []));
  // What was sent comes first, and then what the server added.
  const keys = [...new Set(fields.flatMap((side) => [...side.keys()]))];
  if (keys.length === 0) return [line((value) => label + pretty(value), mutated, changes)];

  const isList = brackets === "[]";
  const inside = keys.flatMap((key) => align(fields.map((side) => side.get(key)), {
    path: isList ? `${path}[${key}]` : childPath(path, key), label: isList ? "" : `${JSON.stringify(key)}: `, depth: depth + 1, mutated,
  }, unplaced));
  const relevant = mutated || inside.some((child) => child.relevant);
  return [line(() => label + brackets[0], relevant, []), ...inside, line(() => brackets[1], relevant, changes)];
}

/**
 * A change on a line of its own, under its whole path.
 * @param {Change} change
 * @returns {Line}
 */
function alone(change) {
  const sides = [change.before, change.after].map((value) => (value === null ? "" : `${JSON.stringify(change.path)}: ${pretty(value)}`));
  return { depth: 0, sides, mutated: true, relevant: true, changes: [change] };
}

/**
 * @param {Line} line
 * @param {Explain} explain
 */
function rows({ depth, sides, mutated, relevant, changes }, explain) {
  const differs = sides[0] !== sides[1];
  const cells = sides.map((text, side) => {
    const content = text && el(mutated && differs ? (side ? "ins" : "del") : "span", {}, ...colour(text));
    return el("td", {}, content);
  });
  const row = el("tr", { class: mutated ? "mutated" : differs ? "served" : "" }, ...cells);
  row.classList.toggle("relevant", relevant);
  const notes = changes.map((change) => el("tr", { class: "why relevant" }, el("td", { colspan: "2" }, ...explain(change))));
  for (const each of [row, ...notes]) each.style.setProperty("--depth", String(depth));
  return [row, ...notes];
}

/**
 * @param {string[]} headings
 * @param {Line[]} lines
 * @param {Explain} explain
 */
function table(headings, lines, explain) {
  return el("table", { class: "compare" },
    el("thead", {}, el("tr", {}, ...headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el("tbody", {}, ...lines.slice(0, LINES_SHOWN).flatMap((line) => rows(line, explain))),
    lines.length > LINES_SHOWN && el("caption", { class: "aside" }, `${count(lines.length - LINES_SHOWN, "more line")} left out.`));
}

/**
 * Shows a write.
 * @param {ResourceEntry} resource
 * @param {string} heading That of the left side.
 * @param {Explain} explain
 */
export function compare({ sent = {}, patch = sent, stored = {}, changes = [] }, heading, explain) {
  const unplaced = Map.groupBy(changes, (change) => change.path);
  const lines = align([patch, stored], { path: "", label: "", depth: -1, mutated: false }, unplaced).slice(1, -1);
  return table([heading, "Stored"], lines.concat([...unplaced.values()].flat().map(alone)), explain);
}

/**
 * Shows what changed on the way out of the store.
 * @param {Change[]} changes
 * @param {Explain} explain
 */
export const listChanges = (changes, explain) => table(["Stored", "Answered"], changes.map(alone), explain);
