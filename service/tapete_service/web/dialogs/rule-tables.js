// The three tables that the savage rules roll on by themselves.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { FormDialog, hint, number, rows, select, text } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { reference, worded } from "./scopes.js";
import "../spanish/rulings.js";

/** @typedef {Record<string, any>} Values */

/** By setting, the kind of word that its results are. @type {Record<string, string>} */
const KINDS = { injury_table: "injury", out_of_control_table: "out_of_control", critical_hit_table: "critical_hit" };

/** `edited` has the other tables that were opened in this form. @type {(setting: string, edited?: Values) => Values} */
function valuesOf(setting, edited = {}) {
  /** @type {Values} */
  const rules = state.table?.rules ?? {};
  return { setting, edited, ...(edited[setting] ?? rules[setting]) };
}

/** By setting, every table that was opened, as it now stands. @param {Values} values */
const tablesIn = ({ setting, edited, ...table }) => ({ ...edited, [setting]: table });

export function RuleTables() {
  /** @param {Values} values */
  const fields = ({ setting }) => {
    const known = new Set(reference().dice_tables[setting].rows.flatMap((row) => row.results));
    const row = [
      { ...number("up_to", t("Up to"), 0, 1000, { required: true }), key: setting },
      list("results", t("Result, or several for another die to pick from"), {
        options: worded(KINDS[setting], [...known]),
        repeats: true,
      }),
    ];
    return [
      select(
        "setting",
        t("Table"),
        Object.keys(KINDS).map((name) => [name, term("setting", name)]),
      ),
      text("formula", t("Dice"), { required: true }),
      hint(t("Each row starts where the one before it ends.")),
      rows("rows", t("Rows"), row, t("Row"), {}),
    ];
  };
  return html`<${FormDialog} title=${t("Injury and vehicle tables")} submit=${t("Save")} fields=${fields} initial=${valuesOf("injury_table")}
    settle=${(/** @type {Values} */ values, /** @type {Values} */ before) => (values.setting === before.setting ? values : valuesOf(values.setting, tablesIn(before)))}
    onSubmit=${(/** @type {Values} */ values) => send("PATCH", "", { rules: tablesIn(values) })} />`;
}
