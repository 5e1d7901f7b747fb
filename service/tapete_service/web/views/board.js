// An encounter's map: in play, under a template, or in the GM's hands.
import { Aiming } from "../board/aiming.js";
import { Editor, editMap } from "../board/editing.js";
import { mapOf, placeOf } from "../board/figures.js";
import { Playing } from "../board/playing.js";
import { turnInHand } from "../core/acting.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { charactersIn, isGm, namesOf } from "../core/table.js";
import { ShareMap } from "../dialogs/map-sharing.js";
import { Button, Panel } from "../parts/controls.js";
import "../spanish/map.js";

/** @import { BattleMap, Encounter } from "../board/squares.js" */

/**
 * @param {Encounter} encounter
 * @returns {string[]}
 */
const actingIn = ({ combatants, acting }) => [
  ...(combatants.find((one) => one.id === acting.at(-1))?.characters ?? []),
];

/** @param {{ encounter: Encounter, map: BattleMap }} props */
function Footer({ encounter, map }) {
  const absent = isGm() ? charactersIn(encounter).filter((/** @type {string} */ id) => !placeOf(map, id)) : [];
  return html`
    ${absent.length > 0 && html`<p class="caution">${t("Not on the map")}: ${namesOf(absent)}</p>`}
    <div class="buttons">
      ${isGm() && html`<${Button} kind="quiet" onClick=${() => editMap(encounter, map)}>${t("Edit the map")}<//>`}
      <${Button} kind="quiet" onClick=${() => openDialog(ShareMap, { encounter: encounter.id })}>${t("Share the map")}<//>
    </div>
  `;
}

/** @param {{ encounter: Encounter }} props */
export function Board({ encounter }) {
  const { aiming, editing } = state;
  if (editing?.encounter === encounter.id) {
    return html`<${Panel} title=${t("Map")} kind="board in-hand"><${Editor} encounter=${encounter} editing=${editing} acting=${actingIn(encounter)} /><//>`;
  }
  const map = mapOf(encounter);
  if (!map) return null;
  const ifHere = (/** @type {any} */ one) => (one && placeOf(map, one.character) ? one : undefined);
  const [aimed, turn, acting] = [ifHere(aiming), ifHere(turnInHand()), actingIn(encounter)];
  const inHand = !editing && (aiming ? aimed : turn);
  return html`
    <${Panel} title=${t("Map")} kind="board ${inHand ? "in-hand" : ""}">
      ${
        aimed
          ? html`<${Aiming} map=${map} aiming=${aimed} acting=${acting} />`
          : html`<${Playing} encounter=${encounter} map=${map} turn=${turn} acting=${acting} />`
      }
      <${Footer} encounter=${encounter} map=${map} />
    <//>
  `;
}
