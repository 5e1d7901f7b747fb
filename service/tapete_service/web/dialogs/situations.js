// Tick boxes for the situational Edges and Hindrances that could bear on one roll.
import { t, term } from "../core/language.js";
import { ruleset } from "../core/table.js";
import { several } from "../parts/form.js";
import "../spanish/edges.js";

/** @typedef {Record<string, any>} Sheet */

/**
 * Nothing for a vehicle, a glimpse or a sheet of the special game.
 * @param {Sheet | undefined} sheet
 * @param {string[]} scopes
 */
const bearingOn = (sheet, scopes) =>
  Object.entries(sheet?.derived?.situations ?? {})
    .filter(([, theirs]) => scopes.some((scope) => theirs.includes(scope)))
    .map(([edge]) => edge);

/**
 * @param {Sheet} sheet
 * @param {string} trait
 */
function scopesOf(sheet, trait) {
  const linked = sheet.skill_attributes?.[trait] ?? ruleset()?.skills.find((one) => one.name === trait)?.attribute;
  return ["traits", trait, `${linked}_skills`];
}

/** @param {string[]} edges */
const boxes = (edges) =>
  several(
    "situations",
    t("Tick what applies now"),
    [...new Set(edges)].map((edge) => [edge, term("edge", edge)]),
  );

/**
 * @param {Sheet} sheet
 * @param {string} trait
 * @param {string[]} purposes What the roll is for, as scopes.
 */
export const rollSituations = (sheet, trait, ...purposes) =>
  boxes(bearingOn(sheet, [...scopesOf(sheet, trait), ...purposes]));

/** @param {Sheet} sheet */
export const moveSituations = (sheet) => boxes(bearingOn(sheet, ["pace", "square_cost", "athletics"]));

/**
 * @param {Sheet} sheet
 * @param {Record<string, any>} weapon
 * @param {Sheet[]} targets
 */
export function attackSituations(sheet, weapon, targets) {
  const thrown = weapon.thrown ?? weapon.damage?.includes("Str");
  const skill = weapon.skill ?? (weapon.range ? (thrown ? "athletics" : "shooting") : "fighting");
  const scopes = [
    ...scopesOf(sheet, skill),
    "attack",
    "by_sight",
    "damage",
    weapon.range ? "ranged_damage" : "melee_damage",
  ];
  const theirs = targets.flatMap((target) => bearingOn(target, ["attacks_against", "damage_against"]));
  return boxes([...bearingOn(sheet, scopes), ...theirs]);
}
