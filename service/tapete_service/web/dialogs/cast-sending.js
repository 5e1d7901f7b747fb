// Sends a casting, or queues it for the caster's turn.
import { stopAiming } from "../board/aiming.js";
import { send } from "../core/commands.js";
import { mustWait, queueCasting } from "../core/queue.js";
import { isDown, pieceOf, sideOf } from "../core/table.js";
import { castRequest } from "./cast-request.js";
import { candidates } from "./cast-targets.js";
import { overridesOf } from "./overrides.js";

/** @import { Castable } from "../core/powers.js" */
/** @typedef {Record<string, any>} Values */

const MOST_FALLBACKS = 20;

/** @type {(sheet: Values, power: Castable, values: Values) => Promise<void>} */
export async function cast(sheet, power, values) {
  const request = { ...castRequest(sheet, power, values), ...overridesOf(values) };
  const others = power.hostile && !power.template ? candidates(sheet, power).filter((id) => id !== values.target) : [];
  const foes = others.filter((id) => pieceOf(id).system && sideOf(id) !== sideOf(sheet.id) && !isDown(pieceOf(id)));
  const fallbacks = foes.slice(0, MOST_FALLBACKS).map((character) => ({ character }));
  const sent = waits(sheet, values)
    ? await queueCasting(request, fallbacks)
    : await send("POST", "/cast", { ...request, end_turn: values.end_turn });
  if (sent) stopAiming();
}

/** @type {(sheet: Values, values: Values) => boolean} */
export const waits = (sheet, values) => mustWait(sheet.id) && !values.force;
