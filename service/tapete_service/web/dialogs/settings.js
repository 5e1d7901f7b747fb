// Rules and standing orders. Their forms are built from what the server says that it takes.
import { path } from "../core/api.js";
import { send } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { isSavage, ruleset } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { changedFrom, check, drawn, Fields, heading, number, rows, select, text } from "../parts/form.js";
import { bandOptions, moreOptions } from "./fields.js";
import { conditionOptions } from "./scopes.js";
import "../spanish/rulings.js";

const HOUR = 3600;
// What a table chose to play with, which no preset takes away.
const OUTLAST_PRESETS = ["all_edges", "custom_edges", "custom_conditions", "custom_tags", "custom_powers", "backlash_counter", "backlash_table"];

function traitOptions(current) {
  const names = new Set([...ruleset().attributes, ...ruleset().skills].map((one) => one.name)).add(current);
  return [...names].map((name) => [name, term("trait", name)]);
}

/** One number for each band, nearest first. */
function ByBand({ field: { label, least, most }, value, set }) {
  const fields = bandOptions().slice(0, value.length).map(([, band], place) => number(String(place), band, least, most, { required: true }));
  return html`<fieldset class="wide"><legend>${label}</legend>
    <${Fields} fields=${fields} values=${{ ...value }} onChange=${(changed) => set(Object.values(changed))} /></fieldset>`;
}

/** The condition of a cost is shown by its name, and is kept whole until another is picked. */
function CostCondition({ value, set }) {
  const fields = [select("name", t("Condition"), [[null, t("None")], ...conditionOptions()], { wide: true })];
  return html`<div class="wide"><${Fields} fields=${fields} values=${value ?? {}} onChange=${({ name }) => set(name && { name })} /></div>`;
}

export const rareCostFields = () => [
  drawn("condition", CostCondition),
  check("drops_weapon", t("Drops the weapon"), { wide: true }),
  check("worse", t("Only for a miss that a skill rescues"), { wide: true }),
];

function fieldFor(kind, { name, json_schema: schema }) {
  const label = term(kind, name) + (name.endsWith("_seconds") ? " (s)" : "");
  const shapes = schema.anyOf ?? [schema];
  const choices = shapes.flatMap((shape) => shape.enum ?? shape.const ?? []);
  const nullable = shapes.some((shape) => shape.type === "null");
  const { type, minimum, maximum } = shapes[0];
  if (choices.length) return select(name, label, choices.map((one) => [one, term("value", one)]), { wide: true });
  if (type === "boolean" && nullable) return select(name, label, [[null, t("Automatic")], ...[true, false].map((one) => [one, term("value", one)])], { wide: true });
  if (type === "boolean") return check(name, label, { wide: true });
  if (type === "integer") return number(name, label, minimum, maximum, { required: !nullable });
  if (name.endsWith("_trait")) return select(name, label, traitOptions(state.table.rules[name]), { wide: true });
  if (shapes[0].items?.type === "integer") return drawn(name, ByBand, { label, least: shapes[0].items.minimum, most: shapes[0].items.maximum });
  if (name === "cost_menu") {
    const cost = [text("name", t("Cost"), { required: true, wide: true }), number("damage", t("Damage"), 0, 1000), number("ammo", t("Ammunition"), 0, 1000), check("on_ally", t("It falls on an ally"), { wide: true }), moreOptions(rareCostFields())];
    return rows(name, label, cost, t("Cost"), { damage: 0, ammo: 0 });
  }
  return [type].flat().includes("string") && text(name, label, { required: !nullable, wide: nullable });
}

/** A button for each preset, which fills in the fields below it. */
function Presets({ settings, values, onChange }) {
  const governed = settings.filter((one) => !OUTLAST_PRESETS.includes(one.name));
  const valuesOf = (preset) => Object.fromEntries(governed.map((one) => [one.name, one.presets[preset]]));
  const presets = Object.keys(governed[0].presets);
  return presets.length > 1 && html`
    <div class="tabs" role="group" aria-label=${t("Presets")}>
      ${presets.map((preset) => html`
        <button type="button" aria-pressed=${!Object.keys(changedFrom(values, valuesOf(preset))).length}
          onClick=${() => onChange({ ...values, ...valuesOf(preset) }, preset)}>
          ${preset === "default" ? t("Default") : term("value", preset)}
        </button>`)}
    </div>
  `;
}

function useSettings(kind, settings, current, withPresets = true) {
  const [initial] = useState(current);
  const [values, setValues] = useState(initial);
  const [presetsTaken, setPresetsTaken] = useState(0);
  const take = (filledIn) => {
    setValues(filledIn);
    setPresetsTaken(presetsTaken + 1);
  };
  const view = html`
    ${withPresets && html`<${Presets} settings=${settings} values=${values} onChange=${take} />`}
    <${Fields} key=${presetsTaken} fields=${settings.map((one) => fieldFor(kind, one))} values=${values} onChange=${setValues} />
  `;
  const changes = Object.entries(changedFrom(initial, values)).map(([name, value]) => [name, value === "" ? null : value]);
  return [Object.fromEntries(changes), view];
}

const save = () => html`<${Button} type="submit" kind="primary">${t("Save")}<//>`;

export function Orders({ sheet }) {
  const orders = ruleset().orders.filter((one) => one.name !== "use_gm_bennies" || !sheet.player);
  const [changes, view] = useSettings("order", orders, sheet.orders);
  return html`
    <${Dialog} title=${t("Standing orders")} footer=${save()} onSubmit=${() => send("PATCH", path`/characters/${sheet.id}`, { orders: changes })}>
      <p class="hint">${t("The referee follows these instead of waiting for you.")}</p>
      ${view}
    <//>
  `;
}

export function Rules() {
  const [initial] = useState({ name: state.table.name, ...state.table.settings });
  const [values, setValues] = useState(initial);
  const [rules, view] = useSettings("setting", ruleset().rules, state.table.rules, isSavage());
  const spans = [...new Set([HOUR / 12, HOUR, 12 * HOUR, 24 * HOUR, 48 * HOUR, 168 * HOUR, initial.deadline_seconds ?? HOUR])];
  const span = (seconds) => (seconds < HOUR ? `${+(seconds / 60).toFixed(1)} min` : `${+(seconds / HOUR).toFixed(1)} h`);
  const fields = [
    text("name", t("Name"), { required: true }),
    select("deadline_seconds", t("Deadline"), [[null, t("None")], ...spans.map((one) => [one, span(one)])]),
    check("deadlines_paused", term("setting", "deadlines_paused"), { wide: true }),
    check("players_enter_faces", term("setting", "players_enter_faces"), { wide: true }),
    heading(t("Rules of the game")),
  ];
  const submit = () => {
    const { name, ...settings } = changedFrom(initial, values);
    return send("PATCH", "", { name, settings, rules });
  };
  return html`
    <${Dialog} title=${t("Rules")} footer=${save()} onSubmit=${submit}>
      <${Fields} fields=${fields} values=${values} onChange=${setValues} />
      ${view}
    <//>
  `;
}
