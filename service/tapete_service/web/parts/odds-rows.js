// Chances, drawn as bars.
import { html } from "../core/html.js";
import { percent, t } from "../core/language.js";
import { state } from "../core/store.js";
import { Bar } from "./vitals.js";
import "../spanish/notation.js";

/** @type {(label: string, share: number) => unknown} */
export const oddsRow = (label, share) =>
  html`<div class="odds-row"><span>${label}</span><${Bar} share=${share} /><b>${percent(Math.max(0, share))}</b></div>`;

/** A roll's outcomes, or its average if it has only totals. @param {Record<string, number>} outcomes */
export function outcomeRows(outcomes) {
  const { success, raise = 0, critical_failure: fumble = 0 } = outcomes;
  if (success !== undefined) {
    return [
      oddsRow(t("Success or better"), success + raise),
      oddsRow(t("With a raise"), raise),
      fumble > 0 && oddsRow(t("Critical failure"), fumble),
    ];
  }
  const average = Object.entries(outcomes).reduce((sum, [total, chance]) => sum + Number(total) * chance, 0);
  const shown = new Intl.NumberFormat(state.prefs.language, { maximumFractionDigits: 1 }).format(average);
  return html`<p class="hint">${t("On average, {average}.", { average: shown })}</p>`;
}
