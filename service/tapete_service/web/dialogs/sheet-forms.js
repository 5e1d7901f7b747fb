// For each kind of sheet: its fields, and how a sheet turns into their values and back.
import { t, term } from "../core/language.js";
import { freshId, ruleset } from "../core/table.js";
import { check, filled, heading, number, rows, select, text } from "../parts/form.js";
import { attributeOptions, byLabel } from "./fields.js";
import { rareWeaponFields, rowAsWeapon, split, weaponAsRow } from "./weapon-fields.js";

const DICE = ["d4", "d6", "d8", "d10", "d12", "d12+1", "d12+2", "d12+3", "d12+4", "d12+5", "d12+6"].map((die) => [die, die]);
const WIDE = { wide: true, maxLength: 5000 };

const count = (name, min = 0, max = 1000, more = {}) => number(name, term("field", name), min, max, more);
const flag = (name) => check(name, term("field", name));
const nameAndDamage = (example) => [text("name", t("Name"), { required: true }), text("damage", t("Damage"), { required: true, placeholder: example })];

function withIds(things, taken = []) {
  const ids = [...taken, ...things.map((thing) => thing.id).filter(Boolean)];
  return things.map((thing) => {
    const id = thing.id ?? freshId(thing.name, ids);
    ids.push(id);
    return Object.fromEntries(Object.entries({ ...thing, id }).filter(([, value]) => value != null && value !== ""));
  });
}

const savageWeapons = () =>
  rows("weapons", term("field", "weapons"), (weapon) => [
    ...nameAndDamage(t("2d6 or Str+d8")),
    text("range", t("Range"), { placeholder: "12/24/48", pattern: "\\s*\\d+\\s*/\\s*\\d+\\s*/\\s*\\d+\\s*" }),
    number("ap", t("Armor piercing"), 0, 1000),
    number("rof", t("Rate of fire"), 1, 6),
    number("ammo", t("Ammunition"), 0, 1e6),
    check("area", t("Area")),
    check("heavy", t("Heavy")),
    ...rareWeaponFields(weapon),
  ], t("Weapon"), {});
const savageWeaponValues = (weapons = []) => weapons.map(weaponAsRow);
const savageWeaponSheets = (weapons) => withIds(weapons.map(rowAsWeapon));

/** Attributes sit among the other fields under a prefix. */
const flatAttributes = (attributes) => Object.fromEntries(Object.entries(attributes).map(([name, value]) => [`@${name}`, value]));

function nestedAttributes(values) {
  const [own, rest] = [true, false].map((wanted) => Object.entries(values).filter(([name]) => name.startsWith("@") === wanted));
  return { ...Object.fromEntries(rest), attributes: filled(Object.fromEntries(own.map(([name, value]) => [name.slice(1), value]))) };
}

function skillFields(row) {
  const names = new Set([...ruleset().skills.map((skill) => skill.name), row.name]);
  return [select("name", t("Skill"), byLabel([...names].map((name) => [name, term("trait", name)]))), select("die", t("Die"), DICE)];
}

const savage = {
  blank: {
    attributes: { agility: "d6", smarts: "d6", spirit: "d6", strength: "d6", vigor: "d6" },
    skills: { fighting: "d6", shooting: "d6" },
    edges: [],
  },
  fields: (editing) => [
    flag("player"),
    flag("wild_card"),
    ...attributeOptions().map(([name, label]) => select(`@${name}`, label, DICE)),
    count("armor"),
    count("parry", 0, 1000, { placeholder: t("derived") }),
    count("toughness", 0, 1000, { placeholder: t("derived") }),
    count("pace", 0, 1000, { placeholder: "6" }),
    count("size", -100, 100),
    text("armor_min_strength", term("field", "armor_min_strength"), { placeholder: "d6" }),
    ...(editing ? [count("wounds", 0, 20), count("fatigue", 0, 2), count("bennies"), count("power_points")] : []),
    rows("skills", term("field", "skills"), skillFields, t("Skill"), { name: "notice", die: "d6" }),
    savageWeapons(),
    text("edges", t("Edges, with commas between"), WIDE),
  ],
  toValues: (sheet) => ({
    ...sheet,
    ...flatAttributes(sheet.attributes),
    skills: Object.entries(sheet.skills).map(([name, die]) => ({ name, die })),
    weapons: savageWeaponValues(sheet.weapons),
    edges: sheet.edges.join(", "),
    armor_min_strength: sheet.armor_min_strength?.join(", "),
  }),
  toSheet: (values) => ({
    ...nestedAttributes(values),
    skills: Object.fromEntries(values.skills.map(({ name, die }) => [name, die])),
    weapons: savageWeaponSheets(values.weapons),
    edges: split(values.edges),
    armor_min_strength: split(values.armor_min_strength),
  }),
};

