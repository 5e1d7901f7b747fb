// The ammunition that an attack would use, and in the special game its check, following its form.
import { usePresentAnswer } from "../core/asking.js";
import { html } from "../core/html.js";
import { signed, t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { own } from "../core/table.js";
import { ProblemText } from "./controls.js";
import "../spanish/options.js";
import "../spanish/stakes.js";

/** @import { Schemas } from "../client/index.js" */

/**
 * @param {object} request
 * @param {number} [times] For a turn that is still to come.
 * @returns {Promise<any>}
 */
export const costOf = (request, times) =>
  state.client.request("POST", "/odds/attack-cost", { body: request, params: { times }, retries: [] });

/** @param {Schemas["PlannedCheck"]} check */
function swayOf({ advantages, disadvantages }) {
  if (advantages.length && disadvantages.length) return t("Advantage and disadvantage cancel out.");
  const sources = [...advantages, ...disadvantages];
  const words = { range: t("out of range"), weapon: t("from the weapon"), heavy: t("heavy weapon") };
  const why = sources.filter((one) => one !== "declared").map((one) => own(words, one) ?? term("condition", one));
  const sway = advantages.length ? t("Advantage") : t("Disadvantage");
  return sources.length > 0 && (why.length ? `${sway}: ${why.join(", ")}.` : `${sway}.`);
}

/** @param {{ check: Schemas["PlannedCheck"] }} props */
function Check({ check }) {
  const rolled = { attribute: term("trait", check.attribute), modifier: signed(check.modifier) };
  return html`
    <p class="ammunition planned-check">
      ${t("Rolls {attribute}: 2d6 {modifier}.", rolled)} ${check.skilled && t("Has the skill.")} <b>${swayOf(check)}</b>
    </p>`;
}

/** @param {{ request: object, times?: number, withRefusal: boolean }} props */
export function AttackCost({ request, times, withRefusal }) {
  // Not while the attack itself is being sent, when it would be refused as one too many.
  const question = !state.busy && [request, times];
  /** @type {ReturnType<typeof usePresentAnswer<Schemas["AttackCost"]>>} */
  const { reply, problem } = usePresentAnswer(question, () => costOf(request, times));
  if (problem) return withRefusal && html`<p class="hint"><${ProblemText} problem=${problem} /></p>`;
  const check = reply?.check && html`<${Check} check=${reply.check} />`;
  if (reply?.ammo_left == null) return check;
  const { ammo_spent: spent, ammo_left: left } = reply;
  const certain = spent
    ? t("Ammunition: uses {spent}, leaves {left}.", { spent, left })
    : t("Ammunition: {left}.", { left });
  return html`${check}<p class="ammunition">${certain} ${reply.may_spend_more && t("The rolls may use some.")}</p>`;
}
