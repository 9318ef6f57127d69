// @ts-check
// Takes turns at the server, so that a late answer never overwrites a newer one, and says when it is hung, gone or restarted.

import { epoch, Hung, Unreachable } from "./api.js";
import { el, fill, fillOnChange, href } from "./dom.js";

/** After this long without an answer, the server is said to be hung. */
const PATIENCE_MS = 3000;

const indicator = /** @type {HTMLElement} */ (document.getElementById("server"));
const banner = /** @type {HTMLElement} */ (document.getElementById("trouble"));
const restartNotice = /** @type {HTMLElement} */ (document.getElementById("restarted"));
indicator.textContent = location.host;

const troubles = {
  up: "",
  hung: `gcpsim is not answering at ${location.host}. It may be busy or suspended, and this page will carry on when it answers. `
    + "What you see may be out of date.",
  down: `gcpsim does not answer at ${location.host}. Start it with "gcpsim serve", and this page will carry on. `
    + "What you see may be out of date.",
};

let queue = Promise.resolve();
let knownRun = "";

/**
 * Runs a task after those before it. The promise never rejects.
 * @param {() => Promise<void>} task
 */
export function inTurn(task) {
  queue = queue.then(() => watch(task));
  return queue;
}

/** @param {() => Promise<void>} task */
async function watch(task) {
  const alarm = setTimeout(() => report("hung"), PATIENCE_MS);
  try {
    await task();
    report("up");
  } catch (error) {
    if (error instanceof Unreachable) report(error instanceof Hung ? "hung" : "down");
    else report("up", /** @type {Error} */ (error).message);
  }
  clearTimeout(alarm);
  noticeRestart();
}

/** @param {keyof typeof troubles} state */
function report(state, trouble = troubles[state]) {
  indicator.className = state;
  fillOnChange(banner, trouble, () => [trouble]);
}

function noticeRestart() {
  const { run } = epoch();
  const hasRestarted = knownRun !== "" && run !== knownRun;
  knownRun = run;
  if (!hasRestarted) return;
  const dismiss = el("button", { type: "button" }, "Dismiss");
  dismiss.addEventListener("click", () => fill(restartNotice));
  fill(restartNotice,
    el("span", {}, "gcpsim was restarted. That dropped its journal, and every ", el("a", { href: href("mutations") }, "switch"),
      ", date and fault that was set while it ran."),
    dismiss);
}
