// Declaring an attack: now, ahead of one's turn, or again to amend it.
import { path } from "../core/api.js";
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { signed, t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { encounterOf, charactersIn, has, isGm, isSavage, isVehicle, likelyFirst, named, own, pieceOf, sideOf } from "../core/table.js";
import { check, filled, FormDialog, number, select, several } from "../parts/form.js";
import { Odds } from "../parts/odds.js";
import { actionCount, gearName, gearOf, labelField, modifier, moreOptions } from "./fields.js";
import { attackSituations } from "./situations.js";

const SCENE = ["distance", "cover", "gang_up", "band", "may_evade"];
const NOT_OPTIONS = [...SCENE, "target", "others", "weapon", "end_turn", "label"];

const steps = (values) => values.map((value) => [Math.abs(value) || null, value ? signed(value) : t("None")]);

function savageFields(sheet, weapon, values) {
  const ranged = Boolean(weapon.range);
  const inChase = Boolean(encounterOf(sheet.id)?.chase);
  const fastest = own(sheet.derived.raised_rof ?? {}, weapon.id) ?? weapon.rof;
  // The first rate is the one that the server takes by default.
  const rising = Array.from({ length: values.suppress ? weapon.rof : fastest }, (_, index) => index + 1);
  const rates = (values.suppress ? rising.reverse() : rising).map((rate, index) => [index ? rate : null, String(rate)]);
  const places = ["head", "arm", "leg", "eye"].map((place) => [place, term("called_shot", place)]);
  const lights = [[null, t("Good")], ["dim", t("Dim")], ["dark", t("Darkness")], ["pitch", t("Pitch dark")]];
  const mayAim = ranged && (has(sheet, "aiming") || !encounterOf(sheet.id));
  return [
    ranged && !inChase && number("distance", `${t("Distance")} (${weapon.range.join("/")})`, 0, 1e6, { placeholder: t("short"), step: "any" }),
    select("cover", term("modifier", "cover"), steps([0, -2, -4, -6, -8])),
    !ranged && select("gang_up", term("modifier", "gang_up"), steps([0, 1, 2, 3, 4])),
    rates.length > 1 && select("rof", t("Rate of fire"), rates),
    select("called_shot", term("modifier", "called_shot"), [[null, t("None")], ...places]),
    select("light", t("Light level"), lights),
    mayAim && select("aim", term("modifier", "aim"), [[null, t("None")], ["bonus", "+2"], ["offset", t("Ignore cover")]]),
    actionCount(sheet),
    modifier(),
    !ranged && check("wild_attack", term("modifier", "wild_attack")),
    (values.rof > 1 || values.suppress) && check("bipod", t("On a bipod")),
    sheet.weapons.length > 1 && check("off_hand", term("modifier", "off_hand")),
    isGm() && check("the_drop", term("modifier", "the_drop")),
  ];
}

/** What only some weapons, Edges or rules allow. */
function savageExtras(sheet, weapon) {
  const ways = { suppress: t("Suppressive fire"), slugs: t("Slugs") };
  const allowed = own(sheet.derived.attack_options ?? {}, weapon.id) ?? [];
  const wide = { wide: true };
  return [
    ...allowed.map((way) => check(way, ways[way] ?? term("modifier", way), wide)),
    weapon.area && check("may_evade", t("They may dive out of it"), wide),
    weapon.range && check("moved", t("Also moves this turn"), wide),
    weapon.range && state.table.rules.melee_hinders_shooting && check("in_melee", t("A foe is adjacent"), wide),
  ];
}

function specialFields(sheet, weapon) {
  const bands = [[null, t("Close by")], ["near", t("Near")], ["far", t("Far")], ["extreme", t("Extreme")]];
  const grips = [[null, t("Usual")], ["one_hand", t("One hand")], ["dual", t("One in each hand")]];
  const reach = sheet.derived.tags[weapon.id]?.map((tag) => /^range (?:\d+ )*(\d+)/.exec(tag)?.[1]).find(Boolean);
  return [
    select("band", t("Distance"), bands),
    reach && number("distance", t("Exact distance (range {reach})", { reach }), 0, 1e6, { placeholder: t("optional"), step: "any" }),
    modifier(),
    sheet.derived.tags[weapon.id]?.includes("short") && select("grip", t("Grip"), grips),
    check("advantage", t("Advantage")),
    check("disadvantage", t("Disadvantage")),
  ];
}

const hitsSeveral = (sheet, weapon, values) =>
  values.rof > 1 || values.fire || values.suppress || values.sweep || weapon.area || sheet.derived.tags?.[weapon.id]?.includes("area");

/** `rare` are more fields to fold away. */
export function attackFields(sheet, weapon, targets, values, rare = []) {
  const others = named(targets.filter((id) => id !== values.target));
  const whoElse = values.sweep ? t("Also within reach") : values.rof > 1 && !values.suppress ? t("Then, in this order") : t("Also in the area");
  return [
    select("target", t("Target"), named(targets), { wide: true }),
    ...(isSavage() ? savageFields(sheet, weapon, values) : specialFields(sheet, weapon)),
    isSavage() && attackSituations(sheet, weapon, [values.target, ...(values.others ?? [])].map(pieceOf)),
    moreOptions([...(isSavage() ? savageExtras(sheet, weapon) : []), ...rare]),
    hitsSeveral(sheet, weapon, values) && several("others", whoElse, others),
  ];
}

const aimedAt = (id, values) => ({
  [isVehicle(id) ? "vehicle" : "character"]: id,
  ...filled(Object.fromEntries(SCENE.map((name) => [name, values[name]]))),
});

export function attackRequest(sheet, weapon, values) {
  const others = hitsSeveral(sheet, weapon, values) ? (values.others ?? []).filter((id) => id !== values.target) : [];
  return {
    attacker: sheet.id,
    weapon: weapon.id,
    targets: [values.target, ...others].map((id) => aimedAt(id, values)),
    options: filled(Object.fromEntries(Object.entries(values).filter(([name]) => !NOT_OPTIONS.includes(name)))),
  };
}

/** The form's values for a request that was sent. */
export function attackValues({ targets, options }) {
  const [target, ...others] = targets.map((one) => one.character ?? one.vehicle);
  return { ...options, ...Object.fromEntries(SCENE.map((name) => [name, targets[0][name] || null])), target, others };
}

export function Attack({ offer, sheet, weapon, title, cost, label }) {
  const targets = likelyFirst(sheet, offer.choices.filter(pieceOf));
  const inTurn = encounterOf(sheet.id)?.acting?.length > 0;
  const aim = has(sheet, "aiming") && weapon.range ? { aim: "bonus" } : {};
  return html`
    <${FormDialog} title=${title} submit=${term("action", "attack")} cost=${cost}
      initial=${{ ...offer.request.options, ...aim, target: targets[0], label }}
      above=${(values) => html`<${Odds} request=${attackRequest(sheet, weapon, values)} />`}
      fields=${(values) => [...attackFields(sheet, weapon, targets, values, [labelField()]), inTurn && check("end_turn", t("Then end the turn"))]}
      onSubmit=${(values) => send("POST", "/resolve-attack", { ...attackRequest(sheet, weapon, values), end_turn: values.end_turn, label: values.label || null })} />
  `;
}

export function QueueAttack({ sheet }) {
  const everyone = encounterOf(sheet.id) ? charactersIn(encounterOf(sheet.id)) : [];
  const targets = likelyFirst(sheet, everyone.filter((id) => id !== sheet.id));
  const fields = (values) => [
    select("weapon", t("Weapon"), sheet.weapons.map((one) => [one.id, gearName(one)]), { wide: true }),
    ...attackFields(sheet, gearOf(sheet, values.weapon), targets, values, [labelField()]),
  ];
  const queue = (values) => {
    const enemies = targets.filter((id) => id !== values.target && sideOf(id) !== sideOf(sheet.id)).slice(0, 20);
    const step = {
      resolve_attack: { ...attackRequest(sheet, gearOf(sheet, values.weapon), values), label: values.label || null },
      fallback_targets: enemies.map((id) => aimedAt(id, values)),
    };
    return send("PUT", path`/characters/${sheet.id}/plan`, { steps: [step] });
  };
  const hint = (values) => html`
    <p class="hint">${t("It rolls when your turn comes, and then ends the turn. If the target has fallen, it goes for another enemy.")}</p>
    <${Odds} request=${attackRequest(sheet, gearOf(sheet, values.weapon), values)} />
  `;
  return html`<${FormDialog} title=${t("Queue an attack")} above=${hint} fields=${fields} onSubmit=${queue}
    initial=${{ weapon: sheet.weapons[0].id, target: targets[0] }} />`;
}
