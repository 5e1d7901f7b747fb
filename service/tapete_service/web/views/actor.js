// One of the seat's characters, and a button for each request that the server would accept from them now.
import { boardOf } from "../board/figures.js";
import { turnInHand, turnsAtHand } from "../core/acting.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { queuedFor } from "../core/queue.js";
import { actAs } from "../core/session.js";
import { openDialog, state } from "../core/store.js";
import { encounterOf, isDown, nameOf, pieceOf } from "../core/table.js";
import { QueueAttack } from "../dialogs/attack.js";
import { CastButton } from "../dialogs/cast.js";
import { CharacterRoll } from "../dialogs/character-roll.js";
import { QueueOnMap } from "../dialogs/map-attack.js";
import { GearButton, isGearOffer } from "../dialogs/gear.js";
import { describeOffers } from "../dialogs/offers.js";
import { enteredCards, enteredDice } from "../dialogs/overrides.js";
import { QueueTurn } from "../dialogs/queue-turn.js";
import { RollDialog } from "../dialogs/roll.js";
import { Orders } from "../dialogs/settings.js";
import { unoffered } from "../dialogs/unoffered.js";
import { Button, Panel } from "../parts/controls.js";
import { Fields, folded, refusing, text } from "../parts/form.js";
import { RunningPowers } from "../parts/powers.js";
import { Tags, Vitals } from "../parts/vitals.js";
import { ActionsLeft, QueuedTurn, Withheld } from "./turn.js";

function Offers({ offers, onTake }) {
  return html`
    <div class="big-buttons">
      ${offers.map(({ label, cost, kind, take }) => html`<${Button} key=${label + cost} kind=${kind} cost=${cost} onClick=${() => onTake(take)}>${label}<//>`)}
    </div>
  `;
}

function PlanView({ sheet, turn }) {
  if (queuedFor(sheet.id)) return null;
  return html`
    ${sheet.weapons.length > 0 && html`<${Button} kind="small" onClick=${() => openDialog(boardOf(sheet.id) ? QueueOnMap : QueueAttack, { sheet, turn })}>${t("Queue an attack")}<//>`}
    <${Button} kind="small" onClick=${() => openDialog(QueueTurn, { turn })}>${t("Queue something else")}<//>
  `;
}

export function Actor() {
  // Most actions are one tap, and have no form in which to write one.
  const [next, setNext] = useState({});
  const onTake = (take) => {
    setNext({});
    return refusing(() => take(next.label, next));
  };
  const [all, agenda] = [turnsAtHand(), turnInHand()];
  if (!agenda) return null;
  const sheet = pieceOf(agenda.character);
  const offers = [...describeOffers(agenda.offers.filter((offer) => !isGearOffer(offer, sheet)), sheet), ...unoffered(sheet)];
  const [main, rest] = [offers.filter((one) => one.prominent), offers.filter((one) => !one.prominent)];
  const waits = !agenda.my_turn && encounterOf(sheet.id) && !isDown(sheet) && !agenda.offers.some((one) => one.route === "resolve-attack");
  return html`
    <${Panel} title=${nameOf(sheet.id)} kind="actor" tools=${html`<${Vitals} piece=${sheet} />`}>
      ${all.length > 1 && html`
        <div class="tabs" role="group" aria-label=${t("Act as")}>
          ${all.map((one) => html`<button type="button" aria-pressed=${one === agenda} onClick=${() => actAs(one.character)}>${nameOf(one.character)}</button>`)}
        </div>`}
      <${Tags} piece=${sheet} />
      <${ActionsLeft} actions=${agenda.actions_left} />
      <${QueuedTurn} sheet=${sheet} />
      <${Offers} offers=${main} onTake=${onTake} />
      <${RunningPowers} sheet=${sheet} />
      ${rest.length > 0 && html`
        <details class="more-actions">
          <summary>${t("More actions")}</summary>
          <${Fields} fields=${[text("label", t("Label for the next action"), { wide: true }), folded(t("Dice or cards for the next action"), [enteredDice(), enteredCards()])]} values=${next} onChange=${setNext} />
          <${Offers} offers=${rest} onTake=${onTake} />
        </details>`}
      <${Withheld} key=${sheet.id} sheet=${sheet} turn=${agenda} />
      <div class="buttons">
        <${Button} kind="small" onClick=${() => openDialog(CharacterRoll, { sheet })}>${t("Roll a trait")}<//>
        ${waits && html`<${PlanView} sheet=${sheet} turn=${agenda} />`}
        <${CastButton} sheet=${sheet} offers=${agenda.offers} />
        <${GearButton} sheet=${sheet} offers=${agenda.offers} />
        <${Button} kind="small" onClick=${() => openDialog(Orders, { sheet })}>${t("Standing orders")}<//>
        <${Button} kind="small" onClick=${() => openDialog(RollDialog)}>${t("Other dice")}<//>
      </div>
    <//>
  `;
}
