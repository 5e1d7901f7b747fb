// One character or vehicle, and what the GM can do to it.
import { cautionsOf } from "../core/cautions.js";
import { change, rule, send } from "../core/commands.js";
import { html } from "../core/html.js";
import { damageText, signed, skillName, t, term } from "../core/language.js";
import { actAs } from "../core/session.js";
import { openDialog, state } from "../core/store.js";
import { crewOf, encounterOf, everyone, groupIn, isGlimpse, isGm, named, nameOf, pieceOf, ruleset, runs } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { filled, FormDialog, number, select, several, text } from "../parts/form.js";
import { KnownPowers } from "../parts/powers.js";
import { Secret } from "../parts/secrets.js";
import { Tags, Vitals } from "../parts/vitals.js";
import { rankName } from "./advance.js";
import { ChangeGroup } from "./chase-groups.js";
import { AddCondition, AddModifier, modifierText } from "./conditions.js";
import { copiesField, likeness } from "./copies.js";
import { Damage } from "./damage.js";
import { Editor, routeOf } from "./editor.js";
import { attributeOptions, gearName, moreOptions } from "./fields.js";
import { AwardMoneyButton, moneyText } from "./gear.js";
import { editMindingNotes } from "./reveal.js";
import { worded } from "./scopes.js";
import { rareCostFields } from "./settings.js";
import { poisonKinds, poisonModifier, poisonOf } from "./weapon-fields.js";

function numbersOf(piece) {
  const fields = (source, ...names) => names.map((name) => [term("field", name), source[name]]);
  const attributes = (shown) => attributeOptions().map(([name, label]) => [label, shown(name)]);
  if (piece.system === "savage") return [...attributes((name) => piece.derived.attributes[name]), ...fields(piece.derived, "parry", "toughness", "pace")];
  if (piece.system === "special") return [...attributes((name) => signed(piece.attributes[name])), ...fields(piece.derived, "dr"), ...fields(piece, "xp")];
  return [[term("field", "vehicle_toughness"), piece.toughness], ...fields(piece, "armor"), ...fields(piece.derived, "handling", "top_speed")];
}

/** What became of the sheet's Edges. */
function EdgesInForce({ piece }) {
  const { applied_edges: applied, situations = {} } = piece.derived;
  const line = (label, edges) =>
    edges.length > 0 && html`<p class="listing"><b>${label}:</b> ${edges.map((name) => term("edge", name)).join(", ")}</p>`;
  const someLeftOut = !state.table.rules.all_edges && piece.edges.length > applied.length + (piece.derived.unknown_edges?.length ?? 0);
  return html`
    ${line(t("Edges applied"), applied)}
    ${line(t("When ticked on a roll"), Object.keys(situations))}
    ${cautionsOf(piece).map((words) => html`<p class="caution">${words}</p>`)}
    ${someLeftOut && html`<p class="hint">${t("This table applies only some Edges. The GM can turn on the rest under Rules.")}</p>`}
  `;
}

/** What the referee made of the tags, as they were typed. */
function TagsInForce({ piece }) {
  const understood = [...piece.weapons, ...piece.items].flatMap((thing) => thing.tags).filter((tag) => !piece.derived.unknown_tags?.includes(tag));
  return html`
    ${understood.length > 0 && html`<p class="listing"><b>${t("Tags understood")}:</b> ${[...new Set(understood)].join(" · ")}</p>`}
    ${cautionsOf(piece).map((words) => html`<p class="caution">${words}</p>`)}
  `;
}

