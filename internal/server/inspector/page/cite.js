// @ts-check
// Makes links of the addresses in a source of evidence. All else in it stays text.

import { el } from "./dom.js";

const ADDRESS = /\bhttps?:\/\/(?:[^\s<>"()]|\([^\s<>"()]*\))+(?<![.,;:!?'])/;
const ON_GITHUB = /(?<![\w./@-])(?<repo>\w[\w-]*\/\w[\w.-]*)(?:#(?<issue>\d+)|@(?<commit>[\da-f]{7,40})|@(?<tag>v\d+(?:\.\d+)*))(?![\w-])/;
const REFERENCE = new RegExp(`${ADDRESS.source}|${ON_GITHUB.source}`, "g");

/** @param {RegExpExecArray} match */
function targetOf(match) {
  const { repo, issue, commit, tag } = match.groups ?? {};
  if (issue) return `https://github.com/${repo}/issues/${issue}`; // which GitHub redirects to a pull request
  if (commit) return `https://github.com/${repo}/commit/${commit}`;
  if (tag) return `https://github.com/${repo}/tree/${tag}`;
  return match[0];
}

/** @param {string} text */
export function cite(text) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(REFERENCE)) {
    const target = targetOf(match);
    if (!URL.canParse(target)) continue;
    parts.push(text.slice(end, match.index), el("a", { href: target, target: "_blank", rel: "noreferrer" }, match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}
