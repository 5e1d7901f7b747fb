// The GM gives a character a condition or a modifier.
import { rule } from "../core/commands.js";
import { html } from "../core/html.js";
import { signed, t } from "../core/language.js";
import { state } from "../core/store.js";
import { isSavage, nameOf } from "../core/table.js";
import { FormDialog, filled, folded, hint, number, onlyShown, select, text } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { conditionOptions, everyRoll, scopeName, scopesField, traitOptions } from "./scopes.js";
import { company } from "./target-fields.js";
import "../spanish/rulings.js";

/** @typedef {Record<string, any>} Values */

/** @type {Record<string, number>} */
const SECONDS = { minutes: 60, hours: 3600, days: 86_400 };
const COUNTED = ["turns", "rounds", ...Object.keys(SECONDS)];
const HARMFUL = ["burning", "poisoned"];

export const endings = () =>
  [
    ["end_of_this_turn", t("To the end of this turn")],
    ["start_of_next_turn", t("Until their next turn")],
    ["end_of_next_turn", t("To the end of their next turn")],
    ["end_of_encounter", t("The whole encounter")],
    isSavage() && ["next_joker", t("Until a Joker")],
  ].filter(Boolean);

/** In the special game only a burn or a poison counts turns. @param {Values} values */
const durations = ({ name }) =>
  [
    [null, t("As usual")],
    (isSavage() || HARMFUL.includes(name)) && ["turns", t("Turns")],
    ["rounds", t("Rounds")],
    ["minutes", t("Minutes")],
    ["hours", t("Hours")],
    ["days", t("Days")],
    ...endings(),
    ["open", t("Until it is removed")],
  ].filter(Boolean);

/** @type {(sheet: Values, values: Values) => unknown[]} */
function conditionFields(sheet, values) {
  /** @type {any[]} */
  const traits = [...traitOptions(sheet), ...(isSavage() ? [] : [["initiative", scopeName("initiative")]])];
  const sways = [
    ["disadvantage", t("Disadvantage")],
    ["advantage", t("Advantage")],
  ];
  const effect = [
    number("bonus", t("Bonus or penalty"), -100, 100),
    values.bonus && scopesField(sheet),
    list("traits", isSavage() ? t("Only for") : t("Gives advantage or disadvantage on"), { options: traits }),
    !isSavage() && values.traits?.length > 0 && select("gives", t("It gives"), [[null, t("As usual")], ...sways]),
    isSavage() && number("fatigue", t("Fatigue that lifts with it"), 1, 2),
    select("source", t("Caused by"), [[null, t("Nobody")], ...company(sheet)]),
  ];
  return [
    select("name", t("Condition"), [...conditionOptions(), [null, t("Another…")]], { wide: true }),
    !values.name && text("typed", t("Its name"), { required: true, wide: true }),
    !isSavage() &&
      HARMFUL.includes(values.name) &&
      number("value", t("Damage each turn"), 0, 1000, { wide: true, required: true }),
    values.name === "supported" && number("value", t("Amount"), -100, 100, { wide: true }),
    select("lasts", t("It lasts"), durations(values)),
    COUNTED.includes(values.lasts) && number("length", t("How many"), 1, 1000, { required: true }),
    ...(values.name ? [folded(t("What else it does"), effect)] : effect),
  ];
}

/** @param {Values} values */
function spanOf({ lasts, length }) {
  if (lasts in SECONDS) return { until: (state.table?.clock ?? 0) + length * SECONDS[lasts] };
  if (COUNTED.includes(lasts)) return { [lasts]: length };
  return lasts && { ends: lasts === "open" ? null : lasts };
}

/** @param {{ sheet: Values }} props */
export function AddCondition({ sheet }) {
  /** @param {Values} values */
  const give = (values) => {
    const { name, typed, lasts, length, bonus, applies_to, ...rest } = onlyShown(
      conditionFields(sheet, values),
      values,
    );
    const effects = bonus && [{ applies_to: applies_to?.length ? applies_to : [everyRoll()], value: bonus }];
    const condition = {
      ...filled({ ...rest, name: name ?? typed, effects: effects || null }),
      ...spanOf({ lasts, length }),
    };
    return rule("set_condition", { character: sheet.id, condition });
  };
  return html`<${FormDialog} title=${`${t("Add a condition")}: ${nameOf(sheet.id)}`} submit=${t("Apply")} onSubmit=${give}
    initial=${{ name: conditionOptions()[0][0] }} fields=${(/** @type {Values} */ values) => conditionFields(sheet, values)} />`;
}

/** @param {Values} modifier */
export const modifierText = ({ value, source, applies_to }) =>
  `${signed(value)} ${source} (${applies_to.map(scopeName).join(", ")})`;

/** @param {{ sheet: Values }} props */
export function AddModifier({ sheet }) {
  /** @param {Values} values */
  const fields = ({ applies_to }) => [
    text("source", t("Name"), {
      required: true,
      suggestions: sheet.modifiers.map((/** @type {Values} */ one) => one.source),
    }),
    number("value", t("Value (0 removes it)"), -100, 100, { required: true }),
    scopesField(sheet),
    !applies_to?.length && hint(t("With nothing picked, it bears on every trait roll or check until it is removed.")),
  ];
  return html`<${FormDialog} title=${`${t("Add a modifier")}: ${nameOf(sheet.id)}`} submit=${t("Apply")} fields=${fields}
    onSubmit=${(/** @type {Values} */ values) => rule("set_modifier", { character: sheet.id, ...values })} />`;
}
