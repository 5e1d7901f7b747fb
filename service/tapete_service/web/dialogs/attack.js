// Declaring an attack: now, ahead of one's turn, or again to amend it.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { queueAttack, timesOf } from "../core/queue.js";
import { state } from "../core/store.js";
import { encounterOf, charactersIn, groupIn, has, isGm, isSavage, likelyFirst, named, own, pieceOf, sideOf } from "../core/table.js";
import { check, filled, FormDialog, number, select, several } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { Odds } from "../parts/odds.js";
import { actionCount, gearName, gearOf, labelField, modifier, moreOptions } from "./fields.js";
import { namedModifiers, overrideFields, OVERRIDES, overridesOf, rareCheckFields } from "./overrides.js";
import { attackSituations } from "./situations.js";
import { aimedAt, company, isBlast, isOfATarget, isRanged, otherScenes, rareSceneFields, sceneFields, targetValues } from "./target-fields.js";

const NOT_OPTIONS = ["maneuver", "if_illegal", "target", "others", "weapon", "end_turn", "bystanders", ...OVERRIDES];

const turnOf = (sheet) => encounterOf(sheet.id)?.turns?.[sheet.id];
const hasEdgeForBothHands = (attack) => attack.sheet.derived.pairings?.includes(isRanged(attack) ? "ranged" : "melee");

function handFields(attack) {
  const { sheet } = attack;
  const turn = turnOf(sheet);
  const twoHands = sheet.weapons.length > 1 || hasEdgeForBothHands(attack);
  return [
    twoHands && (!turn?.actions || turn.provisional || !turn.used) && check("two_weapons", t("One attack with each hand")),
    twoHands && check("off_hand", term("modifier", "off_hand")),
  ];
}

/** With an Edge for it, several actions begin a pair of attacks, until the form says otherwise (S26). */
export const pairedByDefault = (sheet, weapon) => (values, before) => {
  const begins = (values.actions > 1 && !before.actions) || (values.off_hand && !before.off_hand && !turnOf(sheet)?.used);
  return begins && values.two_weapons == null && hasEdgeForBothHands({ sheet, weapon, values }) ? { ...values, two_weapons: true } : values;
};

/** What the turn so far makes likely. */
export function likelyOptions(sheet, weapon, values = {}) {
  const attack = { sheet, weapon, values };
  const turn = turnOf(sheet);
  return filled({
    aim: has(sheet, "aiming") && isRanged(attack) && "bonus",
    off_hand: turn?.hands_owed?.join() === "off",
    two_weapons: turn?.actions > 1 && !turn.used && hasEdgeForBothHands(attack),
  });
}

function savageFields(attack) {
  const { sheet, weapon, values } = attack;
  const [ranged, blast] = [isRanged(attack), isBlast(attack)];
  const fastest = own(sheet.derived.raised_rof ?? {}, weapon.id) ?? weapon.rof;
  // The first rate is the one that the server takes by default.
  const rising = Array.from({ length: values.suppress ? weapon.rof : fastest }, (_, index) => index + 1);
  const rates = (values.suppress ? rising.reverse() : rising).map((rate, index) => [index ? rate : null, String(rate)]);
  const places = ["head", "vitals", "arm", "leg", "eye"].map((place) => [place, term("called_shot", place)]);
  const lights = [[null, t("Good")], ["dim", t("Dim")], ["dark", t("Darkness")], ["pitch", t("Pitch dark")]];
  const mayAim = ranged && (has(sheet, "aiming") || !encounterOf(sheet.id));
  return [
    rates.length > 1 && select("rof", t("Rate of fire"), rates),
    !blast && select("called_shot", term("modifier", "called_shot"), [[null, t("None")], ...places]),
    select("light", t("Light level"), lights),
    mayAim && select("aim", term("modifier", "aim"), [[null, t("None")], ["bonus", "+2"], !blast && ["offset", t("Ignore cover")]].filter(Boolean)),
    actionCount(sheet),
    modifier(),
    !ranged && !blast && check("wild_attack", term("modifier", "wild_attack")),
    (values.rof > 1 || values.suppress) && check("bipod", t("On a bipod")),
    ...handFields(attack),
    isGm() && check("the_drop", term("modifier", "the_drop")),
  ];
}

