// The sheets that players send to the GM: sending one, and reviewing those that wait.
import { path } from "../core/api.js";
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { isGm, isSavage, named, nameOf } from "../core/table.js";
import { ImportDialog } from "../dialogs/import-form.js";
import { Button, Dialog, Panel } from "../parts/controls.js";
import { FormDialog, filled, hint, longText, select } from "../parts/form.js";
import { ImportedSheet, ImportWarnings } from "../parts/imported.js";

/** @typedef {{ id: string, seat: string, character: string | null, sheet: any, warnings: string[], not_applied: any[] }} Submitted */

function SendSheet() {
  const own = state.table.you.characters.filter((/** @type {string} */ id) => id in state.table.characters);
  const fields = () => [
    own.length > 0 && select("character", t("It is for"), [[null, t("A new character")], ...named(own)]),
    hint(t("Only the GM sees it until it is accepted.")),
  ];
  return html`
    <${ImportDialog} title=${t("Send my sheet")} confirm=${t("Send to the GM")} to="/submitted-sheets" fields=${fields}
      params=${(/** @type {any} */ { character }) => filled({ character, player: !character })}
      onlyOne=${(/** @type {any} */ { character }) => character && t("Only one sheet can update a character.")} />
  `;
}

/** @param {Submitted} one */
function decline(one) {
  openDialog(FormDialog, {
    title: t("Decline"),
    kind: "danger",
    fields: [longText("reason", t("Why, for its player alone"), { maxLength: 1000 })],
    onSubmit: (/** @type {object} */ values) => send("POST", path`/submitted-sheets/${one.id}/decline`, filled(values)),
  });
}

/** @param {{ one: Submitted }} props */
function Review({ one }) {
  const footer = isGm()
    ? html`
      <${Button} kind="small danger" onClick=${() => decline(one)}>${t("Decline")}<//>
      <${Button} kind="small primary" onClick=${() => send("POST", path`/submitted-sheets/${one.id}/accept`)}>${t("Accept")}<//>`
    : html`<${Button} kind="small danger" onClick=${() => send("DELETE", path`/submitted-sheets/${one.id}`)}>${t("Withdraw it")}<//>`;
  return html`
    <${Dialog} title=${senderOf(one)} footer=${html`<div class="buttons">${footer}</div>`}>
      <${ImportWarnings} warnings=${one.warnings} />
      <${ImportedSheet} sheet=${one.sheet} notApplied=${one.not_applied} updates=${one.character && nameOf(one.character)} />
    <//>
  `;
}

/** @param {Submitted} one */
function senderOf(one) {
  const seat = state.table.seats.find((/** @type {{ id: string }} */ { id }) => id === one.seat);
  return t("{name}, from {seat}", { name: one.sheet.name ?? one.sheet.id, seat: seat?.name ?? "?" });
}

export function SubmittedSheets() {
  /** @type {Submitted[]} */
  const waiting = state.table.submitted_sheets;
  const maySend = isSavage() && state.table.you.role === "player";
  if (!maySend && !waiting.length) return null;
  const urgent = isGm() || (!state.table.you.characters.length && !waiting.length) ? "primary" : "";
  return html`
    <${Panel} title=${waiting.length ? t("Sheets that wait for the GM") : t("Your sheet")}>
      <div class="buttons">
        ${waiting.map((one) => html`<${Button} kind="small ${urgent}" onClick=${() => openDialog(Review, { one })}>${senderOf(one)}<//>`)}
        ${maySend && html`<${Button} kind="small ${urgent}" onClick=${() => openDialog(SendSheet)}>${t("Send my sheet")}<//>`}
      </div>
    <//>
  `;
}