const special = {
  blank: { system: "special", attributes: {}, max_hp: 10, skills: [], talents: [], weapons: [], items: [] },
  fields: (editing) => [
    flag("player"),
    count("max_hp", 1, 1e6, { required: true }),
    editing && count("hp", -1e6, 1e6, { required: true }),
    count("dr"),
    editing && count("xp", 0, 1e6),
    heading(term("field", "attributes")),
    ...attributeOptions().map(([name, label]) => number(`@${name}`, label, -100, 100, { placeholder: "0" })),
    text("skills", t("Skills, with commas between"), WIDE),
    text("talents", t("Talents, with commas between"), WIDE),
    rows("weapons", term("field", "weapons"), [
      ...nameAndDamage("2d6+2"),
      text("skill", t("Skill")),
      number("ammo", t("Ammunition"), 0, 1e6),
      text("tags", t("Tags, with commas between"), WIDE),
    ], t("Weapon"), {}),
    rows("items", term("field", "items"), [
      text("name", t("Name"), { required: true }),
      number("quantity", t("Quantity"), 0, 1e6, { placeholder: "1" }),
      text("heals", t("Heals"), { placeholder: "2d6" }),
      check("consumable", t("Used up")),
    ], t("Item"), {}),
  ],
  toValues: (sheet) => ({
    ...sheet,
    ...flatAttributes(sheet.attributes),
    skills: sheet.skills.join(", "),
    talents: sheet.talents.join(", "),
    weapons: sheet.weapons.map((one) => ({ ...one, name: one.name ?? one.id, tags: one.tags.join(", ") })),
    items: sheet.items.map((one) => ({ ...one, name: one.name ?? one.id })),
  }),
  toSheet(values) {
    const weapons = withIds(values.weapons.map((one) => ({ ...one, tags: split(one.tags) })), values.items.map((one) => one.id).filter(Boolean));
    const items = withIds(values.items, weapons.map((one) => one.id));
    const attributes = { ...Object.fromEntries(attributeOptions().map(([name]) => [name, 0])), ...nestedAttributes(values).attributes };
    return { ...nestedAttributes(values), attributes, skills: split(values.skills), talents: split(values.talents), weapons, items };
  },
};

const vehicle = {
  blank: { scale: "normal", skill: "driving", toughness: 10, top_speed: 80 },
  fields: (editing) => [
    select("scale", term("field", "scale"), [["small", t("Small")], ["normal", t("Normal")], ["large", t("Large")], ["huge", t("Huge")], ["gargantuan", t("Gargantuan")]]),
    select("skill", term("field", "skill"), ["driving", "boating", "piloting"].map((name) => [name, term("trait", name)])),
    number("toughness", term("field", "vehicle_toughness"), 0, 1000),
    count("armor"),
    count("handling", -100, 100),
    number("top_speed", `${term("field", "top_speed")} (km/h)`, 0, 1e6),
    count("cover", 0, 8),
    editing && count("wounds", 0, 20),
    flag("heavy_armor"),
    flag("enclosed"),
    editing && flag("wrecked"),
    savageWeapons(),
  ],
  toValues: (piece) => ({ ...piece, weapons: savageWeaponValues(piece.weapons) }),
  toSheet: (values) => ({ ...values, weapons: savageWeaponSheets(values.weapons) }),
};

export const SHEET_FORMS = { savage, special, vehicle };
