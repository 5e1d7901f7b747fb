// All that the page knows, and what the browser remembers between visits.

export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`tapete.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** False where storage is off or full. */
export function remember(key, value) {
  try {
    localStorage.setItem(`tapete.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @import { Agenda, LogEntry, Schemas, Table, TableState, TapeteError } from "../client/index.js" */
/** @typedef {{ table: string, token: string, id?: string, name?: string, role?: string, who?: string, seenSeq?: number }} SavedSeat */

/**
 * The first four are there whenever a table is on the screen.
 * @typedef {object} Sitting
 * @property {SavedSeat} seat
 * @property {Table} client
 * @property {TableState} table
 * @property {Agenda} agenda
 * @property {string | null} chosen The character whose buttons are shown, if not the usual one.
 * @property {Agenda["characters"][number] | null} chosenAgenda
 * @property {Schemas["DecisionsInWords"] | null} worded
 * @property {LogEntry[]} entries
 * @property {number} logStart The `seq` after which the entries in hand begin.
 * @property {number} seenSeq
 * @property {boolean} firstVisit
 * @property {boolean} online
 * @property {boolean} refused
 * @property {{ view: Function, props: object, key: number, edited?: boolean, leaving?: boolean } | null} dialog
 * @property {import("../board/aiming.js").Aim | null} aiming
 * @property {import("../board/editing.js").Editing | null} editing
 * @property {TapeteError | null} problem
 * @property {string[]} cautions What the last command wrote on a sheet to no effect.
 */

/** @type {Sitting} */
export const NO_TABLE = {
  seat: null,
  client: null,
  table: null,
  agenda: null,
  chosen: null,
  chosenAgenda: null,
  worded: null,
  entries: [],
  logStart: 0,
  seenSeq: 0,
  firstVisit: false,
  online: true,
  refused: false,
  dialog: null,
  aiming: null,
  editing: null,
  problem: null,
  cautions: [],
};

export const state = {
  ...NO_TABLE,
  /** @type {Record<string, string>} */
  terms: {},
  /** @type {Schemas["Rulesets"]["rulesets"]} */
  rulesets: [],
  busy: false,
  waiting: false,
  notice: null,
  /** @type {{ language: "en" | "es", theme: string, markup: "bbcode" | "markdown" | "plain" }} */
  prefs: {
    language: navigator.language.startsWith("es") ? "es" : "en",
    theme: "auto",
    markup: "bbcode",
    ...recall("prefs", {}),
  },
};

/** Whether the table has two columns. */
export const roomy = matchMedia("(min-width: 900px)");

let listener = () => {};

export function onChange(draw) {
  listener = draw;
}

export function update(changes) {
  Object.assign(state, changes);
  listener();
}

export function prefer(changes) {
  update({ prefs: { ...state.prefs, ...changes } });
  remember("prefs", state.prefs);
}

let dialogs = 0;

export function openDialog(view, props = {}) {
  update({ dialog: { view, props, key: ++dialogs }, problem: null });
}

export function closeDialog() {
  update({ dialog: null, problem: null });
}

/** For Escape, Back and the cross. A form that was filled in asks first, and a second Escape keeps it. */
export function dismissDialog() {
  const { dialog } = state;
  if (dialog?.edited) update({ dialog: { ...dialog, leaving: !dialog.leaving } });
  else closeDialog();
}

let noticeTimer;

export function announce(notice) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => update({ notice: null }), 3000);
  update({ notice });
}
