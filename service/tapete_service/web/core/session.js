// Sitting at a table: the address, the seats that this browser holds, and keeping the view fresh.
import { read, request } from "./api.js";
import { followFeed } from "./feed.js";
import { NO_TABLE, recall, remember, state, update } from "./store.js";
import { undosIn } from "./table.js";

const EVENTS_AT_FIRST = 600;
const RETRY_MS = 3000;

export const savedSeats = () => recall("seats", []);

const othersThan = (seat) => savedSeats().filter((one) => one.token !== seat.token);

export const forgetSeat = (seat) => remember("seats", othersThan(seat));

/** The token is in the fragment, which a browser sends to no server. */
export const inviteLink = (table, token) => new URL(`#${new URLSearchParams({ table, token })}`, document.baseURI).href;

export const seatAddress = (seat) => `#${new URLSearchParams({ table: seat.table, seat: seat.id })}`;

let stopFeed = null;

export function followAddress() {
  stopFeed?.();
  stopFeed = null;
  const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const isGiven = (one) => one.table === given.table && (given.token ? one.token === given.token : one.id === given.seat);
  const seat = given.table ? (savedSeats().find(isGiven) ?? { table: given.table, token: given.token }) : null;
  const refused = Boolean(seat) && !/^[!-~]+$/.test(seat.token ?? "");
  update({ ...NO_TABLE, seat, refused, seenSeq: seat?.seenSeq ?? 0 });
  scrollTo(0, 0);
  refresh();
}

let queue = Promise.resolve();
let queued = false;
let retry;

/** Calls that arrive during a reading share the one after it. */
export function refresh() {
  if (!queued) {
    queued = true;
    queue = queue.then(() => {
      queued = false;
      const { seat } = state;
      return seat && !state.refused ? readTable(seat).catch((problem) => failed(seat, problem)) : null;
    });
  }
  return queue;
}

function failed(seat, problem) {
  if (seat !== state.seat) return;
  if ([401, 404, 422].includes(problem.status)) return refuse();
  if (!problem.code) reportError(problem);
  update({ online: false });
  clearTimeout(retry);
  retry = setTimeout(refresh, RETRY_MS);
}

function refuse() {
  stopFeed?.();
  stopFeed = null;
  update({ refused: true, table: null, agenda: null, dialog: null });
}

let wordsLanguage = null;
// How often the server's log has been another one, and how often that was so when the page last read it.
let rewinds = 0;
let rewindsRead = 0;

const turnsOf = (table) => JSON.stringify(table?.encounters.map((one) => [one.round, one.acting]));

async function readTable(seat) {
  const { language } = state.prefs;
  const rewindsNow = rewinds;
  const table = await read("", {}, seat);
  // A choice of character lasts until the turn passes.
  if (!table.characters[state.chosen] || turnsOf(table) !== turnsOf(state.table)) state.chosen = null;
  const { chosen } = state;
  const afresh = !state.table || rewindsNow !== rewindsRead || table.seq < state.table.seq || language !== wordsLanguage;
  const logStart = afresh ? Math.max(0, table.seq - EVENTS_AT_FIRST) : state.logStart;
  // The last action may have grown, so it is read again.
  const kept = afresh ? [] : state.entries.slice(0, -1);
  const after = afresh || !state.entries.length ? logStart : state.entries.at(-1).first_seq - 1;
  const [agenda, chosenAgenda, worded, newer, terms, rulesets] = await Promise.all([
    read("/agenda", {}, seat),
    chosen && read("/agenda", { character: chosen }, seat).then((it) => it.characters[0], () => null),
    table.decisions.length || table.notes.length ? read("/text/decisions", {}, seat) : null,
    readLog(seat, after, table.seq),
    afresh ? read("/text/terms", {}, seat).then((it) => it.terms) : state.terms,
    state.rulesets.length ? state.rulesets : request("GET", "v1/rulesets").then((it) => it.rulesets),
  ]);
  const entries = await cutAtUndos(seat, [...kept, ...newer]);
  if (seat !== state.seat) return;
  wordsLanguage = language;
  rewindsRead = rewindsNow;
  // On a first visit, only what happens from now on is new.
  state.seenSeq = Math.min(state.seenSeq || table.seq, table.seq);
  update({ table, agenda, chosenAgenda, worded, entries, logStart, terms, rulesets, online: true });
  keepSeat(seat, table);
  stopFeed ??= followFeed(seat, {
    cursor: () => state.table.seq,
    lastEntry: () => state.entries.at(-1),
    onNews: refresh,
    onOnline: (online) => update({ online }),
    onRefused: refuse,
    onRewound: () => {
      rewinds++;
      refresh();
    },
  });
}

async function readLog(seat, after, until) {
  const entries = [];
  for (let page = { more: true, next_after: after }; page.more; ) {
    page = await read("/text/log", { after: page.next_after, until, markup: "markdown" }, seat);
    entries.push(...page.entries);
  }
  return entries;
}

/** An undo may take back only the last answer of an action. That part becomes an entry of its own, to be struck out. */
async function cutAtUndos(seat, entries) {
  let cut = entries;
  for (const { first_seq: seq } of undosIn(entries)) {
    const whole = cut.find((entry) => entry.first_seq < seq && seq <= entry.last_seq);
    if (!whole) continue;
    const parts = await Promise.all([readLog(seat, whole.first_seq - 1, seq - 1), readLog(seat, seq - 1, whole.last_seq)]);
    cut = cut.flatMap((entry) => (entry === whole ? parts.flat() : entry));
  }
  return cut;
}

export function readEarlier() {
  queue = queue.then(async () => {
    const { seat } = state;
    // The oldest entry may have been cut short, so it is read again.
    const until = state.entries[0]?.last_seq ?? state.logStart;
    const logStart = Math.max(0, state.logStart - EVENTS_AT_FIRST);
    try {
      const earlier = await readLog(seat, logStart, until);
      const entries = await cutAtUndos(seat, [...earlier, ...state.entries.slice(1)]);
      if (seat === state.seat) update({ entries, logStart });
    } catch (problem) {
      failed(seat, problem);
    }
  });
}

/** Once the token is stored it leaves the address bar, so that copying the address gives nobody the seat. */
function keepSeat(seat, table) {
  if (!document.hidden) seat.seenSeq = table.seq;
  Object.assign(seat, { id: table.you.id, name: table.name, role: table.you.role, who: table.you.name });
  const others = othersThan(seat).filter((one) => one.table !== seat.table || one.id !== seat.id);
  if (remember("seats", [seat, ...others])) history.replaceState(null, "", seatAddress(seat));
}

/** Shows this character's buttons, whoever's turn it is. */
export function actAs(id) {
  update({ chosen: id, dialog: null });
  return refresh();
}
