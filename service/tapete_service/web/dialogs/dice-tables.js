// The GM's own dice tables: rolling them, and writing them a row to a line.
import { refusal } from "../core/api.js";
import { rule, send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog, state, update } from "../core/store.js";
import { everyone, isGm, named, runs } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, FormDialog, hint, longText, number, onlyShown, select, text } from "../parts/form.js";
import { Secret } from "../parts/secrets.js";
import { whisperedTo } from "./character-roll.js";
import { moreOptions } from "./fields.js";
import { namedModifiers, overrideFields, requestOf } from "./overrides.js";
import "../spanish/scenes.js";

/** @typedef {(typeof state.table.dice_tables)[number]} DiceTable */
/** @typedef {DiceTable["rows"][number]} Row */

// As in `2-4: Frost -> Daemons`. A number needs its colon, so that `3 orks` is all text.
const LINE = /^(?:(?:(?<start>-?\d+)\s*[-–]\s*|≤\s*)?(?<end>-?\d+)\s*:\s*)?(?<words>.+?)(?:\s*->\s*(?<next>.+))?$/;
const RANGE_WITH_NO_COLON = /^\d+\s*[-–]\s*\d+\s+[^\s:]/;

/** A row keeps only its end, so each also says where it was typed to start. @param {string} lines */
function rowsIn(lines) {
  const found = lines
    .split("\n")
    .map((line) => LINE.exec(line.trim())?.groups)
    .filter((groups) => groups !== undefined);
  const total = (/** @type {string} */ digits) => (digits === "00" ? 100 : Number(digits));
  return found.map(({ start, end, words, next }) => ({
    start: start ? total(start) : null,
    row: { up_to: end ? total(end) : null, text: words, next_table: next },
  }));
}

/** Why the rows would not be saved as they were typed, if they would not. @param {ReturnType<typeof rowsIn>} typed */
function misreading(typed) {
  if (typed.every(({ row }) => row.up_to === null) && RANGE_WITH_NO_COLON.test(typed[0]?.row.text ?? "")) {
    return t("Put a colon after each line's totals, as in “1-3: Nothing”.");
  }
  let reached = 0;
  for (const [place, { start, row }] of typed.entries()) {
    if (place && start !== null && start !== reached + 1) {
      return t("The line “{line}” has to start at {total}, after the one before it.", {
        line: row.text,
        total: reached + 1,
      });
    }
    reached = row.up_to ?? reached + 1;
  }
  return null;
}

/** The first row takes every total up to its own. @param {Row[]} rows */
function linesOf(rows) {
  return rows.map((row, place) => {
    const from = place ? Number(rows[place - 1].up_to) + 1 : 1;
    const totals = from === row.up_to ? from : place ? `${from}-${row.up_to}` : `≤${row.up_to}`;
    return `${totals}: ${row.text.replaceAll("\n", " ")}${row.next_table ? ` -> ${row.next_table}` : ""}`;
  });
}

/** @param {{ table?: DiceTable }} props */
function WriteTable({ table }) {
  const fields = [
    text("name", t("Name"), { required: true, readOnly: Boolean(table) }),
    text("formula", t("Dice"), { placeholder: t("one side a line") }),
    longText("lines", t("Results, one to a line"), { required: true, rows: 8 }),
    hint(t("Start a line with its totals, as in “2-4: Frost”. End it with “-> Name” to roll another table next.")),
    check("open", t("Players may read it and roll it"), { wide: true }),
  ];
  const initial = table && { ...table, lines: linesOf(table.rows).join("\n"), open: !table.secret };
  const onSubmit = (/** @type {Record<string, any>} */ { name, formula, lines, open }) => {
    const typed = rowsIn(lines);
    const wrong = misreading(typed);
    if (wrong) return update({ problem: refusal(wrong) });
    return rule("set_dice_table", { name, formula: formula || null, rows: typed.map(({ row }) => row), secret: !open });
  };
  return html`<${FormDialog} title=${t("Dice table")} submit=${t("Save")} fields=${fields} initial=${initial} onSubmit=${onSubmit} />`;
}

/** @param {{ table: DiceTable }} props */
function RollTable({ table }) {
  const audiences = [
    ["all", t("Everybody")],
    ["whisper", t("The GM and the player")],
    ["gm", t("Only the GM")],
  ];
  const fields = (/** @type {Record<string, any>} */ values) => [
    select("character", t("For whom"), [[null, "—"], ...named(everyone().filter(runs))]),
    number("modifier", t("Modifier"), -100, 100, { placeholder: "0" }),
    select("visibility", t("Who sees it"), audiences, { wide: true }),
    whisperedTo(values),
    moreOptions([namedModifiers(), ...overrideFields("table")]),
  ];
  const onSubmit = (/** @type {object} */ values) =>
    send("POST", "/roll", { ...requestOf(onlyShown(fields(values), values)), dice_table: table.name });
  return html`<${FormDialog} title=${table.name} submit=${t("Roll")} fields=${fields} initial=${{ visibility: "all" }} onSubmit=${onSubmit} />`;
}

/** @param {{ table: DiceTable }} props */
function Listed({ table }) {
  /** @type {(label: string, onClick: () => unknown) => unknown} */
  const small = (label, onClick) => html`<${Button} kind="small" onClick=${onClick}>${label}<//>`;
  return html`
    <div class="dice-table" role="group" aria-label=${table.name}>
      <details>
        <summary>${table.name} <small>${table.formula}</small> ${table.secret && html`<${Secret} />`}</summary>
        <ul>${linesOf(table.rows).map((line) => html`<li>${line}</li>`)}</ul>
        <div class="buttons">
          ${small(t("Roll with options"), () => openDialog(RollTable, { table }))}
          ${isGm() && small(t("Edit"), () => openDialog(WriteTable, { table }))}
          ${isGm() && small(t("Remove"), () => rule("remove_dice_table", { name: table.name }))}
        </div>
      </details>
      ${small(t("Roll"), () => send("POST", "/roll", { dice_table: table.name }))}
    </div>`;
}

export function DiceTables() {
  const tables = state.table.dice_tables;
  return html`
    <${Dialog} title=${t("Dice tables")}>
      ${tables.map((table) => html`<${Listed} key=${table.name} table=${table} />`)}
      ${!tables.length && html`<p class="hint">${t("Write your own, for encounters, loot or weather. Each roll goes in the log.")}</p>`}
      ${isGm() && html`<div class="buttons"><${Button} onClick=${() => openDialog(WriteTable)}>${t("Write a table")}<//></div>`}
    <//>`;
}
