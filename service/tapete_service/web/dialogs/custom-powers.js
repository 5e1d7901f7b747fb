// A table's own powers, and what Backlash sets off.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { TEMPLATES } from "../core/power-modifiers.js";
import { summaryOf } from "../core/powers.js";
import { openDialog, state } from "../core/store.js";
import { Button, Dialog } from "../parts/controls.js";
import { FormDialog, folded, hint, longText, number, rows, select, text } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { RANKS, rankName } from "./advance.js";
import { asEffect, asRow, effectRows } from "./custom.js";
import { byLabel } from "./fields.js";
import { conditionOptions, reference, traitOptions, worded } from "./scopes.js";

/** @typedef {Record<string, any>} Values */

const MINUTE = 60;

/** @type {() => Values[]} */
const defined = () => [...(state.table.rules.custom_powers ?? [])];

/** @type {(powers: Values[]) => Promise<unknown>} */
const save = (powers) => send("PATCH", "", { rules: { custom_powers: powers } });

/** @param {Values} values */
function fields({ based_on: base }) {
  const unchanged = base ? t("As in that power") : t("None");
  /** @type {(name: string, label: string, options: unknown[], usual?: string) => object} */
  const pick = (name, label, options, usual = unchanged) =>
    select(name, label, [[null, base ? unchanged : usual], ...options]);
  /** @type {(name: string, label: string, most: number, usual?: string) => object} */
  const count = (name, label, most, usual = unchanged) =>
    number(name, label, 0, most, { placeholder: base ? unchanged : usual });
  const bySmarts = [1, 2, 3, 5].map((times) => [times, `${term("trait", "smarts")} ×${times}`]);
  const ranges = [
    ["self", t("On the caster")],
    ["touch", t("By touch")],
    ["cone", term("power_modifier", "cone")],
    ...bySmarts,
  ];
  const builtIn = byLabel(
    worded(
      "power",
      reference().powers.map((one) => one.name),
    ),
  );
  const priced = [
    text("name", t("Name"), { required: true, suggestions: ["strong", "damage", ...TEMPLATES] }),
    number("cost", t("Cost in points"), 0, 100, { required: true }),
  ];
  return [
    text("name", t("Name"), { required: true, wide: true }),
    select("based_on", t("Works as"), [[null, t("A new power")], ...builtIn], { wide: true }),
    hint(
      base
        ? summaryOf(base)
        : t("With no damage, effects or conditions, it is rolled and paid for, and the GM tells the rest."),
    ),
    count("cost", t("Cost in points"), 100, "1"),
    text("damage", t("Damage"), { placeholder: unchanged }),
    list("trappings", t("Trappings"), { placeholder: t("fire") }),
    folded(t("Range and duration"), [
      pick("range", t("Range"), ranges, bySmarts[0][1].toString()),
      pick("template", t("Template"), worded("power_modifier", TEMPLATES)),
      count("rounds", t("Lasts, in rounds"), 1000),
      count("minutes", t("Lasts, in minutes"), 1_000_000),
      count("cost_per_extra_target", t("Points for each further target"), 100),
    ]),
    folded(t("Resisting"), [
      pick(
        "hostile",
        t("It is cast on foes"),
        [true, false].map((one) => [one, term("value", one)]),
        t("Automatic"),
      ),
      pick("opposed_by", t("Opposed by"), traitOptions()),
      pick("resisted_by", t("Resisted with a roll of"), traitOptions()),
      pick("shaken_off_by", t("Shaken off with a roll of"), traitOptions()),
    ]),
    folded(t("Effects and conditions"), [
      effectRows("effects", t("What it does"), "custom_conditions"),
      effectRows("raise_effects", t("With a raise, instead"), "custom_conditions"),
      list("conditions", t("Conditions that it gives"), { options: conditionOptions() }),
      list("raise_conditions", t("Conditions with a raise, instead"), { options: conditionOptions() }),
    ]),
    folded(t("More"), [
      text("spanish", t("Spanish name")),
      pick(
        "rank",
        t("Least rank"),
        RANKS.map((rank) => [rank, rankName(rank)]),
        rankName("novice"),
      ),
      rows("power_modifiers", t("Power modifiers"), priced, t("Modifier"), { cost: 1 }),
      longText("summary", t("Description")),
    ]),
  ];
}

