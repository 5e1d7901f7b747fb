// Whatever a tap sends goes through here, one thing at a time.
import { TapeteError } from "../client/index.js";
import { write } from "./api.js";
import { newCautions } from "./cautions.js";
import { markSeen } from "./saved.js";
import { readWithoutFeed, settled } from "./session.js";
import { closeDialog, state, update } from "./store.js";

// Longer than a double tap, whose second half would otherwise land on the next button to appear.
const LEAST_BUSY_MS = 450;
const NOTICEABLE_MS = 800;

/** Does nothing while another task runs. A refusal is shown, and gives undefined. */
export async function once(task) {
  if (state.busy) return undefined;
  update({ busy: true, problem: null });
  const rested = new Promise((resolve) => setTimeout(resolve, LEAST_BUSY_MS));
  const slow = setTimeout(() => update({ waiting: true }), NOTICEABLE_MS);
  try {
    return await task();
  } catch (problem) {
    if (!(problem instanceof TapeteError)) throw problem;
    update({ problem });
    return undefined;
  } finally {
    clearTimeout(slow);
    rested.then(() => update({ busy: false, waiting: false }));
  }
}

/** Changes the table, and leaves any dialog open. */
export const change = (method, path, body, query) => changeBy(() => write(method, path, body, query));

/** The same, for a `task` that does the writing itself. */
export function changeBy(task) {
  return once(async () => {
    const { seat, table } = state;
    const reply = await task();
    await (state.client?.status === "reconnecting" ? readWithoutFeed() : settled());
    if (seat !== state.seat || !state.table) return reply;
    markSeen(table.seq);
    update({ cautions: newCautions(table.characters, state.table.characters) });
    return reply;
  });
}

/** Changes the table, then brings the result into view. */
export async function send(method, path, body, query) {
  const reply = await change(method, path, body, query);
  if (reply) {
    closeDialog();
    scrollTo({ top: 0 });
    // The button that was pressed may be gone, and the keyboard needs a place to go on from.
    if (document.activeElement === document.body) document.getElementById("now")?.focus({ preventScroll: true });
  }
  return reply;
}

export const rule = (action, fields) => send("POST", "/rulings", { action, ...fields });
