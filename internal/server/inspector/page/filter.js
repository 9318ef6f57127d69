// @ts-check
// Which requests the list shows.

import { changesOf, doubtsOf, hasFailed } from "./request.js";
import { fold, search } from "./search.js";

/** @typedef {import("./api.js").Entry} Entry */
/** @typedef {{q: string, show: string, resource: string}} Filter Its fields are the parameters of the address. "" picks all. */

/** @type {Map<string, (entry: Entry) => boolean>} */
export const sorts = new Map([
  ["Writes", (entry) => !["GET", "HEAD"].includes(entry.httpMethod)],
  ["Mutated", (entry) => changesOf(entry).length > 0],
  ["Failed", hasFailed],
  ["Refused", (entry) => Boolean(entry.refusal)],
  ["Doubted", (entry) => doubtsOf(entry).length > 0],
]);

/** @type {WeakMap<Entry, string>} */
const texts = new WeakMap();

/**
 * Returns all that a search looks at.
 * @param {Entry} entry
 */
function textOf(entry) {
  const text = texts.get(entry) ?? fold(searched(entry).map(spell).join(" "));
  texts.set(entry, text);
  return text;
}

/** @param {unknown} value */
const spell = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value ?? ""));

/** @param {Entry} entry */
const searched = (entry) => [
  entry.httpMethod, `${entry.host ?? ""}${entry.url}`, entry.status, entry.method, entry.project, entry.target,
  entry.error, entry.refusal, entry.fault, entry.request, entry.malformedBody,
  ...(entry.resources ?? []).flatMap(({ name, kind, sent, stored, effects = [] }) =>
    [name, kind, sent, stored, ...effects.flatMap(Object.values)]),
  ...changesOf(entry).flatMap(Object.values),
  ...doubtsOf(entry).flatMap(({ field }) => ["doubt", field]),
];

/**
 * @param {Entry} entry
 * @param {string} name
 */
const isAbout = (entry, name) => entry.target === name || (entry.resources ?? []).some((resource) => resource.name === name);

/**
 * @param {Entry[]} entries
 * @param {Filter} filter
 */
export function pick(entries, { q, show, resource }) {
  const isOfSort = sorts.get(show) ?? (() => true);
  return search(entries.filter((entry) => isOfSort(entry) && (!resource || isAbout(entry, resource))), q, textOf);
}
