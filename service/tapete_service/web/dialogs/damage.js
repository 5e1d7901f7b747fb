// Damage that no attack deals: a fall, a trap, a crash.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { everyone, groupIn, named, nameOf } from "../core/table.js";
import { check, FormDialog, number, select, text } from "../parts/form.js";
import { list, split } from "../parts/lists.js";
import { bumpField } from "./attack.js";
import { labelField, moreOptions } from "./fields.js";
import { enteredDice, requestOf } from "./overrides.js";
import { worded } from "./scopes.js";
import { harmField, poisonKinds, poisonModifier, poisonOf } from "./weapon-fields.js";
import "../spanish/rulings.js";

/** @typedef {Record<string, any>} Values */

/** @type {(piece: Values, values: Values) => unknown[]} */
function rareFields(piece, values) {
  if (piece.system === "special") return [];
  const places = worded("called_shot", ["head", "vitals", "arm", "leg", "eye"]);
  const ofACharacter = [
    select("location", t("Where it hits"), [[null, t("Anywhere")], ...places]),
    select("poison_kind", t("Poison"), [[null, t("None")], ...poisonKinds()]),
    values.poison_kind && poisonModifier(),
  ];
  const ofAVehicle = [
    check("collision", t("It is a collision"), { wide: true }),
    list("strikes", t("If it is wrecked, it runs into"), { options: named(everyone()) }),
  ];
  return [
    check("heavy", t("From a heavy weapon"), { wide: true }),
    ...(piece.system ? ofACharacter : ofAVehicle),
    groupIn(piece.id) && bumpField(),
  ];
}

/** @param {{ piece: Values }} props */
export function Damage({ piece }) {
  /** @param {Values} values */
  const fields = (values) => [
    text("damage", t("Damage"), { required: true, placeholder: t("8 or 2d6") }),
    piece.system === "special" ? check("ignores_dr", t("Ignores DR")) : number("ap", t("Armor piercing"), 0, 1000),
    piece.system === "savage" && harmField(),
    moreOptions([...rareFields(piece, values), labelField(), enteredDice("damage")]),
  ];
  /** @param {Values} values */
  const apply = ({ traits, poison_kind, poison_modifier, ...values }) => {
    const harm = { traits: traits && split(traits), poison: poisonOf({ poison_kind, poison_modifier }) };
    return send("POST", "/apply-damage", {
      [piece.system ? "target" : "vehicle"]: piece.id,
      ...requestOf({ ...values, ...harm }),
    });
  };
  return html`<${FormDialog} title=${`${t("Damage")}: ${nameOf(piece.id)}`} submit=${t("Apply")} fields=${fields} onSubmit=${apply} />`;
}
