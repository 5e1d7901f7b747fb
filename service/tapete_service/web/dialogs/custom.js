// A table's own Edges, conditions and weapon tags.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { isSavage } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, FormDialog, filled, folded, longText, number, rows, select, several, text } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { RANKS, rankName } from "./advance.js";
import { endings } from "./conditions.js";
import { DICE } from "./fields.js";
import { conditionOptions, reference, traitOptions } from "./scopes.js";
import "../spanish/custom.js";

/** @typedef {"custom_edges" | "custom_conditions" | "custom_tags"} Kind */
/** @typedef {Record<string, any>} Values */

const MINUTE = 60;
const DAMAGE_DICE = [4, 6, 8, 10, 12];
const OF_A_SPECIAL_WEAPON = ["checks", "attack", "damage"];

/** @type {(kind: Kind) => Values[]} */
const defined = (kind) => [...(state.table?.rules[kind] ?? [])];

/** @type {(kind: string, names: readonly string[]) => [string, string][]} */
const worded = (kind, names) =>
  names.filter((name) => `${kind}.${name}` in state.terms).map((name) => [name, term(kind, name)]);

/** @type {(options: [any, string][], value: unknown) => [any, string][]} */
const including = (options, value) =>
  options.some(([one]) => one === value) ? options : [...options, [value, String(value)]];

/** The form shows an effect's first scope, one fact and one kind of foe. Whatever else it has is kept. @param {Values} effect */
export function asRow(effect) {
  /** @type {string[]} */
  const when = effect.when ?? [];
  const foe = when.find((fact) => fact.startsWith("foe:"));
  const [fact = null, ...otherFacts] = when.filter((one) => one !== foe);
  return { ...effect, scope: effect.applies_to[0], fact, foe: foe?.slice("foe:".length), otherFacts };
}

/** @param {Values} row */
export function asEffect({ scope, fact, foe, otherFacts = [], applies_to: before = [], ...rest }) {
  const when = [fact, foe?.trim() && `foe:${foe}`, ...otherFacts].filter(Boolean);
  return { ...rest, value: rest.does === "reroll" ? 1 : rest.value, applies_to: [scope, ...before.slice(1)], when };
}

/** An effect that has just become a damage die needs a die, and damage to add it to. @param {Values} row */
function settled(row) {
  if (row.does !== "die") return row;
  return {
    ...row,
    value: DAMAGE_DICE.includes(row.value) ? row.value : 6,
    scope: row.scope.includes("damage") ? row.scope : "damage",
  };
}

/** @param {Kind} kind @param {Values} row @param {string[]} ownSkills */
function effectFields(kind, row, ownSkills) {
  const { attributes, skills, vocabulary } = reference();
  const traits = [...attributes, ...(isSavage() ? skills : [])].map(
    (one) => /** @type {[string, string]} */ ([one.name, term("trait", one.name)]),
  );
  const own = isSavage() || kind !== "custom_tags" ? vocabulary.scopes : OF_A_SPECIAL_WEAPON;
  // Only an Edge can be ticked on a roll.
  const facts = vocabulary.facts.filter((fact) => fact !== "said" || kind === "custom_edges");
  const dice = DAMAGE_DICE.map((sides) => [sides, `d${sides}`]);
  const scopes = [...worded("scope", own), ...traits.filter(([name]) => !(`scope.${name}` in state.terms))];
  /** @type {[string, string][]} */
  const kinds = [
    ["add", t("Bonus or penalty")],
    ["step", t("Die steps")],
    ["cancel", t("Cancels penalties")],
    ["reroll", t("Free reroll")],
    ["die", t("Extra damage die")],
  ];
  return [
    isSavage() && select("does", t("Effect"), including(kinds, row.does), { wide: true }),
    row.does === "die" && select("value", t("Die"), dice),
    !["reroll", "die"].includes(row.does) && number("value", t("Amount"), -100, 100, { required: true }),
    select(
      "scope",
      t("Bears on"),
      including([...scopes, ...ownSkills.map((name) => /** @type {[string, string]} */ ([name, name]))], row.scope),
      { wide: true },
    ),
    isSavage() &&
      select("fact", t("When"), including([[null, t("Always")], ...worded("fact", facts)], row.fact), { wide: true }),
    isSavage() && text("foe", t("Only against a foe who has"), { placeholder: t("Undead"), wide: true }),
    row.does === "cancel" &&
      list("penalties", t("Which penalties"), {
        options: vocabulary.penalties.map((name) => [name, term("modifier", name)]),
      }),
    folded(t("More options"), [
      isSavage() && text("group", t("Does not add to others of"), { wide: true }),
      kind === "custom_edges" && check("for_followers", t("For their followers instead"), { wide: true }),
    ]),
  ];
}

/** @param {string} name @param {string} label @param {Kind} kind @param {string[]} [ownSkills] */
export function effectRows(name, label, kind, ownSkills = []) {
  const blank = {
    does: "add",
    value: 1,
    scope: kind === "custom_tags" ? "damage" : isSavage() ? "traits" : "checks",
    fact: null,
  };
  const fields = (/** @type {Values} */ row) => effectFields(kind, row, ownSkills);
  return rows(name, label, fields, t("Effect"), blank, (all) => all.map(settled));
}

