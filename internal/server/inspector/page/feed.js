// @ts-check

import { epoch, get } from "./api.js";

/** @typedef {import("./api.js").Entry} Entry */

const KEPT = 1000;

/** A copy of the journal's latest entries, and of one more that was asked for by its number. */
export class Feed {
  /** @type {Entry[]} Oldest first. */
  entries = [];
  /** The server's epoch when this copy was made. */
  epoch = epoch();
  /** @type {{seq: number, entry?: Entry, isGone?: boolean}} */
  #sought = { seq: 0 };
  /** The resource that the entries are about, or "" if they are about any. */
  resource = "";

  /**
   * Adds the newer entries, or starts again with those of another resource.
   * @param {string} resource
   */
  async update(resource) {
    const kept = resource === this.resource ? this.entries : [];
    const newer = await get("journal", { after: kept.at(-1)?.seq, resource, limit: KEPT });
    if (this.#dropIfStale() && kept.length > 0) {
      await this.update(resource);
      return;
    }
    this.entries = kept.concat(newer).slice(-KEPT);
    this.resource = resource;
  }

  /**
   * Keeps the copy as it is, unless it is about another resource, or the server has been restarted or reset.
   * @param {string} resource
   */
  async verify(resource) {
    await get("health");
    if (this.#dropIfStale() || resource !== this.resource) await this.update(resource);
  }

  #dropIfStale() {
    const { run, resets } = epoch();
    if (run === this.epoch.run && resets === this.epoch.resets) return false;
    this.entries = [];
    this.epoch = epoch();
    this.#sought = { seq: 0 };
    return true;
  }

  /**
   * Asks the server for an entry that is older or newer than this copy.
   * @param {number} seq
   */
  async seek(seq) {
    if (this.find(seq) || (this.#sought.seq === seq && this.#sought.isGone)) return;
    const entries = await get("journal", { after: seq - 1 });
    const entry = entries.find((each) => each.seq === seq);
    this.#sought = { seq, entry, isGone: !entry && entries.length > 0 };
  }

  /**
   * @param {number} seq
   * @returns {Entry | null | undefined} null if the journal lacks it, and undefined if it has not been sought.
   */
  find(seq) {
    const sought = this.#sought.seq === seq ? (this.#sought.entry ?? null) : undefined;
    return this.entries.find((entry) => entry.seq === seq) ?? sought;
  }
}
