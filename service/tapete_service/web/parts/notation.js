// What a line of notation would do, following it as it is typed, and examples of what can be written.
import { ask } from "../core/api.js";
import { html, useEffect, useState } from "../core/html.js";
import { percent, t } from "../core/language.js";
import { state } from "../core/store.js";
import { ProblemText } from "./controls.js";
import { Bar } from "./vitals.js";
import "../spanish/notation.js";

/** @typedef {Record<string, number>} Outcomes */
/** @typedef {{outcomes?: Outcomes, rolls?: Outcomes[], problem?: unknown}} Answer */

// Long enough that a roll which is half typed is seldom called a mistake.
const TYPING_MS = 500;

/** @param {string} label @param {number} share */
const bar = (label, share) =>
  html`<div class="odds-row"><span>${label}</span><${Bar} share=${share} /><b>${percent(share)}</b></div>`;

/** @param {Outcomes} outcomes */
export function chart(outcomes) {
  const { success, raise = 0, critical_failure: fumble = 0 } = outcomes;
  if (success !== undefined) {
    return [
      bar(t("Success or better"), success + raise),
      bar(t("With a raise"), raise),
      fumble > 0 && bar(t("Critical failure"), fumble),
    ];
  }
  const average = Object.entries(outcomes).reduce((sum, [total, chance]) => sum + Number(total) * chance, 0);
  const shown = new Intl.NumberFormat(state.prefs.language, { maximumFractionDigits: 1 }).format(average);
  return html`<p class="hint">${t("On average, {average}.", { average: shown })}</p>`;
}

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
  /** @type {[Answer | null, (answer: Answer | null) => void]} */
  const [answer, setAnswer] = useState(null);
  useEffect(() => {
    let wanted = true;
    const look = async () => {
      const got = await ask("/odds/roll", { notation }).catch((problem) => ({ problem }));
      if (wanted) setAnswer(got);
    };
    const timer = setTimeout(() => (notation.trim() ? look() : setAnswer(null)), TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [notation]);
  const rolls = answer?.rolls ?? (answer?.outcomes ? [answer.outcomes] : []);
  /** @param {number} place */
  const heading = (place) =>
    rolls.length > 1 && html`<b class="odds-target">${t("Roll {number}", { number: place + 1 })}</b>`;
  return html`
    <div class="odds" role="group" aria-label=${t("Odds")} aria-live="polite">
      ${answer?.problem && html`<p class="hint"><${ProblemText} problem=${answer.problem} /></p>`}
      ${rolls.map((outcomes, place) => [heading(place), chart(outcomes)])}
    </div>
    <${Examples} />
  `;
}