/** @param {Kind} kind */
function fieldsOf(kind) {
  const { edges, vocabulary } = reference();
  const known = html`<datalist id="built-in-edges">${edges.map((one) => html`<option value=${term("edge", one.name)} />`)}</datalist>`;
  const kinds = [
    ["edge", t("Edge")],
    ["hindrance", t("Hindrance")],
    ["ability", t("Ability")],
  ];
  const included = [text("name", t("Edge or ability"), { required: true, wide: true, list: "built-in-edges" })];
  const needed = [select("trait", t("Trait"), traitOptions()), select("die", t("Die"), DICE)];
  const lasts = [
    number("rounds", t("Lasts, in rounds"), 1, 1000),
    number("minutes", t("Lasts, in minutes"), 1, 1_000_000),
    isSavage() && number("turns", t("Lasts, in turns"), 1, 1000),
    select("ends", t("It lasts"), [[null, t("As usual")], ...endings()]),
    isSavage() && several("bars", t("Its bearer cannot"), worded("bar", vocabulary.bars)),
  ];
  /** @param {Values} values */
  const fields = (values) => [
    text("name", t("Name"), { required: true, wide: true }),
    effectRows("effects", t("What it does"), kind, values.own_skills),
    kind === "custom_edges" && rows("includes", t("Comes with"), included, t("Edge or ability"), {}),
    ...(kind === "custom_conditions" ? lasts : []),
    folded(t("More"), [
      text("spanish", t("Spanish name")),
      kind === "custom_edges" && select("kind", t("Kind"), kinds),
      kind === "custom_edges" &&
        select(
          "rank",
          t("Least rank"),
          RANKS.map((rank) => [rank, rankName(rank)]),
        ),
      kind === "custom_edges" && list("needs_edges", t("Edges that it needs"), { words: (name) => term("edge", name) }),
      kind === "custom_edges" &&
        rows("needs_traits", t("Traits that it needs"), needed, t("Trait"), { trait: "agility", die: "d8" }),
      kind === "custom_conditions" &&
        isSavage() &&
        list("implies", t("Counts also as"), { options: conditionOptions() }),
      list("own_skills", t("Skills of its own that it names")),
      longText("summary", t("Description")),
    ]),
  ];
  return { fields, above: kind === "custom_edges" && known };
}

/** @type {(kind: Kind, entries: Values[]) => Promise<unknown>} */
const save = (kind, entries) => send("PATCH", "", { rules: { [kind]: entries } });

/** @type {(kind: Kind, entry?: Values) => void} */
function edit(kind, entry) {
  const initial = {
    ...entry,
    effects: (entry?.effects ?? []).map(asRow),
    includes: entry?.includes?.map((/** @type {string} */ name) => ({ name })),
    needs_traits: Object.entries(entry?.needs_traits ?? {}).map(([trait, die]) => ({ trait, die })),
    minutes: entry?.seconds && Math.ceil(entry.seconds / MINUTE),
  };
  /** @param {Values} values */
  const onSubmit = ({ minutes, includes, effects, needs_traits: needed, ...rest }) => {
    const needs_traits =
      kind === "custom_edges" && Object.fromEntries(needed.map((/** @type {Values} */ one) => [one.trait, one.die]));
    const seconds = minutes === initial.minutes ? rest.seconds : minutes && minutes * MINUTE;
    const names = includes?.map((/** @type {Values} */ one) => one.name);
    const written = filled({ ...rest, seconds, needs_traits, includes: names, effects: effects.map(asEffect) });
    const others = defined(kind);
    return save(kind, entry ? others.map((one) => (one.name === entry.name ? written : one)) : [...others, written]);
  };
  openDialog(FormDialog, { title: term("setting", kind), submit: t("Save"), initial, onSubmit, ...fieldsOf(kind) });
}

export function CustomContent() {
  /** @type {[Kind, string][]} */
  const kinds = [
    ["custom_edges", t("Edge")],
    ["custom_conditions", t("Condition")],
    ["custom_tags", t("Weapon tag")],
  ];
  /** @type {(kind: Kind, entry: Values) => unknown} */
  const line = (kind, entry) => html`
    <div class="buttons">
      <${Button} onClick=${() => edit(kind, entry)}>${entry.name}<//>
      <button type="button" class="icon" aria-label=${t("Remove {name}", { name: entry.name })}
        onClick=${() =>
          save(
            kind,
            defined(kind).filter((one) => one.name !== entry.name),
          )}>×</button>
    </div>`;
  return html`
    <${Dialog} title=${t("House Edges and conditions")}>
      <p class="hint">${t("Define one here, and write its name on any sheet or weapon. Everyone at the table can read them.")}</p>
      ${kinds.slice(isSavage() ? 0 : 1).map(
        ([kind, add]) => html`
          <h3>${term("setting", kind)}</h3>
          ${defined(kind).map((entry) => line(kind, entry))}
          <${Button} kind="small" onClick=${() => edit(kind)}>+ ${add}<//>`,
      )}
    <//>
  `;
}
