// The odds of a roll for a Dramatic Task, following the form as it changes.
import { ask } from "../core/api.js";
import { html, useEffect, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { chart } from "./notation.js";

/**
 * A refusal shows nothing here: sending the form gives its cause.
 * @param {{request: object}} props
 */
export function TaskOdds({ request }) {
  /** @type {[Record<string, number> | null, (outcomes: Record<string, number> | null) => void]} */
  const [outcomes, setOutcomes] = useState(null);
  const question = { ...request, faces: undefined };
  useEffect(() => {
    let wanted = true;
    ask("/odds/attempt-task", question)
      .then(
        (odds) => odds.outcomes,
        () => null,
      )
      .then((answer) => wanted && setOutcomes(answer));
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(question)]);
  return html`<div class="odds" role="group" aria-label=${t("Odds")} aria-live="polite">${outcomes && chart(outcomes)}</div>`;
}
