// An attack by somebody who is on a map, with all its options: now, or queued for their turn.
import { armsOf, strike } from "../board/arms.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { mustWait, timesOf } from "../core/queue.js";
import { charactersIn, encounterOf, isDown, isGm, likelyFirst, named, pieceOf, sideOf } from "../core/table.js";
import { check, FormDialog, select } from "../parts/form.js";
import { Odds } from "../parts/odds.js";
import { attackFields, attackRequest, likelyOptions, pairedByDefault } from "./attack.js";
import { gearOf, labelField } from "./fields.js";
import { overrideFields, overridesOf } from "./overrides.js";

/** @import { AttackRequest, Turn } from "../board/arms.js" */
/** @typedef {Record<string, any>} Values */

// The map says these. Only the GM may say otherwise (M6).
const MEASURED = /^(distance|cover|cover_armor|gang_up|band|in_melee|moved|bystanders|adjacent_\w+)$/;

/**
 * @param {any[]} fields
 * @param {RegExp} names
 * @returns {any[]}
 */
const omitting = (fields, names) =>
  fields
    .filter((field) => field && !names.test(field.name))
    .map((field) => (field.type === "folded" ? { ...field, fields: omitting(field.fields, names) } : field));

/** @param {any[]} fields */
function leftToTheMap(fields) {
  if (!isGm()) return omitting(fields, MEASURED);
  const byTheMap = t("By the map");
  return fields.map((field) => {
    if (!field || !MEASURED.test(field.name)) return field;
    if (field.type === "select") return { ...field, options: [[null, byTheMap], ...field.options.slice(1)] };
    return field.type === "number" ? { ...field, placeholder: byTheMap } : field;
  });
}

/** @param {any} sheet */
const othersIn = (sheet) => {
  const encounter = encounterOf(sheet.id);
  return likelyFirst(sheet, encounter ? charactersIn(encounter) : []).filter((id) => id !== sheet.id);
};

/**
 * A request with `at` is aimed already. Any other picks its targets from `choices`, or from everybody in the fight.
 * @param {{ request: AttackRequest, title: string, choices?: string[], overrides?: object }} props
 */
export function MapAttack({ request, title, choices, overrides }) {
  const sheet = pieceOf(request.attacker);
  const weapon = gearOf(sheet, request.weapon);
  const given = request.targets?.flatMap(Object.values) ?? [];
  const targets = [...new Set([...given, ...(choices ?? othersIn(sheet))])].filter(pieceOf);
  const waits = mustWait(sheet.id);
  /** @param {Values} values */
  const declared = (values) => {
    const { targets: aimed, ...rest } = attackRequest(sheet, weapon, values);
    if (!request.at) return { ...rest, targets: aimed };
    return { ...rest, at: request.at, options: { ...rest.options, may_evade: values.may_evade } };
  };
  /** @param {Values} values */
  const fields = (values) => {
    const all = attackFields(sheet, weapon, targets, values, waits ? [labelField()] : overrideFields());
    return [
      ...(request.at ? omitting(omitting(all, MEASURED), /^(target|others)$/) : leftToTheMap(all)),
      !waits && encounterOf(sheet.id)?.acting.length && check("end_turn", t("Then end the turn")),
    ];
  };
  /** @param {Values} values */
  const onSubmit = (values) => strike({ ...declared(values), ...overridesOf(values), end_turn: values.end_turn });
  return html`
    <${FormDialog} title=${title} submit=${waits ? t("Queue it for my turn") : term("action", "attack")}
      initial=${{ ...request.options, ...likelyOptions(sheet, weapon, request.options), target: targets[0], label: request.label, ...overrides }}
      settle=${pairedByDefault(sheet, weapon)} fields=${fields} onSubmit=${onSubmit}
      above=${(/** @type {Values} */ values) => html`<${Odds} request=${declared(values)} times=${waits ? timesOf(declared(values)) : undefined} />`} />
  `;
}

/**
 * Whoever is nearest may have changed by then, so by default the referee picks the target.
 * @param {{ turn: Turn }} props
 */
export function QueueOnMap({ turn }) {
  const sheet = pieceOf(turn.character);
  const arms = armsOf(turn).filter((arm) => !arm.isArea);
  const foes = othersIn(sheet).filter((id) => sideOf(id) !== sideOf(sheet.id) && !isDown(pieceOf(id)));
  /** @param {Values} values */
  const fields = ({ arm }) => [
    select(
      "arm",
      t("Weapon"),
      arms.map((one, index) => [index, one.name]),
    ),
    select("target", t("Target"), [[null, t("The nearest foe")], ...named(foes)]),
    arms[arm].isMelee && check("approach", t("Approach first"), { wide: true }),
    labelField(),
  ];
  /** @param {Values} values */
  const onSubmit = ({ arm, target, approach, label }) =>
    strike({
      ...arms[arm].request,
      ...(target && { targets: [{ character: target }] }),
      options: { ...arms[arm].request.options, approach: approach && arms[arm].isMelee },
      label: label || undefined,
    });
  const hint = html`<p class="hint">${t("It rolls when your turn comes, from wherever everybody then stands, and ends the turn.")}</p>`;
  return html`<${FormDialog} title=${t("Queue an attack")} above=${hint} fields=${fields} initial=${{ arm: 0, approach: true }} onSubmit=${onSubmit} />`;
}
