// Powers as the page names and prices them.
import { signed, t, term } from "./language.js";
import { state } from "./store.js";
import { pieceOf } from "./table.js";
import "../spanish/powers.js";

/** @import { Schemas } from "../client/index.js" */
/** @typedef {Schemas["Castable"]} Castable */
/** @typedef {Record<string, any>} Values */

export const TEMPLATES = ["small", "medium", "large", "cone", "stream"];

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

/** With the area, reach and purpose that its modifiers give it. @type {(power: Castable, modifiers?: string[]) => Castable} */
export function modified(power, modifiers = []) {
  const template = /** @type {Castable["template"]} */ (modifiers.find((one) => TEMPLATES.includes(one)));
  const times = modifiers.includes("range_3") ? 3 : modifiers.includes("range_2") ? 2 : 1;
  const reach = typeof power.range === "number" ? power.range * times : power.range;
  const onFoe = modifiers.includes("foe");
  return {
    ...power,
    template: template ?? power.template,
    range: onFoe ? "touch" : template === "cone" ? "cone" : reach,
    hostile: power.hostile || onFoe,
  };
}

/** What a success costs. The odds would say it too, but secret numbers keep them back. @type {(power: Castable, request: Values) => number} */
export function costOf(power, { power_modifiers: modifiers = [], targets = [], choice, size, trapping, short = 0 }) {
  /** @type {(amounts: number[]) => number} */
  const sum = (amounts) => amounts.reduce((total, one) => total + one, 0);
  const sizes = targets.map((/** @type {Values} */ one) => Math.max(1, pieceOf(one.character)?.size ?? 0));
  const steps = size ?? (power.cost_per_extra_target === 0 ? sum(sizes) : null);
  const base =
    power.sizes?.[steps] ??
    (power.cost_per_extra_target === 0 && steps ? steps : (power.choices[choice] ?? power.cost));
  const more = modified(power, modifiers).template
    ? 0
    : Math.max(0, targets.length - 1) * (power.cost_per_extra_target ?? 0);
  const extras = sum(modifiers.map((/** @type {string} */ one) => power.power_modifiers[one] ?? 0));
  return Math.max(0, base + more + extras + (trapping ? 1 : 0) - short);
}

/** The chosen modifiers, less any that the newest one rules out or that no longer fit. @type {(power: Castable, chosen: string[]) => string[]} */
export function compatible(power, chosen) {
  const rivals = [
    /^(small|medium|large|cone|stream)$/,
    /^armor_piercing/,
    /^range_/,
    /^(glow|shroud)$/,
    /^(hinder|hurry)$/,
  ];
  const kept = chosen.filter(
    (one, place) => !rivals.some((kind) => kind.test(one) && chosen.slice(place + 1).some((later) => kind.test(later))),
  );
  const { template, range } = modified(power, kept);
  return kept.filter((one) =>
    one === "selective" ? template : !one.startsWith("range_") || typeof range === "number",
  );
}

/** @type {(power: string) => string | undefined} */
export function summaryOf(power) {
  const known = state.rulesets.find((one) => one.system === "savage")?.powers ?? [];
  const house = state.table.rules.custom_powers?.find((one) => one.name === power);
  const row = known.find((one) => one.name === (house ? house.based_on : power));
  return house?.summary || (state.prefs.language === "es" ? row?.spanish_effect : row?.effect) || undefined;
}
