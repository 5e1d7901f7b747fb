// Powers as the page names them.
import { signed, t, term } from "./language.js";
import { state } from "./store.js";
import "../spanish/powers.js";

/** @import { Schemas } from "../client/index.js" */
/** @typedef {Schemas["Castable"]} Castable */
/** @typedef {Record<string, any>} Values */

/** @type {(sheet: Values) => Castable[]} */
export const castablesOf = (sheet) => sheet.derived?.arcana?.powers ?? [];

/** Those that a Gadgeteer can cast without knowing them. @type {(sheet: Values) => Castable[]} */
export const improvisedBy = (sheet) => sheet.derived?.arcana?.gadgets ?? [];

/** @type {(count: number) => string} */
export const pointsText = (count) => t("{count} PP", { count });

/** @type {(name: string, cost: number) => string} */
export const modifierLabel = (name, cost) => `${term("power_modifier", name)} (${signed(cost)})`;

/** @type {(one: string, other: string) => boolean} */
const alike = (one, other) => one.localeCompare(other, "en", { sensitivity: "base" }) === 0;

/** The sheet's own name for it, unless that is only its usual one in either language. @param {Castable} power */
export function powerName({ name, power, spanish, send }) {
  const own = name.split(/[([]/)[0].trim();
  const usual = !own || send !== name || alike(own, power) || alike(own, spanish);
  return usual ? term("power", power) : own;
}

/** @type {(running: Values) => string} */
export const runningName = (running) => running.name ?? term("power", running.power);

/** That of the condition that a power leaves. @type {(power: string) => string} */
export const conditionName = (power) =>
  power
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_");

/** @type {(power: string) => string | undefined} */
export function summaryOf(power) {
  const known = state.rulesets.find((one) => one.system === "savage")?.powers ?? [];
  const house = state.table.rules.custom_powers?.find((one) => one.name === power);
  const row = known.find((one) => one.name === (house ? house.based_on : power));
  return house?.summary || (state.prefs.language === "es" ? row?.spanish_effect : row?.effect) || undefined;
}
