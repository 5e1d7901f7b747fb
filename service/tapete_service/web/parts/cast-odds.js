// What a casting would cost and bring.
import { ask } from "../core/api.js";
import { usePresentAnswer } from "../core/asking.js";
import { html } from "../core/html.js";
import { percent, t } from "../core/language.js";
import { nameOf } from "../core/table.js";
import { ProblemText } from "./controls.js";
import { oddsRow } from "./odds-rows.js";
import "../spanish/powers.js";

/** @import { Schemas } from "../client/index.js" */
/** @typedef {Record<string, any>} Values */

/** @type {(request: Values) => Promise<Schemas["CastOdds"]>} */
export const oddsOfCasting = (request) => ask("/odds/cast", request);

/** @type {(request: Values | false) => ReturnType<typeof usePresentAnswer<Schemas["CastOdds"]>>} */
export const useCastOdds = (request) => usePresentAnswer(request, () => oddsOfCasting(request || {}));

/** @type {(odds: Schemas["CastOdds"]) => [string, number][]} */
export const activation = ({ outcomes }) => [
  [t("It is cast"), outcomes.success + outcomes.raise],
  [t("With a raise"), outcomes.raise],
  [t("Backlash"), outcomes.critical_failure],
];

/** @type {(odds: Schemas["CastTargetOdds"]) => string} */
export const fateOf = ({ works, harm }) =>
  harm
    ? t("{harmed} hurt, {out} out", { harmed: percent(harm.shaken_or_worse), out: percent(harm.incapacitated) })
    : t("{share} affected", { share: percent(works) });

/** @param {{ sheet: Values, cost: number }} props */
export function PointsLeft({ sheet, cost }) {
  const { power_points: points } = sheet;
  return cost > points
    ? html`<p class="caution">${t("It costs {cost} PP, and there are only {points}.", { cost, points })}</p>`
    : html`<p class="hint">${t("It costs {cost} PP of {points}, and leaves {left}.", { cost, points, left: points - cost })}</p>`;
}

/** @param {{ answer: ReturnType<typeof useCastOdds> }} props */
export function CastOdds({ answer: { reply, problem } }) {
  const rows = reply ? activation(reply) : [];
  // A willing target gets whatever is cast, which the first row says already.
  const targets = Object.entries(reply?.targets ?? {}).filter(
    ([, one]) => one.harm || Math.abs(one.works - rows[0][1]) > 1e-6,
  );
  return html`
    <div class="odds" role="group" aria-label=${t("Odds")} aria-live="polite" aria-busy=${!reply && !problem}>
      ${problem && html`<p class="hint"><${ProblemText} problem=${problem} /></p>`}
      ${rows.map(([label, share]) => oddsRow(label, share))}
      ${targets.map(([id, one]) => html`<p><b class="odds-target">${nameOf(id)}:</b> ${fateOf(one)}</p>`)}
    </div>
  `;
}
