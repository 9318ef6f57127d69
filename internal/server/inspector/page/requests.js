// @ts-check
// The live journal.

import { epoch, get } from "./api.js";
import { badge, copyable, count, el, empty, fill, fillOnChange, href, searchBox } from "./dom.js";
import { Feed } from "./feed.js";
import { pick, sorts } from "./filter.js";
import { LinkList } from "./list.js";
import { changesOf, describeRequest, doubtsOf, pathOf, statusBadge, titleOf } from "./request.js";
import { sampleRequest } from "./shell.js";

/** @typedef {import("./api.js").Entry} Entry */

const SHOWN = 300;

/** @param {Entry} entry */
function summarize(entry) {
  const changes = changesOf(entry).length;
  const written = entry.resources?.find((resource) => !resource.indirect && resource.action !== "read");
  return [
    el("span", { class: "line" },
      statusBadge(entry),
      el("span", { class: "title" }, titleOf(entry).replace(/\.projects\.(locations|zones)(?=\.\w+\.)/, "")),
      el("time", { datetime: entry.time }, new Date(entry.time).toLocaleTimeString("en-GB"))),
    el("span", { class: "line" },
      el("span", { class: "path" }, el("bdi", {}, written?.name ?? entry.target ?? pathOf(entry))),
      entry.fault && badge("fault", "bad"),
      entry.refusal && badge("refusal", "bad"),
      doubtsOf(entry).length > 0 && badge("doubt"),
      changes > 0 && badge(count(changes, "change"), "change")),
  ];
}

const welcome = () => el("div", { class: "welcome" },
  empty("No requests yet", el("a", { href: href("connect") }, "Point Terraform or gcloud here"),
    ", and each request appears as it happens. Or try one that Google rewrites:"),
  copyable("a sample request", sampleRequest()));

/** @returns {import("./dom.js").View} */
export function requestsView() {
  const feed = new Feed();
  const search = searchBox("Filter requests");
  const sort = el("select", { "aria-label": "Which requests" },
    new Option("All", ""), ...[...sorts.keys()].map((name) => new Option(name)));
  const pause = el("button", { type: "button", class: "pause" }, "Pause");
  const about = el("p", { class: "foot about" });
  const list = new LinkList("Requests");
  const nothing = empty("No request matches", "The search looks at addresses, errors, and all that was sent, stored or changed.");
  const tally = el("p", { class: "foot" });
  const detail = el("article", { class: "detail" });
  const element = el("div", { id: "requests", class: "panes" },
    el("section", { class: "pane" }, el("div", { class: "tools" }, search, sort, pause), about, nothing, list.element, tally), detail);
  let paused = false;
  let resource = "";
  /** The open request, or 0, and the run of the server that gave it that number. */
  let chosen = { seq: 0, run: "" };
  /** The summaries of mutations and refusals, which hold for one run of the server. */
  let summaries = { run: "", byID: /** @type {Map<string, string>} */ (new Map()) };

  const filter = () => ({ q: search.value, show: sort.value, resource });
  /** @param {import("./api.js").Query} [changes] */
  const link = (changes) => href("requests", { seq: 0, ...filter(), ...changes });

  const isJournalEmpty = () => feed.entries.length === 0 && !feed.resource;

  function saveAddress() {
    if (element.isConnected) history.replaceState(null, "", link({ seq: chosen.seq }));
  }

  function showList() {
    const isLoaded = feed.resource === resource;
    const shown = pick(feed.entries, filter()).slice(-SHOWN).reverse();
    list.show(shown.map((entry) => ({
      href: link({ seq: entry.seq }), current: entry.seq === chosen.seq, version: feed.epoch.run, render: () => summarize(entry),
    })));
    nothing.hidden = shown.length > 0 || !isLoaded || isJournalEmpty();
    about.hidden = !resource;
    fillOnChange(about, link(), () => [
      el("span", { class: "name" }, resource), el("a", { href: link({ resource: "" }), "aria-label": "Show every resource" }, "Clear"),
    ]);
    const total = count(feed.entries.length, "request");
    const extent = shown.length < feed.entries.length ? `${shown.length} of the latest ${total}` : total;
    tally.textContent = paused ? `Paused · ${extent}` : extent;
  }

  function showDetail() {
    const { seq } = chosen;
    const isEmpty = isJournalEmpty();
    element.classList.toggle("chosen", seq > 0 || isEmpty);
    if (!seq) {
      fillOnChange(detail, isEmpty, () => [isEmpty
        ? welcome()
        : empty("Choose a request", "See what it sent beside what was stored, and which mutation made each change.")]);
      return;
    }
    const entry = summaries.run === feed.epoch.run ? feed.find(seq) : undefined;
    fillOnChange(detail, [feed.epoch.run, seq, entry === undefined, entry === null], () => {
      detail.scrollTop = 0;
      return [el("a", { class: "back" }, "← All requests"), ...describe(seq, entry)];
    });
    detail.querySelector(".back")?.setAttribute("href", link());
  }

  /**
   * @param {number} seq
   * @param {Entry | null | undefined} entry
   */
  function describe(seq, entry) {
    if (entry) return describeRequest(entry, summaries.byID);
    return [entry === null
      ? empty(`Request ${seq} is not in the journal`, "A reset or a restart empties it, and the oldest requests make room for new ones.")
      : empty("Waiting for gcpsim", `Request ${seq} opens when the server answers.`)];
  }

  function show() {
    showList();
    showDetail();
  }

  /** A new run counts from 1 again, so the open request's number would be another's. */
  function closeIfRestarted() {
    const hasRestarted = chosen.run !== "" && chosen.run !== feed.epoch.run;
    chosen = { seq: hasRestarted ? 0 : chosen.seq, run: feed.epoch.run };
    if (hasRestarted) saveAddress();
  }

  async function loadChosen() {
    const { run } = feed.epoch;
    if (summaries.run !== run) {
      const behaviours = await Promise.all([get("mutations"), get("refusals")]);
      summaries = { run, byID: new Map(behaviours.flat().map(({ id, summary }) => [id, summary])) };
    }
    if (chosen.seq) await feed.seek(chosen.seq);
  }

  for (const control of [search, sort]) {
    control.addEventListener("input", () => {
      saveAddress();
      show();
    });
  }
  pause.addEventListener("click", () => {
    paused = !paused;
    fill(pause, paused ? "Resume" : "Pause");
    showList();
  });

  return {
    element,
    address: link,
    open(params) {
      const sortName = params.get("show") ?? "";
      chosen = { seq: Math.max(Number.parseInt(params.get("seq") ?? "") || 0, 0), run: epoch().run };
      search.value = params.get("q") ?? "";
      sort.value = sorts.has(sortName) ? sortName : "";
      resource = params.get("resource") ?? "";
      show();
    },
    async refresh() {
      await (paused ? feed.verify(resource) : feed.update(resource));
      closeIfRestarted();
      show();
      if (chosen.seq) await loadChosen();
      showDetail();
    },
  };
}
