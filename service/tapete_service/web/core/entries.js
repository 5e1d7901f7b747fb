// The log in words: its past is read, and the rest comes on the feed.
import { state } from "./store.js";

/** @import { LogEntry, Table } from "../client/index.js" */

const LINE_BREAK = "  \n";

/** @param {LogEntry[]} entries */
const undosIn = (entries) => entries.flatMap((entry) => entry.events).filter((event) => event.type === "undone");

/** No undo takes back another, a message, or a change of seats. @param {LogEntry} entry */
export const alwaysStands = ({ events }) =>
  events.some((event) => event.type === "undone" || event.type === "message_posted") ||
  events.some((event) => event.type === "command_received" && /_seat$|^reissue_token$/.test(event.command)) ||
  events.every((event) => event.type.startsWith("seat_"));

/** Whether the GM took back the event with some `seq`, among the entries in hand. */
export function undoneTest() {
  const undos = undosIn(state.entries);
  const standing = state.entries.filter(alwaysStands);
  return (/** @type {number} */ seq) =>
    undos.some((undo) => undo.first_seq <= seq && seq < undo.seq) &&
    !standing.some((entry) => entry.first_seq <= seq && seq <= entry.last_seq);
}

/**
 * @param {Table} client
 * @param {number} after
 * @param {number} until
 */
export async function readEntries(client, after, until) {
  const entries = [];
  for (let [more, from] = [true, after]; more; ) {
    const page = await client.get("/text/log", { after: from, until });
    entries.push(...page.entries);
    [more, from] = [page.more, page.next_after];
  }
  return entries;
}

/**
 * @param {LogEntry} start
 * @param {LogEntry} rest
 * @returns {LogEntry}
 */
function whole(start, rest) {
  const publicly = [start, rest].map((one) => one.public_text ?? one.text).filter(Boolean);
  return {
    ...rest,
    first_seq: start.first_seq,
    text: start.text + LINE_BREAK + rest.text,
    public_text: start.public_text === null && rest.public_text === null ? null : publicly.join(LINE_BREAK),
    events: [...start.events, ...rest.events],
  };
}

/**
 * Two stretches of the log as one. An action that waited for a decision goes on in the same entry.
 * @param {LogEntry[]} older
 * @param {LogEntry[]} newer
 */
export function joined(older, newer) {
  const entries = [...older];
  for (const entry of newer) {
    const last = entries.at(-1);
    if (last?.action_id === entry.action_id) entries[entries.length - 1] = whole(last, entry);
    else entries.push(entry);
  }
  return entries;
}

/**
 * An undo may take back only the last answer of an action. That part becomes an entry of its own, to be struck out.
 * @param {Table} client
 * @param {LogEntry[]} entries
 */
export async function cutAtUndos(client, entries) {
  let cut = entries;
  for (const { first_seq: seq } of undosIn(entries)) {
    const split = cut.find((entry) => entry.first_seq < seq && seq <= entry.last_seq);
    if (!split) continue;
    const parts = await Promise.all([
      readEntries(client, split.first_seq - 1, seq - 1),
      readEntries(client, seq - 1, split.last_seq),
    ]);
    cut = cut.flatMap((entry) => (entry === split ? parts.flat() : entry));
  }
  return cut;
}
