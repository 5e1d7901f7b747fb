// What is left of a character's turn, what is queued for the next, and why an action is not offered.
import { squareName } from "../board/squares.js";
import { path, read } from "../core/api.js";
import { usePresentAnswer } from "../core/asking.js";
import { send } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { signed, t, term } from "../core/language.js";
import { castablesOf, powerName } from "../core/powers.js";
import { queuedFor } from "../core/queue.js";
import { state } from "../core/store.js";
import { namesOf } from "../core/table.js";
import { gearName, gearOf } from "../dialogs/fields.js";
import { Button } from "../parts/controls.js";
import "../spanish/stakes.js";

/** @import { Schemas } from "../client/index.js" */
/** @typedef {Record<string, any>} Values */

/** @param {{ actions?: Schemas["ActionsLeft"] | null }} props */
export function ActionsLeft({ actions }) {
  if (!actions) return null;
  const { left: count, fixed, penalty } = actions;
  const settled = count === 1 ? t("1 action left") : t("{count} actions left", { count });
  const left = fixed || count === 1 ? settled : t("Up to {count} actions, declared with the first roll", { count });
  const words = penalty ? t("{left}, at {penalty}.", { left, penalty: signed(penalty) }) : `${left}.`;
  return html`<p class="hint actions-left">${count ? words : t("No actions left.")}</p>`;
}

/** @param {Values} sheet @param {Values} request */
function nameOfRequest(sheet, request) {
  if (request.caster) {
    const known = castablesOf(sheet).find((one) => one.send === request.power);
    return t("Cast: {power}", { power: known ? powerName(known) : term("power", request.power) });
  }
  const action = request.attacker ? "attack" : (request.use ?? request.maneuver ?? request.action);
  const gear = request.weapon ?? request.item;
  const about = gear ? gearName(gearOf(sheet, gear)) : request.trait && term("trait", request.trait);
  return [action ? term("action", action) : t("Roll"), about ?? request.notation].filter(Boolean).join(": ");
}

/** @param {Values} sheet @param {Values} step */
function stepInWords(sheet, step) {
  const { targets = [], options = {}, target, ally } = step;
  const aimed = [...targets.map((/** @type {Values} */ one) => one.character ?? one.vehicle), target, ally].filter(
    Boolean,
  );
  const what = nameOfRequest(sheet, step);
  const how = [
    step.to && squareName(step.to),
    step.at && squareName(step.at),
    options.rof > 1 && t("rate {rate}", { rate: options.rof }),
    options.called_shot && term("called_shot", options.called_shot),
    ...(step.power_modifiers ?? []).map((/** @type {string} */ one) => term("power_modifier", one)),
    options.modifier && signed(options.modifier),
    step.label,
  ].filter(Boolean);
  return (
    (aimed.length ? t("{what} on {who}", { what, who: namesOf(aimed) }) : what) +
    (how.length ? ` (${how.join(", ")})` : "")
  );
}

/** @param {{ sheet: Values }} props */
export function QueuedTurn({ sheet }) {
  const plan = queuedFor(sheet.id);
  if (!plan) return null;
  return html`
    <div class="queued" role="group" aria-label=${t("Queued for the next turn")}>
      <b>${t("Queued for the next turn")}</b>
      <ol>${plan.steps.map((step) => html`<li>${stepInWords(sheet, step)}</li>`)}</ol>
      ${plan.end_turn && html`<p class="hint">${plan.steps.length ? t("Then the turn ends.") : t("The turn passes with no action.")}</p>`}
      <${Button} kind="small" onClick=${() => send("DELETE", path`/characters/${sheet.id}/plan`)}>${t("Cancel the queued turn")}<//>
    </div>
  `;
}

/**
 * Why a weapon has no button is said at once in the character's turn. The other reasons are folded away.
 * @param {{ sheet: Values, turn: Schemas["CharacterAgenda"] }} props
 */
export function Withheld({ sheet, turn }) {
  const [open, setOpen] = useState(false);
  const attacks = turn.offers.filter((offer) => offer.route === "resolve-attack").map((offer) => offer.request.weapon);
  const mayAct = turn.my_turn && turn.actions_left?.left !== 0 && !state.table.decisions.length;
  const lacks =
    mayAct && (!attacks.length || sheet.weapons.some((/** @type {Values} */ one) => !attacks.includes(one.id)));
  /** @type {ReturnType<typeof usePresentAnswer<Schemas["WithheldInWords"]>>} */
  const { reply } = usePresentAnswer((open || lacks) && sheet.id, () =>
    read("/text/withheld", { character: sheet.id }),
  );
  const withheld = (reply?.withheld ?? []).filter((one) => one.request.item !== "unarmed");
  /** @param {typeof withheld} some */
  const reasonsOf = (some) => [...new Set(some.map((one) => one.detail))];
  /** @param {string} reason */
  const namesFor = (reason) =>
    [...new Set(withheld.filter((one) => one.detail === reason).map((one) => nameOfRequest(sheet, one.request)))].join(
      ", ",
    );
  const unarmed = withheld.filter((one) => one.route === "resolve-attack" && !attacks.includes(one.request.weapon));
  return html`
    ${lacks && reasonsOf(unarmed).map((reason) => html`<p class="hint no-attack">${reason}</p>`)}
    <details class="withheld" onToggle=${(/** @type {any} */ event) => setOpen(event.target.open)}>
      <summary>${t("Why is an action missing?")}</summary>
      ${open && html`<ul>${reasonsOf(withheld).map((reason) => html`<li><small>${namesFor(reason)}:</small> ${reason}</li>`)}</ul>`}
      ${reply && !withheld.length && html`<p class="hint">${t("Nothing is being refused.")}</p>`}
    </details>
  `;
}
