// @ts-check
// The controls that narrow the lists of mutations, refusals and doubts.

import { fillOnChange } from "./dom.js";

/** @param {string} name A behaviour's id or a kind. */
export const apiOf = (name) => name.split(".")[0];

/**
 * Offers the API of each name, and the chosen one even if no name has it.
 * @param {HTMLSelectElement} select
 * @param {string[]} names
 * @param {string} chosen
 */
export function offerAPIs(select, names, chosen) {
  const apis = [...new Set(["", chosen, ...names.map(apiOf)])].filter((api) => api !== "*").sort();
  fillOnChange(select, apis, () => apis.map((api) => new Option(api || "Any API", api)));
  select.value = chosen;
}

/**
 * Keeps the values of some controls in an object, whose keys are their parameters in the address.
 * @template {string} Key
 * @param {Record<Key, string>} values
 * @param {Partial<Record<Key, HTMLInputElement | HTMLSelectElement>>} controls
 * @param {() => void} changed Runs when the user has changed one.
 * @returns {(params: URLSearchParams) => void} Takes the values from an address.
 */
export function bindFilters(values, controls, changed) {
  const keys = /** @type {Key[]} */ (Object.keys(values));
  for (const key of keys) {
    const control = controls[key];
    control?.addEventListener("input", () => {
      values[key] = control.value;
      changed();
    });
  }
  return (params) => {
    for (const key of keys) {
      const control = controls[key];
      values[key] = params.get(key) ?? "";
      if (control) control.value = values[key];
    }
  };
}
