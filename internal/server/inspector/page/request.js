// @ts-check
// One request in full.

import { compare, listChanges } from "./compare.js";
import { badge, copyable, count, el, href, moment } from "./dom.js";
import { documentBlock } from "./json.js";

/** @import { Entry, ResourceEntry } from "./api.js" */

const RESOURCES_SHOWN = 100;
const PATHS_SHOWN = 12;

/** @param {Entry} entry */
export const changesOf = (entry) => (entry.resources ?? []).flatMap((resource) => resource.changes ?? []);

/** @param {Entry} entry */
export const doubtsOf = (entry) => (entry.resources ?? []).flatMap(({ kind, doubts = [] }) => doubts.map((doubt) => ({ kind, ...doubt })));

/** @param {Entry} entry */
export const pathOf = (entry) => entry.url.split("?")[0];

/**
 * Names a request by its method's id, or by its address if gcpsim has no such method.
 * @param {Entry} entry
 */
export const titleOf = (entry) =>
  (entry.method && !entry.notImplemented ? entry.method : `${entry.httpMethod} ${entry.host ?? ""}${pathOf(entry)}`);

/** @param {Entry} entry */
export const hasFailed = (entry) => entry.status === 0 || entry.status >= 400 || Boolean(entry.error);

/** @param {Entry} entry */
export const statusBadge = (entry) => badge(String(entry.status || "dropped"), hasFailed(entry) ? "bad" : "good");

/**
 * @param {Entry} entry
 * @param {Map<string, string>} summaries Of mutations and refusals, by id.
 */
export function describeRequest(entry, summaries) {
  // What the request was about comes before what the server made for it.
  const resources = (entry.resources ?? []).toSorted((a, b) => Number(a.indirect ?? false) - Number(b.indirect ?? false));
  /** @type {Set<string>} */
  const explained = new Set();
  /** @type {import("./compare.js").Explain} */
  const explain = ({ mutation }) => {
    const summary = !explained.has(mutation) && summaries.get(mutation);
    explained.add(mutation); // one mutation may change dozens of fields, and once is enough
    return [el("a", { href: href("mutations", { q: mutation, project: entry.project }) }, mutation), " ", el("span", {}, summary)];
  };
  /** @param {ResourceEntry} resource An IAM policy is stored in its owner if the request wrote that too, as with a bucket. */
  const holderOf = (resource) => resources.find(({ name }) => resource.name === `${name}/iamPolicy/policy`) ?? resource;
  return [
    el("h1", {}, titleOf(entry)),
    el("p", { class: "address" }, `${entry.httpMethod} ${entry.host ?? ""}${entry.url}`),
    el("p", { class: "facts" },
      statusBadge(entry),
      el("span", {}, `Request ${entry.seq}`),
      moment(entry.time),
      entry.project && el("a", { href: href("resources", { project: entry.project }) }, entry.project),
      entry.target && el("a", { href: href("requests", { resource: entry.target, seq: entry.seq }) }, "All requests about this resource")),
    entry.fault && el("p", { class: "notice" }, `An injected fault struck this request: ${entry.fault}`),
    entry.error && el("p", { class: "notice bad" }, entry.error),
    entry.refusal && el("p", { class: "notice" },
      "Refused by ", el("a", { href: href("refusals", { q: entry.refusal, project: entry.project }) }, entry.refusal),
      ", which you can switch off. ", summaries.get(entry.refusal)),
    ...describeDoubts(entry),
    entry.unknownFields && el("p", { class: "notice" },
      `Not in the API's description of ${entry.schemaDate}: ${entry.unknownFields.join(", ")}`),
    entry.unlisted && el("p", { class: "notice" },
      `Not in gcpsim's catalogues: ${entry.unlisted.map(({ kind, name }) => `${kind} ${name}`).join(", ")}`),
    ...resources.slice(0, RESOURCES_SHOWN).map((resource, i) => describeResource(resource, holderOf(resource), i === 0, explain)),
    resources.length > RESOURCES_SHOWN && el("p", { class: "aside" }, `And ${count(resources.length - RESOURCES_SHOWN, "more resource")}.`),
    resources.length === 0 && !entry.error && el("p", { class: "aside" },
      "This request wrote no resource, and no mutation changed its answer."),
    entry.request && card(resources.length === 0 || isMerged(resources[0]), ["Request body"], () => [documentBlock(entry.request)]),
    entry.malformedBody && card(true, ["Request body, which is not a JSON object"],
      () => [copyable("the body", entry.malformedBody ?? "")]),
  ];
}

