// How the tasks stand, and for the GM the rolls that they have called for.
import { rule } from "../core/commands.js";
import { html } from "../core/html.js";
import { signed, t, term } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { encounterOf, isGm, nameOf, runs } from "../core/table.js";
import { DiceTables } from "../dialogs/dice-tables.js";
import { SetDramaticTask } from "../dialogs/scenes.js";
import { Button } from "../parts/controls.js";
import { Secret } from "../parts/secrets.js";
import { Bar } from "../parts/vitals.js";
import "../spanish/scenes.js";

/** @typedef {Record<string, any>} Values */

/** @type {(label: string, onClick: () => unknown) => unknown} */
const quiet = (label, onClick) => html`<${Button} kind="quiet" onClick=${onClick}>${label}<//>`;

/** @param {Values} task */
function standing({ outcome, encounter, round, rounds, skills = [] }) {
  /** @type {Record<string, string>} */
  const endings = {
    won: t("Achieved"),
    out_of_time: t("Failed: time ran out"),
    complication: t("Failed: a complication"),
    tallied: t("Time is up"),
  };
  if (outcome) return endings[outcome];
  const time = encounter ? t("Round {number} of {limit}", { number: round, limit: rounds }) : t("Suspended");
  return [time, ...skills.map((/** @type {string} */ name) => term("trait", name))].join(" · ");
}

/**
 * This seat's characters who have yet to act on a club, and could lose the task with it.
 * @param {Values} task
 * @returns {string[]}
 */
function atRisk(task) {
  const acting = state.agenda.characters.filter((/** @type {Values} */ one) =>
    one.offers.some((/** @type {Values} */ offer) => offer.request.task === task.id),
  );
  const cardOf = (/** @type {string} */ id) => {
    const combatant = encounterOf(id)?.combatants.find((one) => one.characters.includes(id));
    return combatant && "card" in combatant ? combatant.card : null;
  };
  return acting
    .map((/** @type {Values} */ one) => one.character)
    .filter((/** @type {string} */ id) => runs(id) && cardOf(id)?.endsWith("C"));
}

/** @param {{ task: Values }} props */
function Task({ task }) {
  const needed = task.goal ?? (task.hidden_goal ? "?" : null);
  const warn = (/** @type {string} */ id) =>
    html`<p class="risk">♣ ${t("{who} holds a club: −2, and a failed attempt loses the task. Supporting or passing is safe.", { who: nameOf(id) })}</p>`;
  const editable = task.rounds && !task.outcome;
  return html`
    <div class="task">
      <span>${task.name ?? task.id} <b>${Math.min(task.progress, task.goal ?? task.progress)}${needed && `/${needed}`}</b>
        ${" "}${task.hidden_goal && task.goal && html`<${Secret}>${t("Secret goal")}<//>`}</span>
      ${task.goal && html`<${Bar} share=${task.progress / task.goal} />`}
      ${task.rounds && html`<small class="hint">${standing(task)}</small>`}
      ${
        isGm() &&
        html`<span>
        ${editable && quiet(task.encounter ? t("Edit") : t("Resume"), () => openDialog(SetDramaticTask, { task }))}
        ${quiet(t("Remove"), () => rule("end_task", { task: task.id }))}
      </span>`
      }
      ${task.encounter && atRisk(task).map(warn)}
    </div>`;
}

/** @param {Values} result */
function verdict({ outcome, raises, succeeded }) {
  if (outcome === "waiting") return t("Waiting");
  if (outcome === "declined") return t("Did not roll");
  if (outcome === "partial" && !succeeded) return t("Partial, declined");
  if (raises) return raises > 1 ? t("{count} raises", { count: raises }) : t("A raise");
  return term("outcome", outcome);
}

/** @param {{ call: Values }} props */
function RollCall({ call }) {
  const traits = call.traits.map((/** @type {string} */ name) => term("trait", name)).join(" / ");
  const title = [`${traits}${call.modifier ? ` ${signed(call.modifier)}` : ""}`, call.label]
    .filter(Boolean)
    .join(" · ");
  /** @type {Values[]} */
  const results = [...call.results].sort((a, b) => (b.total ?? -1e9) - (a.total ?? -1e9));
  const unanswered = state.table.decisions.some(
    (/** @type {Values} */ one) =>
      one.kind === "called_roll" && results.some((it) => it.outcome === "waiting" && it.character === one.character),
  );
  return html`
    <div class="roll-call" role="group" aria-label=${title}>
      <b>${title}</b> ${call.visibility !== "all" && html`<${Secret} />`}
      <ul>${results.map(
        (one) => html`
        <li class=${one.succeeded ? "succeeded" : ""}>
          <span>${nameOf(one.character)}${call.traits.length > 1 && one.trait && html` <small>${term("trait", one.trait)}</small>`}</span>
          <span>${verdict(one)}</span><b>${one.total}</b>
        </li>`,
      )}</ul>
      <div class="buttons">
        ${unanswered && quiet(t("Roll for the rest"), () => rule("hurry_roll_call", { call: call.id }))}
        ${quiet(unanswered ? t("Call it off") : t("Put away"), () => rule("close_roll_call", { call: call.id }))}
      </div>
    </div>`;
}

/** Of the calls that are all answered, only the last stays unfolded. */
export function Scenes() {
  /** @type {Values[]} */
  const calls = [...state.table.roll_calls].reverse();
  const isOpen = (/** @type {Values} */ call) =>
    call.results.some((/** @type {Values} */ one) => one.outcome === "waiting");
  const older = calls.slice(1).filter((call) => !isOpen(call));
  const shown = (/** @type {Values} */ call) => html`<${RollCall} key=${call.id} call=${call} />`;
  return html`
    ${state.table.tasks.map((/** @type {Values} */ task) => html`<${Task} key=${task.id} task=${task} />`)}
    ${calls.filter((call) => !older.includes(call)).map(shown)}
    ${older.length > 0 && html`<details><summary>${t("Earlier rolls")}</summary>${older.map(shown)}</details>`}
    ${state.table.you.role === "player" && state.table.dice_tables.length > 0 && quiet(t("Dice tables"), () => openDialog(DiceTables))}`;
}
