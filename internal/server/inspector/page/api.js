// @ts-check
// The admin API, as docs/admin.md describes it.

/** @typedef {{mutation: string, path: string, before: unknown, after: unknown}} Change */
/**
 * @typedef {object} ResourceEntry What one request did to one resource.
 * @property {string} name
 * @property {string} kind
 * @property {"create" | "update" | "delete" | "read"} action
 * @property {boolean} [generic]
 * @property {boolean} [indirect]
 * @property {object} [sent]
 * @property {object} [patch] The resource as an update's body held it.
 * @property {object} [stored]
 * @property {Change[]} [changes]
 * @property {string[]} [outputs]
 * @property {{path: string, before: unknown, after: unknown}[]} [effects]
 * @property {{field: string, why: string}[]} [doubts]
 * @property {string[]} [unnamed]
 */
/**
 * @typedef {object} Entry
 * @property {number} seq
 * @property {string} time
 * @property {string} httpMethod
 * @property {string} url
 * @property {number} status 0 if the connection was dropped.
 * @property {string} [host]
 * @property {string} [target]
 * @property {string} [fault]
 * @property {string} [method]
 * @property {string} [project]
 * @property {string} [error]
 * @property {string} [refusal]
 * @property {boolean} [notImplemented]
 * @property {object} [request]
 * @property {string} [malformedBody]
 * @property {string[]} [unknownFields]
 * @property {{kind: string, name: string}[]} [unlisted]
 * @property {string} [schemaDate]
 * @property {ResourceEntry[]} [resources]
 */
/**
 * @typedef {object} Behaviour A mutation or a refusal.
 * @property {string} id
 * @property {string} summary
 * @property {string} evidence
 * @property {string[]} sources
 * @property {boolean} enabled
 * @property {boolean} byDefault
 * @property {boolean} byDate
 * @property {Record<string, boolean>} [except] By project.
 * @property {string} [kind]
 * @property {string} [since]
 * @property {string} [until]
 * @property {string} [whenOff]
 */
/** @typedef {{asOf?: string, switches?: {id: string, enabled?: boolean, clear?: boolean}[]}} Choice */
/** @typedef {{project: string, asOf?: string, switches: Record<string, boolean>}} Scope */
/** @typedef {{kind: string, field: string, why: string}} Doubt */
/** @typedef {{id: string, kinds: Record<string, number>}} Project */
/** @typedef {{name: string, kind: string, project?: string, parent?: string, created?: string, stored: object}} Resource */
/** @typedef {Record<string, string | number | null | undefined>} Query */
/**
 * @typedef {object} Answers What a GET of each route gives.
 * @property {{kinds: Record<string, number>, skipped: number, previous?: string}} counts
 * @property {Doubt[]} doubts
 * @property {Record<string, string>} env
 * @property {Record<string, string[]>} fields
 * @property {{status: string}} health
 * @property {Entry[]} journal
 * @property {Behaviour[]} mutations
 * @property {Project[]} projects
 * @property {Behaviour[]} refusals
 * @property {{resources: Resource[], next?: string}} resources
 * @property {{asOf?: string}} settings
 * @property {Scope[]} switches
 */

const TIMEOUT_MS = 15_000;

/** The server did not answer at all. */
export class Unreachable extends Error {}

/** The server took a call and did not answer it in time. */
export class Hung extends Unreachable {}

let latest = { run: "", resets: "" };

/** Tells which run of the server gave the latest answer, and how often it had been reset. Both are "" before the first answer. */
export const epoch = () => latest;

/**
 * @param {Error} cause
 * @returns {never}
 */
function giveUp(cause) {
  throw new (cause.name === "TimeoutError" ? Hung : Unreachable)("The server does not answer.", { cause });
}

/**
 * Spells the parameters that have a value, with the question mark.
 * @param {Query} query
 */
export function queryString(query) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/**
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} [init]
 */
async function call(route, query, init) {
  const response = await fetch(`v1/${route}${queryString(query)}`, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(giveUp);
  const answer = await response.json().catch(giveUp);
  latest = { run: response.headers.get("Gcpsim-Run") ?? latest.run, resets: response.headers.get("Gcpsim-Resets") ?? latest.resets };
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Query} [query]
 * @returns {Promise<Answers[Route]>}
 */
export const get = (route, query = {}) => call(route, query);

/**
 * Switches mutations or refusals in a project, or with "" in all.
 * @param {"mutations" | "refusals"} route
 * @param {string} project
 * @param {Choice} choice
 * @returns {Promise<Behaviour[]>}
 */
export const choose = (route, project, choice) => call(route, { project }, { method: "POST", body: JSON.stringify(choice) });
