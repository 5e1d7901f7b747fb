// Sitting at a table: what the client library hears becomes the page's state.
import { TapeteError } from "../client/index.js";
import { server } from "./api.js";
import { cutAtUndos, joined, readEntries } from "./entries.js";
import { addressedSeat, keepSeat } from "./saved.js";
import { NO_TABLE, state, update } from "./store.js";
import { own } from "./table.js";

/** @import { Agenda, LogEntry, Schemas, Table, TableState } from "../client/index.js" */
/** @typedef {{ table: TableState, agenda: Agenda, worded?: Schemas["DecisionsInWords"] }} Moment */

const EVENTS_AT_FIRST = 600;
const MOST_UNSEEN_EVENTS = 6000;
const RETRY_MS = 3000;

let queue = Promise.resolve();
/** Whether the feed's entries follow on from those in hand. If not, the log is read afresh. */
let unbroken = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** Resolves when the screen shows all that has been heard. */
export const settled = () => queue;

/**
 * Runs after those before it, unless the page has left that table meanwhile.
 * @param {(client: Table) => Promise<void>} task
 */
function inTurn(task) {
  const { client } = state;
  queue = queue.then(() =>
    client === state.client ? task(client).catch((error) => failed(client, error)) : undefined,
  );
  return queue;
}

/**
 * @param {Table} client
 * @param {unknown} error
 */
function failed(client, error) {
  if (client !== state.client) return;
  if (!(error instanceof TapeteError)) reportError(error);
  else if ([401, 404, 422].includes(error.status)) {
    client.close();
    return update({ refused: true, table: undefined, agenda: undefined, dialog: null });
  }
  unbroken = false;
  update({ online: false });
  clearTimeout(retry);
  retry = setTimeout(() => client === state.client && connect(), RETRY_MS);
}

export function followAddress() {
  state.client?.close();
  const seat = addressedSeat();
  const refused = Boolean(seat && !/^[!-~]+$/.test(seat.token));
  update({ ...NO_TABLE, seat, refused });
  scrollTo(0, 0);
  connect();
}

/** Starts the feed anew, as a change of language needs. */
export function connect() {
  if (!state.seat || state.refused) return;
  state.client?.close();
  const client = server({ markup: "markdown" }).table(state.seat);
  state.client = client;
  unbroken = false;
  /** @type {LogEntry[]} */
  const heard = [];
  let heardAny = false;
  client.on("entry", (entry) => {
    heard.push(entry);
    heardAny = true;
  });
  client.on("change", (table) => {
    const [moment, entries] = [{ table, agenda: client.agenda, worded: client.questions }, heard.splice(0)];
    inTurn(() => show(client, /** @type {Moment} */ (moment), entries));
  });
  client.on("reset", () => inTurn(async () => breakLog()));
  client.on("error", (error) => failed(client, error));
  client.on("status", (status) => {
    if (status !== "reconnecting") return;
    update({ online: false });
    // Until it has heard an event, the client cannot tell that the server came back with another log.
    if (!heardAny) inTurn(async () => breakLog());
    if (!state.table) readWithoutFeed();
  });
  // Its refusal also comes as an `error`.
  client.connect({ events: false, words: true }).catch(() => {});
}

function breakLog() {
  unbroken = false;
}

/** Where a network lets no socket through, the page still opens, and shows the results of its own commands. */
export function readWithoutFeed() {
  return inTurn(async (client) => {
    if (client.status === "live") return;
    const reads = /** @type {const} */ ([client.get(""), client.get("/agenda"), client.get("/text/decisions")]);
    const [table, agenda, worded] = await Promise.all(reads);
    breakLog();
    await show(client, { table, agenda, worded }, []);
    breakLog();
  });
}

/** @param {TableState} [table] */
const turnsOf = (table) => JSON.stringify(table?.encounters.map((one) => [one.round, one.acting]));

/**
 * @param {Table} client
 * @param {Moment} moment
 * @param {LogEntry[]} heard
 */
async function show(client, moment, heard) {
  const { table, agenda } = moment;
  // A choice of character lasts until the turn passes.
  const chosen = own(table.characters, state.chosen) && turnsOf(table) === turnsOf(state.table) ? state.chosen : null;
  const [log, chosenAgenda] = await Promise.all([
    unbroken ? { entries: joined(state.entries, heard) } : readAfresh(client, table),
    agendaOf(client, chosen, agenda),
  ]);
  const entries = await cutAtUndos(client, log.entries);
  if (client !== state.client) return;
  unbroken = true;
  const firstVisit = state.firstVisit || state.seat.seenSeq === undefined;
  state.seat.seenSeq = Math.min(state.seat.seenSeq ?? table.seq, table.seq);
  const online = client.status === "live";
  update({ ...moment, ...log, entries, chosen, chosenAgenda, firstVisit, seenSeq: state.seat.seenSeq, online });
  keepSeat();
}

/**
 * The log goes back as far as what is still unseen.
 * @param {Table} client
 * @param {TableState} table
 */
async function readAfresh(client, { seq }) {
  const logStart = Math.max(0, seq - MOST_UNSEEN_EVENTS, Math.min(seq - EVENTS_AT_FIRST, state.seat.seenSeq ?? seq));
  const [entries, { terms }, { rulesets }] = await Promise.all([
    readEntries(client, logStart, seq),
    client.get("/text/terms", { markup: "plain" }),
    state.rulesets.length ? state : server().get("/v1/rulesets"),
  ]);
  return { entries, logStart, terms, rulesets };
}

/**
 * The GM's own agenda lists only those whose turn it is.
 * @param {Table} client
 * @param {string | null} character
 * @param {Agenda} agenda
 */
async function agendaOf(client, character, agenda) {
  if (!character || agenda.characters.some((one) => one.character === character)) return null;
  return client.get("/agenda", { character }).then(
    (theirs) => theirs.characters[0],
    () => null,
  );
}

export function readEarlier() {
  return inTurn(async (client) => {
    // The oldest entry may have been cut short, so it is read again.
    const until = state.entries[0]?.last_seq ?? state.logStart;
    const logStart = Math.max(0, state.logStart - EVENTS_AT_FIRST);
    const earlier = await readEntries(client, logStart, until);
    const entries = await cutAtUndos(client, [...earlier, ...state.entries.slice(1)]);
    if (client === state.client) update({ entries, logStart });
  });
}

/**
 * Shows this character's buttons, whoever's turn it is.
 * @param {string} chosen
 */
export function actAs(chosen) {
  update({ dialog: null });
  return inTurn(async (client) => {
    const chosenAgenda = await agendaOf(client, chosen, state.agenda);
    if (client === state.client) update({ chosen, chosenAgenda });
  });
}
