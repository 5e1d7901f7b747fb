// What any command may carry besides its own fields: dice and cards from elsewhere, a label, and the GM's say-so.
import { refusal } from "../core/api.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { everyone, isGm, isSavage, named } from "../core/table.js";
import { check, filled, number, rows, select, text } from "../parts/form.js";
import { labelField } from "./fields.js";
import "../spanish/options.js";
import "../spanish/scenes.js";

/** @typedef {Record<string, any>} Values */

export const OVERRIDES = ["label", "force", "entered", "next_cards"];

/** @type {() => [string, string][]} */
const savageRoles = () => [
  ["trait", t("Trait die")],
  ["wild", t("Wild Die")],
  ["damage", t("Damage")],
  ["bonus", t("Damage for a raise")],
  ["opposed", t("Opponent’s die")],
  ["opposed_wild", t("Opponent’s Wild Die")],
  ["soak", t("Soak")],
  ["soak_wild", t("Soak, Wild Die")],
  ["vigor", t("Vigor roll")],
  ["vigor_wild", t("Vigor roll, Wild Die")],
  ["recover", t("Recovery")],
  ["recover_wild", t("Recovery, Wild Die")],
  ["resist", t("Resisting")],
  ["resist_wild", t("Resisting, Wild Die")],
  ["confirm", t("Confirming a critical failure")],
  ["injury", t("Injury")],
  ["fear", t("Fear table")],
  ["running", t("Running die")],
  ["duration", t("Duration")],
  ["deviation", t("Deviation")],
  ["control", t("Keeping control")],
  ["control_wild", t("Keeping control, Wild Die")],
  ["out_of_control", t("Out of control")],
  ["critical", t("Critical hit")],
  ["mishap", t("Mishap")],
  ["return_damage", t("Damage to the rammer")],
];

/** @type {() => [string, string][]} */
const specialRoles = () => [
  ["check", t("Check")],
  ["damage", t("Damage")],
  ["bonus", t("Damage for a critical")],
  ["save", t("Skill against a fumble")],
  ["initiative", t("Initiative")],
  ["duration", t("Duration")],
];

export const mayEnter = () => isGm() || Boolean(state.table?.settings.players_enter_faces);

/** @param {string} [role] What the first dice are for. */
export function enteredDice(role = isSavage() ? "trait" : "check") {
  const roles = [
    ...(isSavage() ? savageRoles() : specialRoles()),
    ["notation", t("Other dice")],
    ["table", t("Dice table")],
    ["pick", t("Random pick")],
  ];
  const fields = [
    select("role", t("Rolled for"), roles),
    text("faces", t("Faces, aces too"), { required: true, placeholder: "6 2", pattern: "[\\s,+]*(\\d+[\\s,+]*)+" }),
  ];
  return mayEnter() && rows("entered", t("Dice rolled elsewhere"), fields, t("Dice"), { role });
}

export const enteredCards = (name = "next_cards", label = t("Cards drawn elsewhere")) =>
  isSavage() && mayEnter() && text(name, label, { wide: true, maxLength: 1000, placeholder: "K♠ 9H 10D Joker" });

/** @type {Record<string, string>} */
const SUITS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

/** @param {string | null | undefined} written */
export const cardsOf = (written) =>
  written
    ?.replaceAll("\uFE0F", "")
    .match(/[^\s,]+/g)
    ?.map((word) => {
      const card = word.toUpperCase().replace(/[♣♦♥♠]/, (suit) => SUITS[suit]);
      if (/^(JOKER|(10|[2-9JQKA])[CDHS])$/.test(card)) return card;
      throw refusal(
        t("{word} is not a card. Write its rank, and then C for clubs, D for diamonds, H for hearts or S for spades.", {
          word,
        }),
      );
    });

/** @param {string} [role] */
export const overrideFields = (role) => [
  labelField(),
  enteredDice(role),
  isGm() && check("force", t("Even if the rules refuse it"), { wide: true }),
];

/** @type {(values: Values) => Values} */
export function overridesOf({ label, force, entered = [], next_cards }) {
  /** @type {Record<string, number[]>} */
  const faces = {};
  for (const row of entered)
    faces[row.role] = [...(faces[row.role] ?? []), ...(row.faces?.match(/\d+/g) ?? []).map(Number)];
  return filled({ label, force, faces: entered.length > 0 && faces, next_cards: cardsOf(next_cards) });
}

/** A form's values as a request, without what was left empty. @type {(values: Values) => Values} */
export function requestOf(values) {
  const own = Object.entries(values).filter(([name]) => !OVERRIDES.includes(name));
  return { ...filled(Object.fromEntries(own)), ...overridesOf(values) };
}

export const namedModifiers = () =>
  rows(
    "modifiers",
    t("Modifiers with a name"),
    [text("source", t("Name"), { required: true }), number("value", t("Amount"), -100, 100, { required: true })],
    t("Modifier"),
    {},
  );

export const actionPointsField = () =>
  number("action_points", t("AP that it costs"), 0, 100, { placeholder: t("as usual") });

/** What any check of the special game may say, an attack's too. @param {Values} sheet */
export const rareCheckFields = (sheet) => [
  actionPointsField(),
  select("ally", t("A critical inspires"), [[null, t("Ask me")], ...named(everyone().filter((id) => id !== sheet.id))]),
  isGm() && check("granted", t("Succeeds with no roll"), { wide: true }),
];
