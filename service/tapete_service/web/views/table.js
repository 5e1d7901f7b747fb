import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { forgetSeat } from "../core/saved.js";
import { roomy, state } from "../core/store.js";
import { isGm } from "../core/table.js";
import { Panel } from "../parts/controls.js";
import { Actor } from "./actor.js";
import { Board } from "./board.js";
import { Encounter } from "./encounter.js";
import { GmTools } from "./gm.js";
import { Log } from "./log.js";
import { Now } from "./now.js";
import { Roster } from "./roster.js";
import { SubmittedSheets } from "./submitted.js";

export function Table() {
  if (state.refused) {
    return html`
      <main class="alone">
        <${Panel} title=${t("This link does not open a table")}>
          <p>${t("The seat was revoked, the table was deleted, or the link is incomplete. Ask your GM for a new invitation.")}</p>
          <a href="#" onClick=${() => forgetSeat(state.seat)}>${t("Back to the start")}</a>
        <//>
      </main>
    `;
  }
  if (!state.table) return html`<main class="alone"><p class="hint">${t("Opening the table…")}</p></main>`;
  const now = html`<${Now} key="now" />`;
  const felt = state.table.encounters.map((encounter) => html`<${Encounter} key=${encounter.id} encounter=${encounter} />`);
  const boards = state.table.encounters.map((encounter) => html`<${Board} key=${`map of ${encounter.id}`} encounter=${encounter} />`);
  const actor = html`<${Actor} key="actor" />`;
  const roster = html`<${Roster} key="roster" />`;
  const tools = isGm() && html`<${GmTools} key="tools" />`;
  const sheets = html`<${SubmittedSheets} key="sheets" />`;
  // For the GM, and for a player with nobody to play, it is the next thing to do.
  const [early, late] = isGm() || !state.table.you.characters.length ? [sheets, null] : [null, sheets];
  const log = html`<${Log} key="log" />`;
  // The order in the document is the order on screen, so that the keyboard and a screen reader follow the eye.
  const play = state.editing || state.table.encounters.some((one) => one.map) ? [boards, actor, felt] : [felt, actor];
  const columns = roomy.matches ? [[now, early, ...play, roster, late], [tools, log]] : [[now, early, log, boards, actor, felt, tools, roster, late]];
  return html`<main class="table">${columns.map((panels) => html`<div class="column">${panels}</div>`)}</main>`;
}
