// Whom, or which square, a casting can be aimed at.
import { boardOf } from "../board/figures.js";
import { modified } from "../core/power-modifiers.js";
import { state } from "../core/store.js";
import { charactersIn, encounterOf, everyone, likelyFirst, pieceOf } from "../core/table.js";

/** @import { Castable } from "../core/powers.js" */
/** @typedef {Record<string, any>} Values */
/** @typedef {{ sheet: Values, power: Castable, values: Values }} Casting `power` is as its modifiers leave it. */

/** @type {(sheet: Values, power: Castable, values: Values) => Casting} */
export const castingOf = (sheet, power, values) => ({ sheet, power: modified(power, values.power_modifiers), values });

/** @type {(casting: Casting) => boolean} */
export const needsASquare = ({ sheet, power }) => Boolean(power.template && boardOf(sheet.id));

/** @type {(casting: Casting) => boolean} */
export const takesASquare = (casting) => {
  const { sheet, power } = casting;
  const isPlaced = power.story && !power.hostile && typeof power.range === "number";
  return needsASquare(casting) || (isPlaced && Boolean(boardOf(sheet.id)));
};

/** @type {(power: Castable) => boolean} */
export const doesDamage = (power) => power.hostile && "heavy_weapon" in power.power_modifiers;

/** @type {(power: Castable) => boolean} */
const summons = (power) => power.story && "attendant" in power.choices;

/** @type {(power: Castable) => boolean} */
export const isForFoes = (power) => power.hostile || power.asks === "power";

/** Whom it could be cast on, the likeliest first. @type {(sheet: Values, power: Castable) => string[]} */
export function candidates(sheet, power) {
  if (power.range === "self" || summons(power)) return [];
  const encounter = encounterOf(sheet.id);
  const around = [
    ...(encounter ? charactersIn(encounter) : everyone()),
    ...(doesDamage(power) ? Object.keys(state.table.vehicles) : []),
  ];
  const others = likelyFirst(
    sheet,
    around.filter((id) => id !== sheet.id && pieceOf(id)),
    !isForFoes(power),
  );
  if (power.hostile) return others;
  return isForFoes(power) ? [...others, sheet.id] : [sheet.id, ...others];
}

/** @type {(casting: Casting) => boolean} */
export const takesSeveral = ({ power }) => Boolean(power.template) || power.cost_per_extra_target !== null;

/** @type {(casting: Casting) => string[]} */
export function targetsOf(casting) {
  const { sheet, power, values } = casting;
  if (needsASquare(casting) || (values.at && takesASquare(casting))) return [];
  const possible = candidates(sheet, power);
  return [...new Set([values.target, ...(takesSeveral(casting) ? (values.others ?? []) : [])])].filter((id) =>
    possible.includes(id),
  );
}
