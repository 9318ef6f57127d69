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

  /** Adds the newer entries. */
  async update() {
    const last = this.entries.at(-1);
    const newer = await get("journal", { after: last?.seq, limit: KEPT });
    if (this.#dropIfStale() && last) await this.update();
    else this.entries = this.entries.concat(newer).slice(-KEPT);
  }

  /** Keeps the copy as it is, unless the server has been restarted or reset. */
  async verify() {
    await get("health");
    if (this.#dropIfStale()) await this.update();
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
