// Turns one offer of the agenda into a button: its label, its cost, and the questions that it needs first.
import { takenOnMap } from "../board/attacking.js";
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { bandName, encounterOf, everyone, groupName, groupOf, isDown, isGm, isSavage, likelyFirst, named, pieceOf, runs } from "../core/table.js";
import { check, FormDialog, longText, number, select, several } from "../parts/form.js";
import { TaskOdds } from "../parts/task-odds.js";
import { Attack, bumpField } from "./attack.js";
import { describeCastings } from "./cast.js";
import { CharacterRoll, SPOKEN } from "./character-roll.js";
import { actionCount, gearName, gearOf, modifier, moreOptions, skillOptions } from "./fields.js";
import { useLabel } from "./gear.js";
import { actionPointsField, namedModifiers, overrideFields, requestOf } from "./overrides.js";
import { rollSituations } from "./situations.js";
import "../spanish/stakes.js";

const words = (list) => list.split(" ");
const TAKE_AN_ACTION = words("attempt_task rouse give pick_up use_item attack run grapple escape test support inspire stabilize take_wheel ram flee force study treat_poison");
const PROMINENT = words(
  "attack end_turn defend aim hold act_now escape stand take_wheel unshake change_position evade hold_steady ram force flee " +
    "use_item put_out work_on task attempt_task other_action engulf surface calm_down",
);
const HOSTILE = words("grapple test leave_melee enter_melee engulf surface");
const TAKE_A_MODIFIER = words("attempt_task grapple escape test support inspire stabilize heal ram flee force study rig surface treat_poison ease_craving");
const TAKE_SITUATIONS = words("attempt_task grapple escape test support inspire stabilize heal treat_poison ease_craving study rig move");

function savageCost(name, request, gear) {
  if (request.action === "spend_benny") return "benny";
  if (name === "reload") return gear?.reload ?? "action";
  if (name === "equip") return gear?.state === "holstered" ? "free" : "action";
  if (["defend", "aim", "rig"].includes(name)) return "turn";
  if (["end_turn", "heal", "run_upkeep", "engulf", "ease_craving"].includes(name)) return null;
  return request.as_action || TAKE_AN_ACTION.includes(name) ? "action" : "free";
}

function actionPoints(name, gear, task) {
  const unpacking = gear?.state === "stowed" ? 2 : 0;
  if (name === "attack" || name === "use_item") return gear.action_points + unpacking;
  if (name === "equip" || name === "drop") return unpacking;
  return task?.action_points ?? 1 + unpacking;
}

function costLabel(cost) {
  if (typeof cost === "number") return cost ? t("{count} AP", { count: cost }) : t("Free");
  return { benny: t("1 Benny"), action: t("1 action"), turn: t("The whole turn"), free: t("Free") }[cost];
}

/** An offer's request has the fields that the character's Edges allow. */
function edgeQuestions({ request, choices }, sheet, values) {
  const others = named(choices.filter((id) => id !== (values.target ?? values.ally)));
  const company = everyone().filter((id) => id !== sheet.id);
  const resisted = [[null, t("Whichever is lower")], [true, term("trait", "smarts")], [false, term("trait", "agility")]];
  return [
    "crowd" in request && several("crowd", t("Other foes who hear it"), others),
    "other_allies" in request && several("other_allies", t("Other allies"), others),
    "feint" in request && values.skill === "fighting" && select("feint", t("The foe resists with"), resisted),
    "bolster" in request && select("bolster", t("A win also helps"), [[null, t("Whoever needs it")], ...named(likelyFirst(sheet, company, true))]),
    "animals" in request && several("animals", t("Animals"), named(company.filter(runs))),
    request.action === "rig" && select("gadget", t("Gadget"), [["bomb", t("Bomb")], ["wide_bomb", t("Wide bomb")], ["gun", t("Gun")]]),
  ];
}

function moveQuestions(sheet) {
  const names = { swimming: t("Swimming"), flying: t("Flying"), burrowing: t("Burrowing"), climbing: t("Climbing") };
  const modes = Object.entries(sheet.derived.paces ?? {}).map(([mode, pace]) => [mode, `${names[mode]} (${pace})`]);
  return [modes.length > 0 && select("mode", t("Way of moving"), [[null, t("On foot")], ...modes])];
}

/** Those who share the turn that is under way. */
const interrupted = (sheet) => encounterOf(sheet.id).combatants.find((one) => one.id === encounterOf(sheet.id).acting.at(-1))?.characters ?? [];