/**
 * Shows each doubt once, however many of the request's resources it bears on.
 * @param {Entry} entry
 */
function describeDoubts(entry) {
  const distinct = new Map(doubtsOf(entry).map((doubt) => [JSON.stringify(doubt), doubt]));
  return [...distinct.values()].map(({ kind, field, why }) => el("p", { class: "notice doubt" },
    "Google may differ in ", el("a", { href: href("doubts", { q: `${kind} ${field}` }) }, field || kind), `. ${why}`));
}

/**
 * Tells whether the journal has an update only as merged into what was there, as it has for a custom method.
 * @param {ResourceEntry} resource
 */
const isMerged = (resource) => resource.action === "update" && !resource.patch;

/**
 * @param {ResourceEntry} resource
 * @param {ResourceEntry} holder The stored resource that it is, or is a part of.
 * @param {boolean} open
 * @param {import("./compare.js").Explain} explain
 */
function describeResource(resource, holder, open, explain) {
  const changes = resource.changes ?? [];
  const heading = [
    badge(resource.action),
    el("span", { class: "name" }, resource.name),
    resource.indirect && badge("by the server"),
    resource.generic && badge("generic"),
    changes.length > 0 && badge(count(changes.length, "change"), "change"),
    resource.doubts && badge(count(resource.doubts.length, "doubt"), "change"),
  ];
  return card(open, heading, () => {
    if (resource.action === "delete") return [el("p", { class: "foot" }, "Deleted, with whatever lay below it.")];
    const left = isMerged(resource) ? "As it was, with the request's edit" : resource.indirect ? "Asked for by the server" : "Sent";
    const table = resource.action === "read" ? listChanges(changes, explain) : compare(resource, left, explain);
    const fold = el("input", { type: "checkbox" });
    fold.addEventListener("change", () => table.classList.toggle("folded", fold.checked));
    const bar = el("p", { class: "foot" },
      resource.action !== "read" && changes.length > 0 && el("label", {}, fold, "Only what mutations changed"),
      el("a", { href: href("resources", { kind: holder.kind, name: holder.name }) }, "The resource now →"));
    return [bar, ...remarks(resource).map((text) => el("p", { class: "foot remark" }, text)), table];
  });
}

/**
 * Says what else the journal knows of a write: its effects and outputs.
 * @param {ResourceEntry} resource
 */
function remarks({ effects = [], outputs = [], unnamed = [] }) {
  /** @type {(title: string, paths: string[]) => string[]} */
  const listed = (title, paths) => {
    const more = paths.length > PATHS_SHOWN ? `, and ${paths.length - PATHS_SHOWN} more` : "";
    return paths.length > 0 ? [`${title}: ${paths.slice(0, PATHS_SHOWN).join(", ")}${more}`] : [];
  };
  return [
    ...listed("Changed as a side effect", effects.map((effect) => effect.path)),
    ...listed("Outputs, which only the server sets", outputs),
    ...listed("Changed by no mutation, which is a bug in gcpsim", unnamed),
  ];
}

/**
 * A section that folds, and whose body is made only when it is first seen.
 * @param {boolean} open
 * @param {import("./dom.js").Child[]} heading
 * @param {() => Node[]} body
 */
function card(open, heading, body) {
  const details = el("details", { class: "card" }, el("summary", {}, ...heading));
  details.open = open;
  if (open) details.append(...body());
  else details.addEventListener("toggle", () => details.append(...body()), { once: true });
  return details;
}
