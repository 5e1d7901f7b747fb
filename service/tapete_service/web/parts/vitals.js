// How a character or vehicle is doing, at a glance.
import { html } from "../core/html.js";
import { signed, t, term } from "../core/language.js";
import { conditionName, runningName } from "../core/powers.js";
import { encounterOf, isGlimpse, nameOf, vehicleOf } from "../core/table.js";
import { Secret } from "./secrets.js";
import "../spanish/rulings.js";

const MAX_PIPS = 8;

function Pips({ kind, label, value, of = value }) {
  const pips = Array.from({ length: Math.min(Math.max(of, value, 1), MAX_PIPS) }, (_, index) => index < value);
  return html`
    <span class="vital">
      <span class="vital-name">${label} <b>${value}</b></span>
      <span class="pips ${kind}" aria-hidden="true">${pips.map((on) => html`<i class=${on ? "on" : ""}></i>`)}</span>
    </span>
  `;
}

export function Bar({ share, kind = "" }) {
  return html`<span class="bar ${kind}" aria-hidden="true"><i style=${{ width: `${100 * Math.max(0, Math.min(1, share))}%` }}></i></span>`;
}

function pointsLeft(sheet) {
  const encounter = encounterOf(sheet.id);
  return encounter?.acting.includes(sheet.id) ? encounter.action_points : sheet.derived.action_points;
}

export function Vitals({ piece, brief }) {
  if (isGlimpse(piece)) return null;
  if (piece.system === "special") {
    return html`
      <span class="vitals">
        <span class="vital">
          <span class="vital-name">${brief ? t("HP") : t("Hit points")} <b>${piece.hp}/${piece.max_hp}</b></span>
          <${Bar} share=${piece.hp / piece.max_hp} kind=${piece.hp * 3 <= piece.max_hp ? "low" : ""} />
        </span>
        ${!brief && html`<${Pips} kind="points" label=${t("Action points")} value=${pointsLeft(piece)} of=${piece.derived.action_points} />`}
      </span>
    `;
  }
  const limit = piece.derived.max_wounds;
  const most = piece.derived.arcana?.max_power_points ?? piece.max_power_points;
  return html`
    <span class="vitals">
      ${limit > 0 && html`<${Pips} kind="wounds" label=${t("Wounds")} value=${piece.wounds} of=${limit} />`}
      ${(piece.wild_card || piece.bennies > 0) && html`<${Pips} kind="bennies" label="Bennies" value=${piece.bennies} />`}
      ${(piece.derived.arcana || most > 0) && html`
        <span class="vital">
          <span class="vital-name">${t("PP")} <b>${piece.power_points}${most > 0 && `/${most}`}</b></span>
          ${most > 0 && html`<${Bar} share=${piece.power_points / most} />`}
        </span>`}
    </span>
  `;
}

/** Not what a power only causes, such as being Entangled. */
const isPower = ({ name, enchantment }) => Boolean(enchantment) && conditionName(enchantment.power) === name;

export function Tags({ piece }) {
  const harms = [
    ...piece.conditions.filter((one) => !isPower(one)).map((one) => term("condition", one.name) + (one.name === "supported" && one.value ? ` ${signed(one.value)}` : "") + (one.turns ? ` (${t("Turns")}: ${one.turns})` : "")),
    ...(piece.injuries ?? []).map((one) => term("injury", one.name)),
    ...(piece.fatigue ? [`${t("Fatigue")} ${piece.fatigue}`] : []),
    ...(piece.wrecked ? [t("Wrecked")] : []),
  ];
  const vehicle = !encounterOf(piece.id)?.chase && vehicleOf(piece.id);
  const secrets = [piece.hidden && t("Hidden"), piece.secret_stats && !isGlimpse(piece) && t("Secret numbers")].filter(Boolean);
  return html`
    <span class="tags">
      ${harms.map((words) => html`<span class="tag harm">${words}</span>`)}
      ${piece.conditions.filter(isPower).map((one) => html`<span class="tag power">${term("power", one.enchantment.power)}</span>`)}
      ${piece.running_powers?.length > 0 && html`<span class="tag">${t("Keeping up: {powers}", { powers: piece.running_powers.map(runningName).join(", ") })}</span>`}
      ${vehicle && html`<span class="tag">${t("Aboard {vehicle}", { vehicle: nameOf(vehicle) })}</span>`}
      ${piece.speed === 0 && !piece.wrecked && html`<span class="tag">${t("Standing still")}</span>`}
      ${isGlimpse(piece) && html`<span class="tag">${t("Secret numbers")}</span>`}
      ${secrets.map((words) => html`<${Secret}>${words}<//>`)}
    </span>
  `;
}