function Numbers({ piece }) {
  const weapon = (one) => {
    const details = [one.quantity != null && `×${one.quantity}`, damageText(one.damage), one.range?.join("/"), one.range && one.melee && `${t("in melee")} ${damageText(one.melee_damage ?? one.damage)}`, one.reach && `${t("Reach")} ${one.reach}`, ...(one.traits ?? []), ...(one.tags ?? []), one.ammo != null && `${t("Ammunition")} ${one.ammo}`];
    return `${gearName(one)} (${details.filter(Boolean).join(", ")})`;
  };
  const lists = {
    skills: Array.isArray(piece.skills) ? piece.skills : Object.entries(piece.skills ?? {}).map(([name, die]) => `${skillName(piece, name)} ${die}`),
    edges: piece.edges?.map((name) => term("edge", name)),
    talents: piece.talents,
    weapons: [...piece.weapons, ...(piece.derived.natural_weapons ?? [])].map(weapon),
    items: piece.items?.map((one) => `${gearName(one)} ×${one.quantity}`),
    money: piece.money ? [moneyText(piece.money)] : [],
    modifiers: piece.modifiers?.map(modifierText),
    advances: piece.system === "savage" && (piece.player || piece.advances + piece.unspent_advances > 0) && [
      `${piece.advances} (${rankName(piece.derived.rank)})`,
      ...(piece.unspent_advances ? [t("{count} to spend", { count: piece.unspent_advances })] : []),
    ],
    military_rank: piece.military_rank && [term("military_rank", piece.military_rank)],
  };
  return html`
    <dl class="numbers">${numbersOf(piece).map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
    ${Object.entries(lists).map(([name, list]) => list?.length > 0 && html`<p class="listing"><b>${term("field", name)}:</b> ${list.join(" · ")}</p>`)}
    ${piece.system === "savage" && html`<${EdgesInForce} piece=${piece} /><${KnownPowers} sheet=${piece} />`}
    ${piece.system === "special" && html`<${TagsInForce} piece=${piece} />`}
    ${piece.notes && html`<p class="listing"><b>${t("Public notes")}:</b> ${piece.notes}</p>`}
    ${piece.gm_notes && html`<p class="listing"><b>${term("field", "gm_notes")}:</b> <${Secret} /> ${piece.gm_notes}</p>`}
  `;
}