function questions(name, { request, choose, choices }, sheet, cost, values) {
  const counting = state.table.tasks.find((one) => one.id === request.task)?.skills?.map((skill) => [skill, term("trait", skill)]);
  const skills = () => counting ?? skillOptions(sheet).filter(([skill]) => name !== "study" || !(skill in sheet.skills));
  const spare = encounterOf(sheet.id)?.combatants.find((one) => one.characters.includes(sheet.id))?.spare_cards ?? [];
  const options = choose === "target_group" ? choices.map((id) => [id, groupName(groupOf(id))]) : named(choices);
  return [
    choose && (Array.isArray(request[choose]) ? several(choose, choose === "adjacent_foes" ? t("Adjacent enemies") : t("Who"), options) : select(choose, t("Who"), options)),
    "skill" in request && name !== "force" && select("skill", t("Skill"), skills()),
    "trait" in request && select("trait", t("Skill"), skillOptions(sheet)),
    "squares" in request && number("squares", t("Squares"), 0, 1000, { required: true }),
    name === "change_position" && select("direction", t("Direction"), ["forward", "back"].map((way) => [way, term("value", way)])),
    name === "change_position" && select("cards", t("A raise moves"), [[null, t("Two cards")], [1, t("Only one card")]]),
    name === "offer_card" && spare.length > 1 && select("card", t("Card"), [[null, t("Automatic")], ...spare.map((card) => [card, card])]),
    name === "heal" && check("no_kit", t("With no medical kit")),
    name === "drop_back" && select("cards", t("Cards"), [[1, "1"], [2, "2"]]),
    ["influence", "other_action"].includes(name) && longText("text", t("What do you have in mind?"), { required: true }),
    cost === "action" && encounterOf(sheet.id) && actionCount(sheet),
    (TAKE_A_MODIFIER.includes(name) || name === "change_position") && modifier(),
    name === "interrupt" && interrupted(sheet).length > 1 && select("opponent", t("Who"), [[null, t("Automatic")], ...named(interrupted(sheet))]),
    ...(name === "move" && isSavage() ? moveQuestions(sheet) : []),
    ...edgeQuestions({ request, choices }, sheet, values),
    isSavage() && TAKE_SITUATIONS.includes(name) && rollSituations(sheet, ["test", "support", "attempt_task"].includes(name) ? values.skill : null, name),
  ].filter(Boolean);
}

/** Folded away, and no reason to open a form. */
function rareQuestions(name, { route, request }, sheet, values) {
  const effects = ["distracted", "vulnerable", "upper_hand"].map((effect) => [effect, term("value", effect)]);
  const jumps = [[null, t("None")], ["short", t("Short jump")], ["long", t("Long jump")]];
  return [
    name === "test" && select("effect", t("A win leaves them"), [[null, t("Ask me")], ...effects]),
    name === "support" && select("trait", t("Helps with"), [[null, t("Any roll")], ...skillOptions(sheet)]),
    SPOKEN.includes(values.skill) && check("wordless", t("Without a word"), { wide: true }),
    name === "move" && isSavage() && select("jump", t("Jump"), jumps),
    ["ram", "force"].includes(name) && bumpField(),
    name === "force" && isGm() && !request.skill && select("skill", t("Skill"), [[null, t("Usual")], ...skillOptions(sheet)]),
    !isSavage() && route === "actions" && actionPointsField(),
    (TAKE_A_MODIFIER.includes(name) || name === "change_position") && namedModifiers(),
    encounterOf(sheet.id)?.acting?.length > 0 && check("end_turn", t("Then end the turn"), { wide: true }),
    ...overrideFields(),
  ];
}

function nameOfOffer({ route, request }) {
  if (route === "resolve-attack") return "attack";
  if (route === "roll") return "task";
  return request.use ?? request.maneuver ?? (request.interrupt ? "interrupt" : request.action);
}

/** A turn belongs to a card, and ends for all who share it. */
function endsFor(sheet) {
  const sharing = encounterOf(sheet.id)?.combatants.find((one) => one.characters.includes(sheet.id))?.characters ?? [];
  const standing = sharing.filter((id) => !isDown(pieceOf(id)));
  return standing.length > 1 && t("for all: {who}", { who: bandName(standing) });
}

