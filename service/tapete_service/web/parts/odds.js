// The exact odds of an attack, following the form as it changes.
import { ask } from "../core/api.js";
import { useLatestAnswer } from "../core/asking.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { isGlimpse, isSavage, nameOf, pieceOf } from "../core/table.js";
import { AttackCost } from "./attack-cost.js";
import { ProblemText } from "./controls.js";
import { oddsRow } from "./odds-rows.js";

const TYPING_MS = 150;

export function chances(odds) {
  const wounded = odds.wounds && 1 - odds.wounds[0];
  return [
    [t("Hit"), odds.hit],
    [t("Shaken or worse"), isSavage() ? odds.shaken_or_worse : null],
    [t("Wounded"), wounded],
    [t("Taken out"), odds.incapacitated],
  ].filter(([, share]) => share != null);
}

/** `times` is for an attack that is queued. */
export function Odds({ request, times }) {
  const ids = (request.targets ?? []).map((one) => one.character ?? one.vehicle);
  const secret = ids.some((id) => !pieceOf(id) || isGlimpse(pieceOf(id)));
  const { reply, problem, isStale } = useLatestAnswer(!secret && request, () => ask("/odds/resolve-attack", request), TYPING_MS);
  const chart = ([id, odds]) => html`
    ${ids.length !== 1 && html`<b class="odds-target">${nameOf(id)}</b>`}
    ${chances(odds).map(([label, share]) => oddsRow(label, share))}
  `;
  return html`
    <div class="odds" role="group" aria-label=${t("Odds")} aria-live="polite" aria-busy=${!secret && isStale}>
      ${secret
        ? html`<p class="hint">${t("This target’s numbers are secret, so there are no odds.")}</p>`
        : problem
          ? html`<p class="hint"><${ProblemText} problem=${problem} /></p>`
          : Object.entries(reply?.targets ?? {}).map(chart)}
      <${AttackCost} request=${request} times=${times} withRefusal=${secret || !problem && times} />
    </div>
  `;
}
