// What the log shows to somebody who comes back, or comes for the first time.
import { roomy, state } from "./store.js";

/** @import { LogEntry } from "../client/index.js" */
/** @typedef {LogEntry[]} Item One entry, or a mob's. */

export const STEP = 10;
const ON_A_PHONE = 4;
const MOST_ABOUT_ONESELF = 12;
const ROUTINE = ["turn_started", "turn_ended", "turn_deadline_set", "card_dealt", "turn_usage_set"];

/** @param {Item} item */
export const isFresh = (item) => item[item.length - 1].last_seq > state.seenSeq;

/** @param {Item} item */
function concernsSeat(item) {
  const { characters, id } = state.table.you;
  const aboard = [...state.table.crews, ...chaseCrews()].filter((crew) =>
    [crew.driver, ...crew.occupants].some((one) => one && characters.includes(one)),
  );
  const ours = [...characters, ...aboard.map((crew) => crew.vehicle)];
  /** @param {any} event */
  const names = (event) =>
    [event.character, event.target, event.vehicle, ...(event.targets ?? [])].some((one) => one && ours.includes(one)) ||
    (event.type === "message_posted" && event.to?.includes(id));
  return item.some((entry) => entry.events.some((event) => !ROUTINE.includes(event.type) && names(event)));
}

const chaseCrews = () =>
  state.table.encounters
    .flatMap((one) => ("chase" in one && one.chase?.groups) || [])
    .map(({ leader, members, vehicle }) => ({ driver: leader, occupants: members, vehicle }));

/**
 * How many of the latest are shown. On a phone the log sits above the buttons, so it starts short.
 * @param {Item[]} items
 */
export function latestShown(items) {
  const fresh = items.filter(isFresh).length;
  if (roomy.matches) return Math.max(STEP, fresh);
  /** @param {Item} item */
  const rolled = (item) => item.some((entry) => entry.events.some((event) => "dice" in event && event.dice?.length));
  const toLatestRoll = items.slice(-STEP).reverse().findIndex(rolled) + 1;
  return Math.max(state.firstVisit ? ON_A_PHONE : 1, Math.min(fresh, Math.max(ON_A_PHONE, toLatestRoll)));
}

/**
 * Newest first: the latest, and whatever else is new and befell the seat's own. A number stands for the news between.
 * @param {Item[]} items
 * @param {number} latest
 */
export function newsOf(items, latest) {
  const newest = [...items].reverse();
  const rest = newest.slice(latest).filter(isFresh);
  const own = rest.filter(concernsSeat).slice(0, MOST_ABOUT_ONESELF);
  /** @type {(Item | number)[]} */
  const shown = newest.slice(0, latest);
  for (const item of rest) {
    const last = shown.at(-1);
    if (own.includes(item)) shown.push(item);
    else if (typeof last === "number") shown[shown.length - 1] = last + 1;
    else shown.push(1);
  }
  return shown;
}

/**
 * The new entries that still count, as stretches of the log. An undo is told only if what it took back is old news.
 * @param {(seq: number) => boolean} isUndone
 */
export function standingNews(isUndone) {
  /** @type {{ after: number, until: number }[]} */
  const stretches = [];
  let unbroken = false;
  for (const entry of state.entries.filter((one) => one.last_seq > state.seenSeq)) {
    const undoesNews = entry.events.some((event) => event.type === "undone" && event.first_seq > state.seenSeq);
    const counts = !undoesNews && !isUndone(entry.last_seq);
    if (counts && unbroken) stretches[stretches.length - 1].until = entry.last_seq;
    else if (counts) stretches.push({ after: Math.max(state.seenSeq, entry.first_seq - 1), until: entry.last_seq });
    unbroken = counts;
  }
  return stretches;
}

/**
 * The rounds that came to their end in these entries, as queries for `/text/round`.
 * @param {Item} item
 * @returns {{ encounter: string, round?: number }[]}
 */
export const roundsEndedIn = (item) =>
  item
    .flatMap((entry) => entry.events)
    .flatMap((event) => {
      if (event.type === "encounter_ended") return [{ encounter: event.encounter }];
      const follows = event.type === "round_started" && event.round > 1;
      return follows ? [{ encounter: event.encounter, round: event.round - 1 }] : [];
    });