function GmButtons({ piece }) {
  const { id, system } = piece;
  const button = (label, onClick, kind = "") => html`<${Button} kind="small ${kind}" onClick=${onClick}>${label}<//>`;
  const form = (title, fields, onSubmit, initial) =>
    button(title, () => openDialog(FormDialog, { title: `${title}: ${nameOf(id)}`, submit: t("Apply"), fields, initial, onSubmit: (values) => onSubmit(filled(values)) }));
  const toggle = (field) => () => editMindingNotes(change, routeOf(id), piece, { [field]: !piece[field] });
  const ruling = (action) => (values) => rule(action, { character: id, ...values });
  const amount = (name, label) => text(name, label, { required: true, placeholder: t("8 or 2d6") });
  const opens = (view, label, props) => button(label, () => openDialog(view, props));
  const cost = [
    text("name", t("Cost of the next partial success"), { required: true, wide: true }),
    number("damage", t("Damage"), 0, 1000),
    select("ally", t("It falls on"), [[null, nameOf(id)], ...named(everyone().filter((other) => other !== id))]),
    moreOptions([number("ammo", t("Ammunition"), 0, 1000), ...rareCostFields()]),
  ];
  const held = [...new Set(piece.conditions.map(({ name }) => name))].map((name) => [name, term("condition", name)]);
  const crew = [select("driver", t("Driver"), [[null, t("Nobody")], ...named(everyone())], { wide: true }), several("occupants", t("With"), named(everyone()))];
  const { driver, occupants } = crewOf(id) ?? {};
  const injuries = piece.injuries?.map((one, place) => [place, term("injury", one.name)]);
  const heal = ({ injury }) => send("PATCH", routeOf(id), { injuries: { [injury]: null } }, { as_of: seq });
  const { seq } = state.table;
  const ranks = [[null, t("None")], ...worded("military_rank", Object.keys(ruleset().military_ranks))];
  const savageRulings = () => [
    form(t("Fatigue"), [number("levels", t("Levels (negative to recover)"), -3, 3, { required: true, wide: true })], ruling("apply_fatigue"), { levels: 1 }),
    form(term("action", "apply_poison"), [select("poison_kind", t("Poison"), poisonKinds()), poisonModifier()],
      (values) => rule("apply_poison", { characters: [id], poison: poisonOf(values) }), { poison_kind: "mild" }),
    form(t("Grant advances"), [number("count", t("How many"), 1, 20, { required: true })], (values) => rule("grant_advances", { characters: [id], ...values }), { count: 1 }),
    form(term("field", "military_rank"), [select("military_rank", term("field", "military_rank"), ranks, { wide: true })],
      (values) => ruling("set_military_rank")({ military_rank: null, ...values }), { military_rank: piece.military_rank }),
  ];
  const specialRulings = () => [
    form(t("Name a cost"), cost, (values) => ruling("name_cost")({ cost: values })),
    button(t("Turn to ash"), () => ruling("turn_to_ash")()),
  ];
  return html`
    <div class="buttons">
      ${button(t("Edit"), () => openDialog(Editor, { kind: system ?? "vehicle", piece }))}
      ${button(piece.hidden ? t("Reveal") : t("Hide"), toggle("hidden"))}
      ${button(piece.secret_stats ? t("Show the numbers") : t("Hide the numbers"), toggle("secret_stats"))}
      ${opens(Damage, t("Damage"), { piece })}
      ${!system && !groupIn(id) && form(t("Who is aboard"), crew, (values) => rule("set_crew", { vehicle: id, ...values }), { driver, occupants })}
      ${groupIn(id) && opens(ChangeGroup, t("Change a group"), { encounter: encounterOf(groupIn(id).leader), group: groupIn(id) })}
      ${!system && button(piece.speed === 0 ? t("Set it moving") : t("Stop it"), () => send("PATCH", routeOf(id), { speed: piece.speed === 0 ? null : 0 }))}
      ${system === "savage" && html`<${AwardMoneyButton} id=${id} />`}
      ${system === "savage" && button(t("Give a Benny"), () => rule("award_bennies", { characters: [id] }))}
      ${system === "special" && form(t("Heal"), [amount("amount", t("Hit points"))], ruling("restore_hp"))}
      ${system && opens(AddCondition, t("Add a condition"), { sheet: piece })}
      ${system && held.length > 0 && form(t("End a condition"), [select("condition", t("Condition"), held)], ruling("end_condition"), { condition: held[0][0] })}
      ${piece.injuries?.length > 0 && form(t("Remove an injury"), [select("injury", t("Injury"), injuries, { wide: true })], heal, { injury: 0 })}
      ${system && opens(AddModifier, t("Add a modifier"), { sheet: piece })}
      ${system && form(t("Add copies"), [copiesField({ required: true })], (query) => send("POST", "/characters", likeness(piece), query), { copies: 1 })}
      ${button(t("Remove"), () => send("DELETE", routeOf(id)), "danger")}
    </div>
    ${system && html`<details><summary>${t("Other rulings")}</summary><div class="buttons">${system === "savage" ? savageRulings() : specialRulings()}</div></details>`}
  `;
}

export function Sheet({ id }) {
  const piece = pieceOf(id);
  if (!piece) return html`<${Dialog} title=${t("No longer at the table")} />`;
  const play = () => actAs(id).then(() => document.querySelector(".actor")?.scrollIntoView({ block: "center" }));
  const footer = piece.system && runs(id) && html`<${Button} kind="primary" onClick=${play}>${t("Act as {who}", { who: nameOf(id) })}<//>`;
  return html`
    <${Dialog} title=${nameOf(id)} footer=${footer}>
      <${Vitals} piece=${piece} />
      <${Tags} piece=${piece} />
      ${!isGlimpse(piece) && html`<${Numbers} piece=${piece} />`}
      ${isGm() && html`<${GmButtons} piece=${piece} />`}
    <//>
  `;
}
