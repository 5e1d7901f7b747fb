// For each kind of sheet: its fields, and how a sheet turns into their values and back.
import { t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { freshId, isSavage, ruleset } from "../core/table.js";
import { unknownEdges } from "../core/understood.js";
import { check, folded, group, hint, longText, number, rows, select, text } from "../parts/form.js";
import { list, split } from "../parts/lists.js";
import { attributeOptions, DICE } from "./fields.js";
import { everyRoll, scopesField, worded } from "./scopes.js";
import { rowsAsSkills, skillRows, skillsAsRows } from "./skill-rows.js";
import { specialItems, specialWeapons } from "./special-gear-fields.js";
import { rowAsWeapon, savageItems, savageWeapons, weaponAsRow } from "./weapon-fields.js";
import "../spanish/editing.js";

const CRITICAL_HITS = ["guidance", "locomotion", "chassis", "system"];

const count = (name, min = 0, max = 1000, more = {}) => number(name, term("field", name), min, max, more);
const flag = (name) => check(name, term("field", name));

const scale = () =>
  select("scale", term("field", "scale"), [["small", t("Small")], ["normal", t("Normal")], ["large", t("Large")], ["huge", t("Huge")], ["gargantuan", t("Gargantuan")]]);

/** New weapons and items get ids that nothing has, in the form or on the sheet as it is `now`. */
function withGearIds(sheet, now) {
  const ids = [sheet, now].flatMap((one) => [...(one?.weapons ?? []), ...(one?.items ?? [])]).map((thing) => thing.id).filter(Boolean);
  const identified = (thing) => {
    if (thing.id) return thing;
    ids.push(freshId(thing.name, ids));
    return { ...thing, id: ids.at(-1) };
  };
  return { ...sheet, weapons: sheet.weapons.map(identified), items: sheet.items?.map(identified) };
}

const namedById = (things = []) => things.map((thing) => ({ ...thing, name: thing.name ?? thing.id }));

const modifierRows = (sheet) =>
  rows("modifiers", term("field", "modifiers"), [
    text("source", t("Name"), { required: true }),
    number("value", t("Amount"), -100, 100, { required: true }),
    scopesField(sheet),
    isSavage() && folded(t("More options"), [
      list("when", t("When"), { options: worded("fact", ruleset().vocabulary.facts.filter((name) => name !== "said" && `fact.${name}` in state.terms)), placeholder: t("Always") }),
      text("group", t("Does not add to others of"), { wide: true }),
    ]),
  ], t("Modifier"), {});

const scoped = (modifiers = []) => modifiers.map((one) => ({ ...one, applies_to: one.applies_to?.length ? one.applies_to : [everyRoll()] }));

const injuryRows = () =>
  rows("injuries", term("field", "injuries"), [select("name", t("Injury"), worded("injury", ruleset().injuries), { wide: true })], t("Injury"), { name: "scar" });

const powerRows = () =>
  rows("powers", t("Powers"), [
    text("name", t("Name"), { required: true, wide: true, suggestions: ruleset().powers?.map((one) => (state.prefs.language === "es" ? one.spanish[0] : one.name)) }),
    folded(t("More about this power"), [
      text("power", t("Works as")),
      text("skill", t("Skill"), { placeholder: t("as usual") }),
      list("trappings", t("Kinds of harm, with commas between")),
      longText("notes", t("Public notes"), { rows: 2 }),
    ]),
  ], t("Power"), {});

/** A stat block's own Parry and Toughness replace those that the rules would work out. */
function defences(piece) {
  const fields = [count("parry", 0, 1000, { placeholder: t("derived") }), count("toughness", 0, 1000, { placeholder: t("derived") })];
  if (piece?.parry == null && piece?.toughness == null) return { folded: fields, shown: [] };
  const explained = hint(t("These are as printed. Saving moves them with any change to Fighting, Vigor, armor or Edges. Empty one to have it worked out."));
  return { folded: [], shown: [...fields, explained, check("keepPrinted", t("Keep the printed numbers as they are"), { wide: true })] };
}

function rareSavageFields(piece) {
  const usual = { placeholder: t("as usual") };
  const places = ["head", "vitals", "arm", "leg", "eye"].map((place) => number(place, term("called_shot", place), 0, 1000, usual));
  return [
    count("pace", 0, 1000, { placeholder: "6" }),
    select("running_die", term("field", "running_die"), DICE),
    count("size", -100, 100),
    scale(),
    count("shield", -100, 100),
    text("armor_min_strength", term("field", "armor_min_strength"), { placeholder: "d6" }),
    count("max_wounds", 0, 20, usual),
    count("destiny", 0, 3, usual),
    count("advances"),
    count("unspent_advances"),
    piece && count("lasting_wounds", 0, 21),
    flag("heavy_armor"),
    group("armor_at", term("field", "armor_at"), places),
    modifierRows(piece),
  ];
}

const savage = {
  blank: {
    attributes: { agility: "d6", smarts: "d6", spirit: "d6", strength: "d6", vigor: "d6" },
    skills: { fighting: "d6", shooting: "d6" },
    running_die: "d6",
    scale: "normal",
    weapons: [],
  },
  fields: (values, piece) => [
    flag("player"),
    flag("wild_card"),
    !values.wild_card && hint(t("An Extra: no Wild Die, no Bennies, and out at the first wound.")),
    group("attributes", null, attributeOptions().map(([name, label]) => select(name, label, DICE))),
    count("armor"),
    ...(piece ? [count("wounds", 0, 20), count("fatigue", 0, 2), count("bennies")] : []),
    ...defences(piece).shown,
    skillRows(piece ?? savage.blank, values.skills),
    savageWeapons(),
    list("edges", t("Edges, with commas between"), {
      suggestions: [...ruleset().edges, ...(state.table.rules.custom_edges ?? [])].map((one) => term("edge", one.name)),
      words: (name) => term("edge", name),
      findUnknown: unknownEdges,
    }),
    piece?.injuries.length > 0 && injuryRows(),
    folded(t("Items and money"), [number("money", t("Money"), 0, 1e12, { step: 0.01, placeholder: "0" }), savageItems()]),
    folded(t("Powers"), [count("power_points"), count("max_power_points", 0, 1000, { placeholder: t("derived") }), powerRows()]),
    folded(t("Other numbers"), [...defences(piece).folded, ...rareSavageFields(piece), !piece?.injuries.length && injuryRows()]),
  ],
  settle: (values, before) => (values.player && !before.player ? { ...values, wild_card: true } : values),
  toValues: (sheet) => ({
    ...sheet,
    skills: skillsAsRows(sheet),
    weapons: sheet.weapons.map(weaponAsRow),
    items: namedById(sheet.items),
    armor_min_strength: sheet.armor_min_strength?.join(", "),
  }),
  toSheet: (values, now) =>
    withGearIds({
      ...values,
      ...rowsAsSkills(values.skills),
      weapons: values.weapons.map(rowAsWeapon),
      modifiers: scoped(values.modifiers),
      armor_min_strength: split(values.armor_min_strength),
    }, now),
};

const special = {
  blank: { system: "special", attributes: {}, max_hp: 10, skills: [], weapons: [] },
  fields: (values, piece) => [
    flag("player"),
    count("max_hp", 1, 1e6, { required: true }),
    piece && count("hp", -1e6, 1e6, { required: true }),
    count("dr"),
    piece && count("xp", 0, 1e6),
    group("attributes", term("field", "attributes"), attributeOptions().map(([name, label]) => number(name, label, -100, 100, { placeholder: "0" }))),
    list("skills", t("Skills, with commas between")),
    list("talents", t("Talents, with commas between")),
    specialWeapons(values),
    specialItems(),
    folded(t("Other numbers"), [
      count("action_points", 1, 100, { placeholder: t("as usual") }),
      count("initiative_bonus", -100, 100),
      count("max_load", 0, 1e6, { step: "any" }),
      flag("survives_zero"),
      modifierRows(values),
    ]),
  ],
  toValues: (sheet) => ({ ...sheet, weapons: namedById(sheet.weapons), items: namedById(sheet.items) }),
  // A lower maximum takes the hit points down with it.
  toSheet: (values, now) => withGearIds({ ...values, hp: values.hp && Math.min(values.hp, values.max_hp), modifiers: scoped(values.modifiers) }, now),
};

const vehicle = {
  blank: { scale: "normal", skill: "driving", toughness: 10, top_speed: 80, weapons: [] },
  fields: (_, piece) => [
    scale(),
    select("skill", term("field", "skill"), worded("trait", ["driving", "boating", "piloting"])),
    number("toughness", term("field", "vehicle_toughness"), 0, 1000),
    count("armor"),
    count("handling", -100, 100),
    number("top_speed", `${term("field", "top_speed")} (km/h)`, 0, 1e6),
    count("cover", 0, 8),
    piece && count("wounds", 0, 20),
    flag("heavy_armor"),
    flag("enclosed"),
    piece && flag("wrecked"),
    savageWeapons({ mounted: true }),
    folded(t("Other numbers"), [
      number("speed", t("Speed now (km/h)"), 0, 1e6, { placeholder: t("top speed") }),
      count("safety_dice"),
      flag("too_fast_for_melee"),
      rows("critical_hits", term("field", "critical_hits"), [select("name", t("Critical hit"), worded("critical_hit", CRITICAL_HITS), { wide: true })], t("Critical hit"), { name: CRITICAL_HITS[0] }),
    ]),
  ],
  toValues: (piece) => ({ ...piece, weapons: piece.weapons.map(weaponAsRow), critical_hits: piece.critical_hits?.map((name) => ({ name })) }),
  toSheet: (values, now) => withGearIds({ ...values, weapons: values.weapons.map(rowAsWeapon), critical_hits: values.critical_hits?.map((one) => one.name) }, now),
};

export const SHEET_FORMS = { savage, special, vehicle };
