// What a modifier or a condition can bear on.
import { skillName, t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { isSavage, ruleset } from "../core/table.js";
import { list } from "../parts/lists.js";
import { attributeOptions, byLabel } from "./fields.js";
import "../spanish/editing.js";

/** @typedef {Record<string, any>} Sheet */
/** @typedef {[string, string][]} Options */

/** The rulesets are there whenever a table is on the screen. */
export const reference = () => /** @type {(typeof state.rulesets)[number]} */ (ruleset());

/** @type {(kind: string, names: readonly string[]) => Options} */
export const worded = (kind, names) => names.map((name) => [name, term(kind, name)]);

/** @type {(sheet?: Sheet) => Options} */
export function traitOptions(sheet = {}) {
  if (!isSavage())
    return [...attributeOptions(), ...(sheet.skills ?? []).map((/** @type {string} */ one) => [one, one])];
  const skills = new Set([...reference().skills.map((one) => one.name), ...Object.keys(sheet.skills ?? {})]);
  return [...attributeOptions(), ...byLabel([...skills].map((name) => [name, skillName(sheet, name)]))];
}

/** @type {() => string} */
export const everyRoll = () => (isSavage() ? "traits" : "checks");

/** @type {(name: string) => string} */
export const scopeName = (name) => term(`scope.${name}` in state.terms ? "scope" : "trait", name);

/** @param {Sheet} [sheet] */
export function scopesField(sheet) {
  const scopes = reference().vocabulary.scopes.filter((name) => `scope.${name}` in state.terms);
  const options = [...worded("scope", scopes), ...traitOptions(sheet).filter(([name]) => !scopes.includes(name))];
  return list("applies_to", t("Bears on"), { options, words: scopeName, placeholder: scopeName(everyRoll()) });
}

/** @type {() => Options} */
export const conditionOptions = () =>
  byLabel(
    worded(
      "condition",
      [...reference().conditions, ...(state.table?.rules.custom_conditions ?? [])].map((one) => one.name),
    ),
  );
