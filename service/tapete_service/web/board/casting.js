// Powers from the map: on a piece, or at a square.
import { html } from "../core/html.js";
import { percent, t } from "../core/language.js";
import {
  castablesOf,
  compatible,
  costOf,
  modified,
  modifierLabel,
  pointsText,
  powerName,
  TEMPLATES,
} from "../core/powers.js";
import { mustWait } from "../core/queue.js";
import { openDialog } from "../core/store.js";
import { isDown, own, pieceOf, sideOf } from "../core/table.js";
import { beginCasting, Cast, cast, offersOf, waits } from "../dialogs/cast.js";
import { castRequest } from "../dialogs/cast-request.js";
import { candidates, isForFoes } from "../dialogs/cast-targets.js";
import { activation, fateOf, PointsLeft, useCastOdds } from "../parts/cast-odds.js";
import { Button, ProblemText } from "../parts/controls.js";
import { refusing } from "../parts/form.js";
import { aim, Caught } from "./aiming.js";

/** @import { Castable } from "../core/powers.js" */
/** @import { Turn } from "./arms.js" */
/** @import { Square } from "./squares.js" */
/** @typedef {Record<string, any>} Values */

/** The modifiers that change whom an area catches. @param {{ sheet: Values, power: Castable, values: Values }} props */
function Shapes({ sheet, power, values }) {
  /** @type {string[]} */
  const chosen = values.power_modifiers;
  const shapes = Object.entries(power.power_modifiers).filter(
    ([name]) => name === "selective" || (TEMPLATES.includes(name) && name !== power.template),
  );
  /** @param {string} name */
  const toggle = (name) => {
    const power_modifiers = compatible(
      power,
      chosen.includes(name) ? chosen.filter((one) => one !== name) : [...chosen, name],
    );
    if (modified(power, power_modifiers).template) aimPower(sheet, power, { ...values, power_modifiers });
  };
  return html`
    <div class="tabs" role="group" aria-label=${t("Power modifiers")}>
      ${shapes.map(([name, cost]) => html`<button type="button" aria-pressed=${chosen.includes(name)} onClick=${() => toggle(name)}>${modifierLabel(name, cost)}</button>`)}
    </div>
  `;
}

/** @param {{ sheet: Values, power: Castable, values: Values, caught: string[] }} props */
function AtSquare({ sheet, power, values, caught }) {
  const request = castRequest(sheet, power, values);
  const { reply, problem } = useCastOdds(request);
  const cost = costOf(power, request);
  const note = (/** @type {string} */ id) => own(reply?.targets ?? {}, id) && fateOf(own(reply?.targets ?? {}, id));
  const queues = waits(sheet, values);
  return html`
    ${
      modified(power, values.power_modifiers).template &&
      html`<${Shapes} sheet=${sheet} power=${power} values=${values} />
        <${Caught} by=${sheet.id} caught=${caught.filter((id) => !request.spared?.includes(id))} note=${note} />`
    }
    <div class="forecast" role="group" aria-label=${t("Odds")} aria-live="polite" aria-busy=${!reply && !problem}>
      ${problem && html`<p class="hint"><${ProblemText} problem=${problem} /></p>`}
      ${reply && activation(reply).map(([label, share]) => html`<div><b>${percent(share)}</b> <span>${label}</span></div>`)}
    </div>
    <${PointsLeft} sheet=${sheet} cost=${cost} />
    <div class="tray-buttons">
      ${
        (queues || problem?.status !== 409) &&
        html`<${Button} kind="primary" cost=${pointsText(cost)} onClick=${() => refusing(() => cast(sheet, power, values))}>
          ${queues ? t("Queue it for my turn") : t("Cast")}
        <//>`
      }
      <${Button} onClick=${() => openDialog(Cast, { id: sheet.id, power, given: values })}>${t("Options")}<//>
    </div>
  `;
}

/** A story power with no area of its own is shown by the smallest. @type {(sheet: Values, power: Castable, values: Values) => void} */
export function aimPower(sheet, power, values) {
  aim({
    character: sheet.id,
    title: powerName(power),
    area: { template: modified(power, values.power_modifiers).template ?? "small" },
    at: values.at && { x: values.at.x, y: values.at.y },
    Confirm: ({ at, caught }) =>
      html`<${AtSquare} sheet=${pieceOf(sheet.id)} power=${power} values=${{ ...values, at }} caught=${caught} />`,
  });
}

/** The powers that suit a picked square, and whoever is on it. @param {{ turn: Turn, square: Square, piece?: string }} props */
export function PowersHere({ turn, square, piece }) {
  const sheet = pieceOf(turn.character);
  const isFoe = piece && sideOf(piece) !== sideOf(sheet.id);
  /** @param {Castable} power */
  const suits = (power) => {
    if (power.template) return !piece || isFoe;
    if (!piece || isForFoes(power) !== isFoe) return false;
    if (mustWait(sheet.id)) return candidates(sheet, power).includes(piece);
    return offersOf(turn.offers, power).some((one) => (one.choose ? one.choices.includes(piece) : piece === sheet.id));
  };
  const powers = isDown(sheet) ? [] : castablesOf(sheet).filter(suits);
  /** @param {Castable} power */
  const take = (power) => beginCasting(sheet, power, turn.offers, power.template ? { at: square } : { target: piece });
  return (
    powers.length > 0 &&
    html`<div class="tabs" role="group" aria-label=${t("Powers")}>
      ${powers.map((power) => html`<button type="button" onClick=${() => take(power)}>${powerName(power)} · ${pointsText(power.cost)}</button>`)}
    </div>`
  );
}
