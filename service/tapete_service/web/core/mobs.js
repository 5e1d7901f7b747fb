// A mob's turn is many actions in the log. The page shows them as one.
import { nameOf, unnumbered } from "./table.js";

/** @import { LogEntry, TableEvent } from "../client/index.js" */

/** @param {TableEvent} event */
export function attackerIn(event) {
  if (event.type === "attack_declared") return event.free ? null : event.attacker;
  return event.type === "attack_skipped" || event.type === "attack_waiting" ? event.attacker : null;
}

/** @param {LogEntry} entry */
const passesTheTurn = (entry) => entry.events.some((event) => ["turn_started", "round_started"].includes(event.type));

/**
 * Each entry alone, except that a run of attacks stays together if one order made them, or copies of one sheet did.
 * @param {LogEntry[]} entries
 * @param {(seq: number) => boolean} isUndone
 * @returns {LogEntry[][]}
 */
export function byMob(entries, isUndone) {
  /** @type {Map<number, string>} */
  const attackers = new Map();
  for (const event of entries.flatMap((entry) => entry.events)) {
    const attacker = attackerIn(event);
    if (attacker) attackers.set(event.action_id, attacker);
  }
  const attackerOf = (/** @type {LogEntry} */ entry) => attackers.get(entry.action_id);
  /** @type {(last: LogEntry, next: LogEntry) => boolean} */
  const goesOn = (last, next) => {
    const [one, other] = [last, next].map(attackerOf);
    if (!one || !other || passesTheTurn(last) || isUndone(last.last_seq) !== isUndone(next.last_seq)) return false;
    return last.at === next.at || unnumbered(nameOf(one)) === unnumbered(nameOf(other));
  };
  /** @type {LogEntry[][]} */
  const runs = [];
  for (const [index, entry] of entries.entries()) {
    if (index > 0 && goesOn(entries[index - 1], entry)) runs[runs.length - 1].push(entry);
    else runs.push([entry]);
  }
  return runs.flatMap((run) => (new Set(run.map(attackerOf)).size > 1 ? [run] : run.map((entry) => [entry])));
}
