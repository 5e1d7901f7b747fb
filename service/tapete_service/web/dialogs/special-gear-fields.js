// The weapons and items of a special sheet, as rows of its form.
import { t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { unknownTags } from "../core/understood.js";
import { check, folded, longText, number, rows, select, several, text } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { attributeOptions, bandOptions } from "./fields.js";
import { conditionOptions, reference } from "./scopes.js";
import "../spanish/editing.js";

/** @typedef {Record<string, any>} Values */

function tagsField() {
  const known = reference().tags.map((tag) => (state.prefs.language === "es" ? tag.spanish[0] : tag.name));
  const suggestions = [...known, ...(state.table?.rules.custom_tags ?? []).map((tag) => tag.name)];
  return list("tags", t("Tags, with commas between"), { suggestions, findUnknown: unknownTags });
}

const carried = () =>
  select("state", t("Carried"), [
    ["equipped", t("In hand")],
    ["stowed", t("Stowed")],
    ["dropped", t("On the ground")],
  ]);

const rareGearFields = () => [
  number("action_points", t("AP to use it"), 0, 100, { placeholder: "1" }),
  number("slots", t("Slots of load"), 0, 1000, { step: "any", placeholder: t("as usual") }),
  longText("notes", t("Public notes"), { rows: 2 }),
];

/** @type {(sheet: Values, weapon: Values) => unknown[]} */
const weaponFields = (sheet, weapon) => [
  text("name", t("Name"), { required: true }),
  text("damage", t("Damage"), { required: true, placeholder: "2d6+2" }),
  select("attribute", t("Attribute"), [[null, t("Automatic")], ...attributeOptions()]),
  text("skill", t("Skill"), { suggestions: sheet.skills }),
  select("ranged", t("Kind of attack"), [
    [null, t("By its tags")],
    [true, t("Ranged")],
    [false, t("Melee")],
  ]),
  carried(),
  number("ammo", t("Ammunition"), 0, 1e6, { placeholder: t("not counted") }),
  weapon.ammo != null && number("capacity", t("Reloads up to"), 0, 1e6, { placeholder: t("no reloading") }),
  tagsField(),
  folded(t("More about this weapon"), [
    several("bands", t("No disadvantage at"), bandOptions()),
    number("overheated", t("Turns overheated"), 0, 1000),
    check("needs_reload", t("Needs reloading")),
    ...rareGearFields(),
  ]),
];

/** A new weapon reloads to what it came with, until the form says otherwise. @type {(weapon: Values, before: Values) => Values} */
const loaded = (weapon, before) =>
  !weapon.id && weapon.ammo !== before.ammo && (before.capacity ?? null) === (before.ammo ?? null)
    ? { ...weapon, capacity: weapon.ammo }
    : weapon;

/** @param {Values} sheet */
export const specialWeapons = (sheet) =>
  rows(
    "weapons",
    term("field", "weapons"),
    (/** @type {Values} */ weapon) => weaponFields(sheet, weapon),
    t("Weapon"),
    { state: "equipped" },
    (/** @type {Values[]} */ all, /** @type {Values} */ changed, /** @type {Values} */ before) =>
      all.map((one) => (one === changed ? loaded(one, before) : one)),
  );

export const specialItems = () =>
  rows(
    "items",
    term("field", "items"),
    [
      text("name", t("Name"), { required: true }),
      number("quantity", t("Quantity"), 0, 1e6, { placeholder: "1" }),
      text("heals", t("Heals"), { placeholder: "2d6" }),
      check("consumable", t("Used up")),
      folded(t("More about this item"), [
        list("cures", t("Cures"), { options: conditionOptions() }),
        tagsField(),
        carried(),
        ...rareGearFields(),
      ]),
    ],
    t("Item"),
    { state: "stowed" },
  );
