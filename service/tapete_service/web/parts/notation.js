// What a line of notation would do, following it as it is typed, and examples of what can be written.
import { ask } from "../core/api.js";
import { useLatestAnswer } from "../core/asking.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { ProblemText } from "./controls.js";
import { outcomeRows } from "./odds-rows.js";
import "../spanish/notation.js";

/** @typedef {Record<string, number>} Outcomes */

// Long enough that a roll which is half typed is seldom called a mistake.
const TYPING_MS = 500;

function Examples() {
  const examples = [
    ["s8+2", t("A Wild Card’s d8, with the Wild Die")],
    ["e6", t("An Extra’s d6")],
    ["s8t6", t("Against 6")],
    ["2d6!+1", t("Dice that ace")],
    ["s8; 2d6!", t("Several rolls")],
    ["2d6 adv", t("One more die, without the lowest")],
    ["2d6r1", t("Reroll each 1")],
    ["6d6>=5", t("Count successes")],
  ];
  return html`
    <details>
      <summary>${t("What can be written")}</summary>
      ${examples.map(([example, meaning]) => html`<p class="listing"><b>${example}</b> ${meaning}</p>`)}
    </details>
  `;
}

/** @param {{notation?: string}} props */
export function NotationPreview({ notation = "" }) {
  const look = async () => (notation.trim() ? ask("/odds/roll", { notation }) : {});
  /** @type {ReturnType<typeof useLatestAnswer<{ outcomes?: Outcomes, rolls?: Outcomes[] }>>} */
  const { reply, problem } = useLatestAnswer({ notation }, look, TYPING_MS);
  const rolls = reply?.rolls ?? (reply?.outcomes ? [reply.outcomes] : []);
  /** @param {number} place */
  const heading = (place) =>
    rolls.length > 1 && html`<b class="odds-target">${t("Roll {number}", { number: place + 1 })}</b>`;
  return html`
    <div class="odds" role="group" aria-label=${t("Odds")} aria-live="polite">
      ${problem && html`<p class="hint"><${ProblemText} problem=${problem} /></p>`}
      ${rolls.map((outcomes, place) => [heading(place), outcomeRows(outcomes)])}
    </div>
    <${Examples} />
  `;
}