const ammunitionOf = (gear) => gear?.ammo != null && t("Ammunition: {count}", { count: gear.ammo });

export function describeOffer(offer, sheet) {
  const { route, request } = offer;
  const name = nameOfOffer(offer);
  const gearId = request.weapon ?? request.item;
  const gear = gearId && gearOf(sheet, gearId);
  const task = state.table.tasks.find((one) => one.id === request.task);
  const counted = !isSavage() && encounterOf(sheet.id)?.uses_initiative && name !== "end_turn";
  const cost = isSavage() ? savageCost(name, request, gear) : counted ? actionPoints(name, gear, task) : null;
  const about = gear ? gearName(gear) : (task?.name ?? (request.condition && term("condition", request.condition)));
  const onAnother = !isSavage() && offer.choose === "target";
  const effect = { change_position: request.as_action && "+2", evade: request.as_action ? "−4" : "−2" }[name];
  const how = onAnother ? t("on another") : request.target === sheet.id ? t("on oneself") : effect || useLabel(gear, request.options?.use) || { auto: t("automatic fire"), volley: t("volley") }[request.options?.fire];
  const verb = term("action", name === "task" ? "work_on" : name === "force" && request.skill ? "force_by_shooting" : name);
  const label = `${verb}${about ? `: ${about}` : ""}${how ? ` (${how})` : ""}`;
  const take = (logLabel, more) => {
    const overrides = { ...more, label: logLabel };
    if (name === "task") return openDialog(CharacterRoll, { sheet, task, cost: costLabel(cost), given: { ...request, ...overrides } });
    if (name === "attack") return openDialog(Attack, { offer, sheet, weapon: gear, title: label, cost: costLabel(cost), overrides });
    const { choose } = offer;
    const choices = choose === "target_group" ? offer.choices : likelyFirst(sheet, offer.choices.filter(pieceOf), !HOSTILE.includes(name));
    const initial = { ...request, ...overrides, ...(choose && { [choose]: Array.isArray(request[choose]) ? choices.slice(0, 1) : choices[0] }) };
    const asked = (values) => questions(name, { request, choose, choices }, sheet, cost, values);
    const fields = (values) => [...asked(values), moreOptions(rareQuestions(name, offer, sheet, values))];
    // Not feinting is an answer, which `filled` would drop.
    const feint = (values) => "feint" in request && { feint: values.skill === "fighting" ? values.feint : null };
    const bodyOf = ({ no_kit, ...values }) => ({ ...request, ...requestOf(values), ...feint(values), ...(no_kit && { kit: false }) });
    const onSubmit = (values) => send("POST", `/${route}`, bodyOf(values));
    const above = name === "attempt_task" ? (values) => html`<${TaskOdds} request=${bodyOf(values)} />` : undefined;
    return asked(initial).length ? openDialog(FormDialog, { title: label, cost: costLabel(cost), above, fields, initial, onSubmit }) : onSubmit(overrides);
  };
  const unarmedByChoice = gearId === "unarmed" && sheet.weapons.some((weapon) => weapon.state === "equipped");
  const emptied = name === "reload" && (gear?.ammo === 0 || gear?.needs_reload);
  const drained = name === "power_points" && sheet.derived.arcana?.powers.some((power) => power.cost > sheet.power_points);
  const kind = cost === "benny" ? "gold" : name === "attack" && !unarmedByChoice ? "primary" : "";
  const small = [costLabel(cost), name === "end_turn" && endsFor(sheet), ["attack", "reload"].includes(name) && ammunitionOf(gear)];
  return { label, cost: small.filter(Boolean).join(" · "), kind, take: (!request.force && takenOnMap(offer, sheet.id, label)) || take, prominent: emptied || drained || (PROMINENT.includes(name) && !unarmedByChoice && !onAnother) };
}

/** "Roll a trait" stands for every plain check, and one button for all the attempts at a task. A running power has its own buttons. */
export function describeOffers(offers, sheet) {
  const isRepeat = (offer) => offers.find((one) => one.route === "roll" && one.request.task === offer.request.task) !== offer;
  const ofAPower = (offer) => offer.route === "cast" || ["maintain_power", "drop_power"].includes(offer.request.action);
  const plain = offers.filter((offer) => !ofAPower(offer) && (offer.route !== "roll" || (offer.request.task && !isRepeat(offer))));
  return [...describeCastings(offers, sheet), ...plain.map((offer) => describeOffer(offer, sheet))];
}
