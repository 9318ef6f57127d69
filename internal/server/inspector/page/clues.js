// @ts-check
// What a behaviour can be found by, besides its description: the fields that it declares, and what it did lately.

import { get } from "./api.js";
import { fold, searchLoosely } from "./search.js";

/** @import { Behaviour } from "./api.js" */

const LATEST_REQUESTS = 1000;
const CLUE_LENGTH = 300;

export class Clues {
  /** @type {Record<string, string[]>} By id. */
  #fields = {};
  /** @type {Map<string, Set<string>>} By id, the paths and values that it changed or the errors that it gave. */
  #seen = new Map();
  /** @type {WeakMap<Behaviour, string>} */
  #texts = new WeakMap();

  async load() {
    const [fields, entries] = await Promise.all([get("fields"), get("journal", { limit: LATEST_REQUESTS })]);
    this.#fields = fields;
    this.#seen = new Map();
    this.#texts = new WeakMap();
    for (const { refusal, error, resources = [] } of entries) {
      if (refusal) this.#note(refusal, error);
      for (const { mutation, path, before, after } of resources.flatMap((resource) => resource.changes ?? [])) {
        this.#note(mutation, path, before, after);
      }
    }
  }

  /**
   * @param {string} id
   * @param {unknown[]} values
   */
  #note(id, ...values) {
    const seen = this.#seen.get(id) ?? new Set();
    for (const value of values) seen.add(JSON.stringify(value ?? "").slice(0, CLUE_LENGTH));
    this.#seen.set(id, seen);
  }

  /** @param {Behaviour} behaviour */
  #textOf = (behaviour) => {
    const { id, summary, kind, sources } = behaviour;
    const text = this.#texts.get(behaviour)
      ?? fold([id, summary, kind, ...sources, ...this.#fields[id] ?? [], ...this.#seen.get(id) ?? []].join(" "));
    this.#texts.set(behaviour, text);
    return text;
  };

  /**
   * An id, as a link from a request has it, finds that behaviour alone.
   * @param {Behaviour[]} behaviours
   * @param {string} query
   */
  search(behaviours, query) {
    const named = behaviours.find(({ id }) => id === query.trim());
    return named ? { found: [named], isLoose: false } : searchLoosely(behaviours, query, this.#textOf);
  }
}
