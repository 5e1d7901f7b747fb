/** @import { Agenda } from "../client/index.js" */

/**
 * What the table needs from a seat before it can go on, and by when.
 * @param {Agenda} agenda
 */
export function awaitedOf({ decisions, characters }) {
  const [asked, acting] = [decisions.filter((one) => one.blocking), characters.filter((one) => one.my_turn)];
  if (!asked.length && !acting.length) return null;
  const times = [...asked, ...acting].flatMap((one) => (one.deadline ? [Date.parse(one.deadline)] : []));
  return { isDecision: asked.length > 0, deadline: times.length ? Math.min(...times) : null };
}
