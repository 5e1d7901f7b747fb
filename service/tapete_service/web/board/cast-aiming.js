// Aiming a power at a square, with its odds and its price.
import { html } from "../core/html.js";
import { percent, t } from "../core/language.js";
import { compatible, costOf, modified, TEMPLATES } from "../core/power-modifiers.js";
import { modifierLabel, pointsText, powerName } from "../core/powers.js";
import { openDialog } from "../core/store.js";
import { own, pieceOf } from "../core/table.js";
import { castRequest } from "../dialogs/cast-request.js";
import { cast, waits } from "../dialogs/cast-sending.js";
import { activation, fateOf, PointsLeft, useCastOdds } from "../parts/cast-odds.js";
import { Button, ProblemText } from "../parts/controls.js";
import { refusing } from "../parts/form.js";
import { aim, Caught } from "./aiming.js";

/** @import { Castable } from "../core/powers.js" */
/** @typedef {Record<string, any>} Values */
/** @typedef {(props: { id: string, power: Castable, given: Values }) => unknown} Form The dialog that "Options" opens. */

/** The modifiers that change whom an area catches. @param {{ sheet: Values, power: Castable, values: Values, Form: Form }} props */
function Shapes({ sheet, power, values, Form }) {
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
    if (modified(power, power_modifiers).template) aimPower(sheet, power, { ...values, power_modifiers }, Form);
  };
  return html`
    <div class="tabs" role="group" aria-label=${t("Power modifiers")}>
      ${shapes.map(([name, cost]) => html`<button type="button" aria-pressed=${chosen.includes(name)} onClick=${() => toggle(name)}>${modifierLabel(name, cost)}</button>`)}
    </div>
  `;
}

/** @param {{ sheet: Values, power: Castable, values: Values, caught: string[], Form: Form }} props */
function AtSquare({ sheet, power, values, caught, Form }) {
  const request = castRequest(sheet, power, values);
  const { reply, problem } = useCastOdds(request);
  const cost = costOf(power, request, pieceOf);
  const note = (/** @type {string} */ id) => own(reply?.targets ?? {}, id) && fateOf(own(reply?.targets ?? {}, id));
  const queues = waits(sheet, values);
  return html`
    ${
      modified(power, values.power_modifiers).template &&
      html`<${Shapes} sheet=${sheet} power=${power} values=${values} Form=${Form} />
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
      <${Button} onClick=${() => openDialog(Form, { id: sheet.id, power, given: values })}>${t("Options")}<//>
    </div>
  `;
}

/** A story power with no area of its own is shown by the smallest. @type {(sheet: Values, power: Castable, values: Values, Form: Form) => void} */
export function aimPower(sheet, power, values, Form) {
  aim({
    character: sheet.id,
    title: powerName(power),
    area: { template: modified(power, values.power_modifiers).template ?? "small" },
    at: values.at && { x: values.at.x, y: values.at.y },
    Confirm: ({ at, caught }) =>
      html`<${AtSquare} sheet=${pieceOf(sheet.id)} power=${power} values=${{ ...values, at }} caught=${caught} Form=${Form} />`,
  });
}
