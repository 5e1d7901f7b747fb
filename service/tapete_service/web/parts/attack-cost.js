// The ammunition that an attack would use, following its form.
import { usePresentAnswer } from "../core/asking.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { ProblemText } from "./controls.js";
import "../spanish/stakes.js";

/** @import { Schemas } from "../client/index.js" */

/**
 * @param {object} request
 * @param {number} [times] For a turn that is still to come.
 * @returns {Promise<any>}
 */
export const costOf = (request, times) =>
  state.client.request("POST", "/odds/attack-cost", { body: request, params: { times }, retries: [] });

/** @param {{ request: object, times?: number, withRefusal: boolean }} props */
export function AttackCost({ request, times, withRefusal }) {
  // Not while the attack itself is being sent, when it would be refused as one too many.
  const question = !state.busy && [request, times];
  /** @type {ReturnType<typeof usePresentAnswer<Schemas["AttackCost"]>>} */
  const { reply, problem } = usePresentAnswer(question, () => costOf(request, times));
  if (problem) return withRefusal && html`<p class="hint"><${ProblemText} problem=${problem} /></p>`;
  if (reply?.ammo_left == null) return null;
  const { ammo_spent: spent, ammo_left: left } = reply;
  const certain = spent
    ? t("Ammunition: uses {spent}, leaves {left}.", { spent, left })
    : t("Ammunition: {left}.", { left });
  return html`<p class="ammunition">${certain} ${reply.may_spend_more && t("The rolls may use some.")}</p>`;
}