/** @param {Values} [entry] */
function edit(entry) {
  const initial = {
    ...entry,
    ...Object.fromEntries(["trappings", "conditions", "raise_conditions"].map((name) => [name, entry?.[name] ?? []])),
    effects: (entry?.effects ?? []).map(asRow),
    raise_effects: (entry?.raise_effects ?? []).map(asRow),
    power_modifiers: Object.entries(entry?.power_modifiers ?? {}).map(([name, cost]) => ({ name, cost })),
    minutes: entry?.seconds && Math.ceil(entry.seconds / MINUTE),
  };
  /** @param {Values} values */
  const onSubmit = ({ minutes, power_modifiers: modifiers, ...rest }) => {
    const all = {
      ...rest,
      seconds: minutes === initial.minutes ? rest.seconds : minutes && minutes * MINUTE,
      effects: rest.effects.map(asEffect),
      raise_effects: rest.raise_effects.map(asEffect),
      power_modifiers: modifiers.length
        ? Object.fromEntries(modifiers.map((/** @type {Values} */ one) => [one.name, one.cost]))
        : null,
    };
    // An empty list would take away what the base has, so it is sent only where it was empty already.
    const said = Object.entries(all).filter(
      ([name, one]) => one != null && (one.length !== 0 || entry?.[name]?.length === 0),
    );
    const written = Object.fromEntries(said);
    return save(entry ? defined().map((one) => (one.name === entry.name ? written : one)) : [...defined(), written]);
  };
  openDialog(FormDialog, { title: term("setting", "custom_powers"), submit: t("Save"), fields, initial, onSubmit });
}

function editBacklash() {
  const { rules, counters, dice_tables: tables } = state.table;
  openDialog(FormDialog, {
    title: t("Backlash"),
    submit: t("Save"),
    initial: { counter: rules.backlash_counter, table: rules.backlash_table },
    fields: [
      text("counter", term("setting", "backlash_counter"), {
        wide: true,
        suggestions: Object.keys(counters),
        placeholder: t("None"),
      }),
      select(
        "table",
        term("setting", "backlash_table"),
        [[null, t("None")], ...tables.map(({ name }) => [name, name])],
        { wide: true },
      ),
      hint(!tables.length && t("Write one first, under Dice tables.")),
    ],
    onSubmit: (/** @type {Values} */ { counter, table }) =>
      send("PATCH", "", { rules: { backlash_counter: counter?.trim() || null, backlash_table: table ?? null } }),
  });
}

export function CustomPowers() {
  const { backlash_counter: counter, backlash_table: table } = state.table.rules;
  /** @param {Values} entry */
  const line = (entry) => html`
    <div class="buttons">
      <${Button} cost=${entry.based_on && term("power", entry.based_on)} onClick=${() => edit(entry)}>${entry.name}<//>
      <button type="button" class="icon" aria-label=${t("Remove {name}", { name: entry.name })}
        onClick=${() => save(defined().filter((one) => one.name !== entry.name))}>×</button>
    </div>`;
  return html`
    <${Dialog} title=${t("House powers and Backlash")}>
      <p class="hint">${t("Rename a power, change it or define a new one, and then write its name on any sheet.")}</p>
      ${defined().map(line)}
      <div class="buttons">
        <${Button} kind="small" onClick=${() => edit()}>+ ${t("Power")}<//>
        <${Button} kind="small" cost=${[counter, table].filter(Boolean).join(" · ")} onClick=${editBacklash}>${t("Backlash")}<//>
      </div>
    <//>
  `;
}
