// The odds of a roll for a Dramatic Task, following the form as it changes.
import { ask } from "../core/api.js";
import { useLatestAnswer } from "../core/asking.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { outcomeRows } from "./odds-rows.js";

/** @import { Schemas } from "../client/index.js" */

/**
 * A refusal shows nothing here: sending the form gives its cause.
 * @param {{request: object}} props
 */
export function TaskOdds({ request }) {
  const question = { ...request, faces: undefined };
  /** @type {ReturnType<typeof useLatestAnswer<Schemas["RollOdds"]>>} */
  const { reply } = useLatestAnswer(question, () => ask("/odds/attempt-task", question));
  return html`<div class="odds" role="group" aria-label=${t("Odds")} aria-live="polite">${reply && outcomeRows(reply.outcomes)}</div>`;
}
