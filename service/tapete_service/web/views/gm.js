import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { everyone, isSavage } from "../core/table.js";
import { Amend, lastAction } from "../dialogs/amend.js";
import { Campaign } from "../dialogs/campaign.js";
import { DiceTables } from "../dialogs/dice-tables.js";
import { StartChase, StartFight } from "../dialogs/encounters.js";
import { AddPieces } from "../dialogs/importing.js";
import { CallRoll, MoreScenes } from "../dialogs/scenes.js";
import { Seats } from "../dialogs/seats.js";
import { Rules } from "../dialogs/settings.js";
import { Undo } from "../dialogs/undo.js";
import { Button, Panel } from "../parts/controls.js";
import { Secret } from "../parts/secrets.js";

export function GmTools() {
  const opens = (view, label, kind = "") => html`<${Button} kind="small ${kind}" onClick=${() => openDialog(view)}>${label}<//>`;
  const anyone = everyone().length > 0;
  const pool = isSavage() && html`<span class="hint">${t("GM’s Bennies")} <b>${state.table.gm_bennies}</b> <${Secret} /></span>`;
  return html`
    <${Panel} title=${t("GM")} kind="gm" tools=${pool}>
      <div class="buttons">
        ${opens(AddPieces, t("Add characters"), anyone ? "" : "primary")}
        ${opens(Seats, t("Invite"))}
        ${anyone && opens(CallRoll, t("Ask for a roll"))}
        ${anyone && opens(StartFight, t("Start a fight"))}
        ${anyone && isSavage() && opens(StartChase, t("Start a chase"))}
        ${isSavage() ? opens(MoreScenes, t("Fear, tasks and tables")) : opens(DiceTables, t("Dice tables"))}
        ${opens(Undo, t("Undo"))}
        ${lastAction() && opens(Amend, t("Amend"))}
        ${opens(Rules, t("Rules"))}
        ${opens(Campaign, t("More"))}
      </div>
    <//>
  `;
}