/** What is seldom said, and what only some weapons, Edges or rules allow. */
function savageExtras(attack) {
  const { sheet, weapon, values } = attack;
  const ranged = isRanged(attack);
  const encounter = encounterOf(sheet.id);
  const ways = { suppress: t("Suppressive fire"), slugs: t("Slugs") };
  const allowed = own(sheet.derived.attack_options ?? {}, weapon.id) ?? [];
  const wide = { wide: true };
  const around = company(sheet, values.target, ...(values.others ?? []));
  return [
    ...allowed.map((way) => check(way, ways[way] ?? term("modifier", way), wide)),
    ranged && check("moved", t("Also moves this turn"), wide),
    ranged && state.table.rules.melee_hinders_shooting && check("in_melee", t("A foe is adjacent"), wide),
    ranged && !encounter?.chase && check("unstable_platform", term("modifier", "unstable_platform"), wide),
    !encounter && check("running", t("Also runs this turn"), wide),
    (values.the_drop || has(sheet, "the_drop")) && check("non_lethal", t("Only knocks out"), wide),
    !sheet.wild_card && check("important", t("It can fail critically"), wide),
    encounter?.chase && bumpField(),
    number("damage_modifier", t("Modifier to damage"), -100, 100, { placeholder: "0" }),
    ranged && !isBlast(attack) && around.length > 0 && list("bystanders", t("A stray shot may hit"), { options: around }),
  ];
}

export const bumpField = () => select("bump", t("Bump them"), [[null, t("Ask me")], ...["back", "forward"].map((way) => [way, term("value", way)])]);

function specialFields({ sheet, weapon }) {
  const grips = [[null, t("Usual")], ["one_hand", t("One hand")], ["dual", t("One in each hand")]];
  return [
    modifier(),
    sheet.derived.tags[weapon.id]?.includes("short") && select("grip", t("Grip"), grips),
    check("advantage", t("Advantage")),
    check("disadvantage", t("Disadvantage")),
  ];
}

const specialExtras = ({ sheet }) => [
  ...rareCheckFields(sheet),
  has(sheet, "sneaking") && check("cried_out", t("The target makes a noise"), { wide: true }),
  isGm() && check("damage_only", t("Damage only, with none of its tags’ effects"), { wide: true }),
];

const hitsSeveral = (sheet, weapon, values) =>
  values.rof > 1 || values.fire || values.suppress || values.sweep || isBlast({ weapon, values }) || sheet.derived.tags?.[weapon.id]?.includes("area");

const othersHit = (sheet, weapon, values) => (hitsSeveral(sheet, weapon, values) ? (values.others ?? []).filter((id) => id !== values.target) : []);

/** `rare` are more fields to fold away. */
export function attackFields(sheet, weapon, targets, values, rare = []) {
  const attack = { sheet, weapon, values };
  const others = othersHit(sheet, weapon, values);
  const inOrder = values.rof > 1 && !values.suppress && !values.sweep;
  const whoElse = values.sweep ? t("Also within reach") : inOrder ? t("Then, in this order") : t("Also in the area");
  const ranked = (id, name) => (inOrder && others.includes(id) ? `${others.indexOf(id) + 2}. ${name}` : name);
  return [
    select("target", t("Target"), named(targets), { wide: true }),
    ...sceneFields(attack),
    ...(isSavage() ? savageFields(attack) : specialFields(attack)),
    isSavage() && attackSituations(sheet, weapon, [values.target, ...others].map(pieceOf), values.use),
    moreOptions([...(isSavage() ? savageExtras(attack) : specialExtras(attack)), ...rareSceneFields(attack, values.target), namedModifiers(), ...rare]),
    hitsSeveral(sheet, weapon, values) && several("others", whoElse, named(targets.filter((id) => id !== values.target)).map(([id, name]) => [id, ranked(id, name)])),
    ...otherScenes(attack, others),
  ];
}

