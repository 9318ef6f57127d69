// @ts-check
// Finds things by what a user has at hand: an id, a name, or an attribute and its value as a plan prints them.

/** Two or more steps, as in node_config.0.gcfs_config or nodeConfig.taints[0].key. */
const ATTRIBUTE_PATH = /^[a-z]\w*(\.[\w%#]+|\[[^\]]*\])+$/i;

/** A sign of an attribute: snake_case, camelCase, an index, or an equals sign before its value. */
const NAMES_ATTRIBUTE = /[a-z]_[a-z]|[a-z][A-Z]|[a-z][.[]\d|=/;

const TIME_OF_DAY = /^\d\d?:\d\d$/;

/** A number is often in a text by chance, so it counts for less than a name. */
const VALUE_WEIGHT = 0.25;

/**
 * Spells text so that start_time, startTime and start-time are the same.
 * @param {string} text
 */
export const fold = (text) => text.toLowerCase().replace(/[_-]/g, "");

/**
 * Splits a search at spaces and equals signs, and drops the quotes and marks of a plan's line.
 * @param {string} query
 */
const terms = (query) => query.split(/[\s=]+/)
  .map((term) => term.replace(/^["'`]+|["'`]*[,:]?$/g, ""))
  .filter((term) => !/^([-+~#{}[\]/]*|->)$/.test(term));

/**
 * Splits an attribute's path into its names, without the indexes. Any other term stays whole.
 * @param {string} term
 */
const steps = (term) => (ATTRIBUTE_PATH.test(term) ? term.split(/[.[\]"]/).filter((step) => !/^[\d%#]*$/.test(step)) : [term]);

/**
 * Turns a search into the words to look for in folded text.
 * @param {string} query
 */
export const searchWords = (query) => terms(query).flatMap(steps).map(fold);

/**
 * Returns a test for a word in folded text. 4:00 finds 04:00, but not 14:00 or a part of a timestamp.
 * @param {string} word
 * @returns {(text: string) => boolean}
 */
function finder(word) {
  if (!TIME_OF_DAY.test(word)) return (text) => text.includes(word);
  const time = new RegExp(`(?<![\\d:t])0?${word}`);
  return (text) => time.test(text);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {string[]} words
 * @param {(item: Item) => string} textOf
 */
function having(items, words, textOf) {
  const finders = words.map(finder);
  return items.filter((item) => finders.every((isIn) => isIn(textOf(item))));
}

/**
 * Returns the items that have every word of a search. A path is taken apart only if no item has it whole,
 * so that compute.networks.get does not find every GET.
 * @template Item
 * @param {Item[]} items
 * @param {string} query
 * @param {(item: Item) => string} textOf Its result must be folded.
 */
export function search(items, query, textOf) {
  const whole = having(items, terms(query).map(fold), textOf);
  return whole.length > 0 ? whole : having(items, searchWords(query), textOf);
}

/**
 * Like search, for text that may spell only part of an attribute's path, or lack its value. If no item has
 * such a search whole, it returns those that have most of it, best first. A rare word counts for more.
 * @template Item
 * @param {Item[]} items
 * @param {string} query
 * @param {(item: Item) => string} textOf Its result must be folded.
 */
export function searchLoosely(items, query, textOf) {
  const whole = having(items, terms(query).map(fold), textOf);
  if (whole.length > 0 || !NAMES_ATTRIBUTE.test(query)) return { found: whole, isLoose: false };

  /** @type {Map<Item, number>} */
  const scores = new Map();
  for (const word of new Set(searchWords(query))) {
    const holders = having(items, [word], textOf);
    const weight = Math.log(1 + items.length / holders.length) * (/^[a-z]/.test(word) ? 1 : VALUE_WEIGHT);
    for (const item of holders) scores.set(item, (scores.get(item) ?? 0) + weight);
  }
  const ranked = [...scores].sort(([, a], [, b]) => b - a);
  const found = ranked.filter(([, score]) => score >= ranked[0][1] / 2).map(([item]) => item);
  return { found, isLoose: found.length > 0 };
}
