// The GM sets an extended action of the special game, or changes one (F12).
import { rule } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { freshId } from "../core/table.js";
import { check, FormDialog, number, select, text } from "../parts/form.js";
import { attributeOptions, moreOptions } from "./fields.js";
import "../spanish/rulings.js";

/** @typedef {Record<string, any>} Values */

const NEW = { id: null, counts: "successes", attribute: "intelligence", goal: 3, action_points: 1 };

export function ExtendedAction() {
  const tasks = state.table?.tasks ?? [];
  const skills = Object.values(state.table?.characters ?? {}).flatMap((sheet) =>
    "talents" in sheet ? sheet.skills : [],
  );
  /** @param {Values} values */
  const fields = ({ id, counts }) => [
    tasks.length > 0 &&
      select("id", t("Which one"), [[null, t("A new one")], ...tasks.map((one) => [one.id, one.name ?? one.id])], {
        wide: true,
      }),
    text("name", t("Name"), { required: !id, wide: true }),
    number("goal", counts === "actions" ? t("Actions needed") : t("Successes needed"), 1, 1000, {
      required: true,
      key: id,
    }),
    counts === "successes" && select("attribute", t("Attribute"), [[null, t("Any that fits")], ...attributeOptions()]),
    counts === "successes" && text("skill", t("Skill"), { suggestions: [...new Set(skills)], wide: true }),
    check("hidden_goal", t("Players do not see the goal"), { wide: true }),
    moreOptions([
      select("counts", t("What counts"), [
        ["successes", t("Successes")],
        ["actions", t("Actions, with no roll")],
      ]),
      number("action_points", t("AP that it costs"), 0, 100, { required: true, key: id }),
      number("progress", t("Done so far"), 0, 1000, {
        placeholder: String(tasks.find((one) => one.id === id)?.progress ?? 0),
        key: id,
      }),
    ]),
  ];
  /** Its progress is left empty, since it may move while the form is open. @type {(values: Values, before: Values) => Values} */
  const settle = (values, before) =>
    values.id === before.id ? values : { ...(tasks.find((one) => one.id === values.id) ?? NEW), progress: null };
  /** @param {Values} values */
  const set = ({ id, name, skill, progress, done: _, ...terms }) =>
    rule("set_task", {
      ...terms,
      id:
        id ??
        freshId(
          name,
          tasks.map((one) => one.id),
        ),
      name: name || null,
      skill: skill || null,
      progress: progress ?? undefined,
    });
  return html`<${FormDialog} title=${t("Set an extended action")} fields=${fields} initial=${NEW} settle=${settle} onSubmit=${set} />`;
}