export function attackRequest(sheet, weapon, values) {
  // A row that is still being filled in counts for nothing yet.
  const modifiers = values.modifiers?.filter((one) => one.source && one.value != null);
  const options = Object.entries({ ...values, modifiers }).filter(([name, one]) => !NOT_OPTIONS.includes(name) && !isOfATarget(name) && one?.length !== 0);
  return {
    attacker: sheet.id,
    weapon: weapon.id,
    targets: [values.target, ...othersHit(sheet, weapon, values)].map((id) => aimedAt(id, values)),
    options: filled(Object.fromEntries(options)),
    ...filled({ bystanders: values.bystanders?.length > 0 && values.bystanders, force: values.force }),
  };
}

/** The form's values for a request that was sent. */
export const attackValues = ({ targets, options, bystanders }) => ({ ...options, ...targetValues(targets), bystanders });

export function Attack({ offer, sheet, weapon, title, cost, overrides }) {
  const targets = likelyFirst(sheet, offer.choices.filter(pieceOf));
  const inTurn = encounterOf(sheet.id)?.acting?.length > 0;
  const { options, force } = offer.request;
  return html`
    <${FormDialog} title=${title} submit=${term("action", "attack")} cost=${cost}
      initial=${{ ...options, ...likelyOptions(sheet, weapon, options), target: targets[0], force, ...overrides }} settle=${pairedByDefault(sheet, weapon)}
      above=${(values) => html`<${Odds} request=${attackRequest(sheet, weapon, values)} />`}
      fields=${(values) => [...attackFields(sheet, weapon, targets, values, overrideFields()), inTurn && check("end_turn", t("Then end the turn"))]}
      onSubmit=${(values) => send("POST", "/resolve-attack", { ...attackRequest(sheet, weapon, values), end_turn: values.end_turn, ...overridesOf(values) })} />
  `;
}

export function QueueAttack({ sheet }) {
  const everyone = encounterOf(sheet.id) ? charactersIn(encounterOf(sheet.id)) : [];
  const targets = likelyFirst(sheet, everyone.filter((id) => id !== sheet.id));
  const group = groupIn(sheet.id);
  const maneuvers = ["change_position", "evade", "hold_steady"].map((name) => [name, term("action", name)]);
  const ifIllegal = select("if_illegal", t("If it cannot be played"), [[null, t("Usual")], ["ask", t("Ask me")], ["skip", t("Skip it")]], { wide: true });
  const fields = (values) => [
    select("weapon", t("Weapon"), sheet.weapons.map((one) => [one.id, gearName(one)]), { wide: true }),
    ...attackFields(sheet, gearOf(sheet, values.weapon), targets, values, [labelField(), ifIllegal]),
    group?.leader === sheet.id && select("maneuver", t("First, as a free action"), [[null, t("None")], ...maneuvers], { wide: true }),
  ];
  const requestOf = (values) => attackRequest(sheet, gearOf(sheet, values.weapon), values);
  const queue = (values) => {
    const enemies = targets.filter((id) => id !== values.target && sideOf(id) !== sideOf(sheet.id)).slice(0, 20);
    return queueAttack({ ...requestOf(values), label: values.label || null }, {
      fallbacks: enemies.map((id) => aimedAt(id, values)),
      ...filled({ first: values.maneuver && { chase_maneuver: { group: group.id, maneuver: values.maneuver } }, if_illegal: values.if_illegal }),
    });
  };
  const hint = (values) => html`
    <p class="hint">${t("It rolls when your turn comes, and then ends the turn. If the target has fallen, it goes for another enemy.")}</p>
    ${timesOf(requestOf(values)) > 1 && html`<p class="hint">${t("It attacks {count} times.", { count: timesOf(requestOf(values)) })}</p>`}
    <${Odds} request=${requestOf(values)} times=${timesOf(requestOf(values))} />
  `;
  return html`<${FormDialog} title=${t("Queue an attack")} above=${hint} fields=${fields} onSubmit=${queue}
    settle=${(values, before) => (values.weapon === before.weapon ? values : { weapon: values.weapon, target: values.target, label: values.label, maneuver: values.maneuver, if_illegal: values.if_illegal })}
    initial=${{ weapon: sheet.weapons[0].id, target: targets[0] }} />`;
}
