// @ts-check
// Finds things by what a user has at hand: an id, a name, or an attribute and its value as a plan prints them.

/** Two or more steps, as in node_config.0.gcfs_config or nodeConfig.taints[0].key. */
const ATTRIBUTE_PATH = /^[a-z]\w*(\.[\w%#]+|\[[^\]]*\])+$/i;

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
 * Returns the items that have every word of a search. A path is taken apart only if no item has it whole,
 * so that compute.networks.get does not find every GET.
 * @template Item
 * @param {Item[]} items
 * @param {string} query
 * @param {(item: Item) => string} textOf Its result must be folded.
 */
export function search(items, query, textOf) {
  /** @param {string[]} words */
  const having = (words) => items.filter((item) => words.every((word) => textOf(item).includes(word)));
  const whole = having(terms(query).map(fold));
  return whole.length > 0 ? whole : having(searchWords(query));
}
