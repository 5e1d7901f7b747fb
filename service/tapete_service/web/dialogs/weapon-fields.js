// Savage weapons and items as rows of a sheet's form, and the kinds of harm that damage shares with them.
import { t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { check, folded, longText, number, rows, select, several, text } from "../parts/form.js";
import { split } from "../parts/lists.js";
import { byLabel } from "./fields.js";
import { reference, worded } from "./scopes.js";
import "../spanish/editing.js";
import "../spanish/edges.js";

/** @typedef {Record<string, any>} Values */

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

const weight = () => number("weight", t("Weight of one"), 0, 1e6, { step: "any" });

/** @param {Values} weapon @param {boolean} mounted */
function rareWeaponFields(weapon, mounted) {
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
  const states = [
    ["equipped", t("In hand")],
    ["holstered", t("Holstered")],
    ["stowed", t("Stowed")],
    ["dropped", t("On the ground")],
    ["destroyed", t("Destroyed")],
  ];
  const loading = [
    ["action", t("1 action")],
    ["free", t("Free")],
    ["turn", t("The whole turn")],
  ];
  const skills = byLabel(
    worded(
      "trait",
      reference().skills.map((one) => one.name),
    ),
  );
  return [
    several("tags", t("House tags"), tags),
    folded(t("More about this weapon"), [
      select("skill", t("Attacks with"), [[null, t("Automatic")], ...skills]),
      select("state", t("Carried"), states),
      weapon.ammo != null && select("reload", t("Reloading takes"), loading),
      number("quantity", t("Quantity"), 0, 1e6, { placeholder: t("not counted") }),
      weight(),
      number("parry", t("Bonus to Parry"), -100, 100, { placeholder: "0" }),
      (!weapon.range || weapon.melee) && number("reach", t("Reach"), 0, 10),
      select("min_strength", t("Minimum Strength"), [none, ...[...dice].map((die) => [die, die])]),
      select("template", t("Template"), [none, ...templates]),
      harmField(),
      select("poison_kind", t("Poison"), [none, ...poisonKinds()]),
      weapon.poison_kind && poisonModifier(),
      weapon.range && check("melee", t("Also strikes in melee")),
      weapon.range && weapon.melee && text("melee_damage", t("Melee damage"), { placeholder: weapon.damage }),
      weapon.range && check("shot", t("Fires shot")),
      weapon.range && check("snapfire", t("Snapfire")),
      weapon.range && check("three_round_burst", t("Three-round burst")),
      weapon.range && check("double_barreled", t("Double-barreled")),
      check("two_handed", t("Two-handed")),
      check("improvised", t("Improvised")),
      mounted ? check("powered", t("Needs the engine")) : check("natural", t("Natural weapon")),
      check("for_the_scene", t("Lasts one encounter")),
      longText("notes", t("Public notes"), { rows: 2 }),
    ]),
  ];
}

/** @param {Values} weapon @param {boolean} mounted */
const weaponFields = (weapon, mounted) => [
  text("name", t("Name"), { required: true }),
  text("damage", t("Damage"), { required: true, placeholder: t("2d6 or Str+d8") }),
  text("range", t("Range"), { placeholder: "12/24/48", pattern: "\\s*\\d+\\s*/\\s*\\d+\\s*/\\s*\\d+\\s*" }),
  number("ap", t("Armor piercing"), 0, 1000),
  weapon.range && number("rof", t("Rate of fire"), 1, 6),
  (weapon.range || weapon.area || weapon.ammo != null) &&
    number("ammo", t("Ammunition"), 0, 1e6, { placeholder: t("not counted") }),
  weapon.ammo != null && number("capacity", t("Reloads up to"), 0, 1e6, { placeholder: String(weapon.ammo) }),
  weapon.range && check("thrown", t("Thrown"), { usual: /str|fue/i.test(weapon.damage ?? "") }),
  check("area", t("Area")),
  check("heavy", t("Heavy")),
  ...rareWeaponFields(weapon, mounted),
];

const LONGEST_SHORT_THROW = 6;

/** A new blast with a short range is a grenade, until the form says otherwise. @param {Values} row */
function thrownIfAGrenade(row) {
  if (row.id || (row.thrown != null && !row.guessed) || (row.guessed && !row.thrown)) return { ...row, guessed: false };
  const blast = row.area || ["small", "medium", "large"].includes(row.template);
  const guessed = blast && /\//.test(row.range ?? "") && Number.parseInt(row.range, 10) <= LONGEST_SHORT_THROW;
  return { ...row, guessed, thrown: guessed || null };
}

export const savageWeapons = ({ mounted = false } = {}) =>
  rows(
    "weapons",
    term("field", "weapons"),
    (/** @type {Values} */ weapon) => weaponFields(weapon, mounted),
    t("Weapon"),
    { state: "equipped", reload: "action" },
    (/** @type {Values[]} */ all) => (mounted ? all : all.map(thrownIfAGrenade)),
  );

export const savageItems = () =>
  rows(
    "items",
    term("field", "items"),
    [
      text("name", t("Name"), { required: true }),
      number("quantity", t("Quantity"), 0, 1e6, { placeholder: "1" }),
      check("consumable", t("Used up")),
      folded(t("More about this item"), [
        select("state", t("Carried"), [
          ["stowed", t("Stowed")],
          ["equipped", t("In hand")],
          ["dropped", t("On the ground")],
        ]),
        weight(),
        longText("notes", t("Public notes"), { rows: 2 }),
      ]),
    ],
    t("Item"),
    { state: "stowed" },
  );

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
  const { poison_kind, poison_modifier, guessed: _, ...weapon } = row;
  const range = row.range ? row.range.split("/").map(Number) : null;
  const inMelee = range && row.melee ? {} : { melee: null, melee_damage: null };
  return {
    ...weapon,
    ...inMelee,
    range,
    traits: split(row.traits),
    poison: poisonOf({ poison_kind, poison_modifier }),
  };
}
