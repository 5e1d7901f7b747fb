// The exact odds of an attack, following the form as it changes.
import { ask } from "../core/api.js";
import { html, useEffect, useState } from "../core/html.js";
import { percent, t } from "../core/language.js";
import { isGlimpse, isSavage, nameOf, pieceOf } from "../core/table.js";
import { AttackCost } from "./attack-cost.js";
import { ProblemText } from "./controls.js";
import { Bar } from "./vitals.js";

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
  const [answer, setAnswer] = useState(null);
  const ids = (request.targets ?? []).map((one) => one.character ?? one.vehicle);
  const secret = ids.some((id) => !pieceOf(id) || isGlimpse(pieceOf(id)));
  const asked = JSON.stringify(request);
  useEffect(() => {
    let wanted = !secret;
    const fetchOdds = () => ask("/odds/resolve-attack", request).catch((problem) => ({ problem }));
    const timer = setTimeout(() => wanted && fetchOdds().then((got) => wanted && setAnswer({ ...got, asked })), answer ? TYPING_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked]);
  const chart = ([id, odds]) => html`
    ${ids.length !== 1 && html`<b class="odds-target">${nameOf(id)}</b>`}
    ${chances(odds).map(([label, share]) => html`
      <div class="odds-row"><span>${label}</span><${Bar} share=${share} /><b>${percent(Math.max(0, share))}</b></div>`)}
  `;
  return html`
    <div class="odds" role="group" aria-label=${t("Odds")} aria-live="polite" aria-busy=${!secret && answer?.asked !== asked}>
      ${secret
        ? html`<p class="hint">${t("This target’s numbers are secret, so there are no odds.")}</p>`
        : answer?.problem
          ? html`<p class="hint"><${ProblemText} problem=${answer.problem} /></p>`
          : Object.entries(answer?.targets ?? {}).map(chart)}
      <${AttackCost} request=${request} times=${times} withRefusal=${secret || !answer?.problem && times} />
    </div>
  `;
}
