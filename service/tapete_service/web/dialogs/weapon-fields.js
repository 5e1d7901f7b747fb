// A savage weapon as a row of a sheet's form, and the kinds of harm that damage shares with it.
import { t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { check, folded, number, select, several, text } from "../parts/form.js";
import "../spanish/edges.js";

/** @typedef {Record<string, any>} Values */

/**
 * A comma inside brackets, as in `Immunity (fire, cold)`, separates nothing.
 * @param {string | null | undefined} list
 */
export const split = (list) =>
  ((list ?? "").match(/(?:\([^()]*\)|[^,])+/g) ?? []).map((one) => one.trim()).filter(Boolean);

export const harmField = () =>
  text("traits", t("Kinds of harm, with commas between"), { wide: true, placeholder: t("fire, silver, magic") });

export const poisonKinds = () => [
  ["mild", t("Mild")],
  ["knockout", t("Knockout")],
  ["paralyzing", t("Paralyzing")],
  ["lethal", t("Lethal")],
];

export const poisonModifier = () => number("poison_modifier", t("Modifier to Vigor"), -100, 100, { placeholder: "0" });

/** @param {Values} values */
export const poisonOf = (values) =>
  values.poison_kind ? { kind: values.poison_kind, modifier: values.poison_modifier ?? 0 } : null;

/** @param {Values} weapon */
export function rareWeaponFields(weapon) {
  const none = [null, t("None")];
  const dice = new Set(["d4", "d6", "d8", "d10", "d12", weapon.min_strength ?? "d4"]);
  const templates = [
    ["small", t("Small blast")],
    ["medium", t("Medium blast")],
    ["large", t("Large blast")],
    ["cone", t("Cone")],
    ["stream", t("Stream")],
  ];
  /** @type {Values} */
  const rules = state.table.rules;
  const defined = (rules.custom_tags ?? []).map((/** @type {Values} */ tag) => tag.name);
  const tags = [...new Set([...defined, ...(weapon.tags ?? [])])].map((tag) => [tag, term("tag", tag)]);
  return [
    several("tags", t("House tags"), tags),
    folded(t("More about this weapon"), [
      !weapon.range && number("reach", t("Reach"), 0, 10),
      select("min_strength", t("Minimum Strength"), [none, ...[...dice].map((die) => [die, die])]),
      select("template", t("Template"), [none, ...templates]),
      harmField(),
      select("poison_kind", t("Poison"), [none, ...poisonKinds()]),
      weapon.poison_kind && poisonModifier(),
      weapon.range && check("snapfire", t("Snapfire")),
      weapon.range && check("three_round_burst", t("Three-round burst")),
      weapon.range && check("double_barreled", t("Double-barreled")),
      check("two_handed", t("Two-handed")),
      check("improvised", t("Improvised")),
      check("natural", t("Natural weapon")),
    ]),
  ];
}

/** @param {Values} weapon */
export const weaponAsRow = (weapon) => ({
  ...weapon,
  name: weapon.name ?? weapon.id,
  range: weapon.range?.join("/"),
  traits: weapon.traits?.join(", "),
  poison_kind: weapon.poison?.kind,
  poison_modifier: weapon.poison?.modifier,
});

/** @param {Values} row */
export function rowAsWeapon(row) {
  const { poison_kind, poison_modifier, ...weapon } = row;
  const range = row.range ? row.range.split("/").map(Number) : null;
  return { ...weapon, range, traits: split(row.traits), poison: poisonOf({ poison_kind, poison_modifier }) };
}
