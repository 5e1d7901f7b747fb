// Adding a power that an Arcane Background or New Powers leaves room for (P2).
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { castablesOf, summaryOf } from "../core/powers.js";
import { state } from "../core/store.js";
import { FormDialog, hint, select, text } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { RANKS } from "./advance.js";
import { byLabel } from "./fields.js";
import { reference } from "./scopes.js";

/** @typedef {Record<string, any>} Values */

/** @param {Values} sheet */
function learnable(sheet) {
  const ranks = new Map(reference().powers.map((one) => [one.name, one.needs.rank]));
  for (const { name, rank, based_on: base } of state.table.rules.custom_powers ?? [])
    ranks.set(name, rank ?? ranks.get(base ?? "") ?? "novice");
  const known = castablesOf(sheet).map((one) => one.power);
  const open = [...ranks].filter(
    ([name, rank]) => !known.includes(name) && RANKS.indexOf(rank) <= RANKS.indexOf(sheet.derived.rank),
  );
  return byLabel(open.map(([name]) => [name, term("power", name)]));
}

/** The sheet keeps it in the language of whoever learns it. @param {string} power */
const written = (power) =>
  (state.prefs.language === "es" && reference().powers.find((one) => one.name === power)?.spanish[0]) || power;

/** @param {{ sheet: Values }} props */
export function LearnPower({ sheet }) {
  const options = learnable(sheet);
  /** @param {Values} values */
  const fields = ({ power }) => [
    hint(t("Left to learn: {count}.", { count: sheet.derived.arcana.powers_to_learn })),
    select("power", t("Power"), options, { wide: true }),
    hint(summaryOf(power)),
    text("name", t("A name of your own for it"), {
      wide: true,
      maxLength: 100,
      placeholder: t("optional"),
      pattern: "[^\\(\\)\\[\\]]*",
    }),
    list("trappings", t("Trappings"), { placeholder: t("fire") }),
  ];
  /** @param {Values} values */
  const onSubmit = ({ power, name, trappings }) =>
    send("POST", "/actions", {
      action: "learn_power",
      character: sheet.id,
      power: name?.trim() ? `${name.trim()} (${written(power)})` : written(power),
      trappings,
    });
  return html`<${FormDialog} title=${term("action", "learn_power")} fields=${fields} initial=${{ power: options[0]?.[0] }} onSubmit=${onSubmit} />`;
}
