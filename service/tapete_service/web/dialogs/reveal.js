// Showing players a sheet that was hidden, or whose numbers were.
import { change } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { closeDialog, openDialog } from "../core/store.js";
import { Button, Dialog } from "../parts/controls.js";
import { routeOf } from "./editor.js";

/** @typedef {{ id: string, hidden: boolean, secret_stats: boolean, notes: string, gm_notes?: string }} Piece */

/** @param {{ piece: Piece, changes: object }} props */
function NotesWillShow({ piece, changes }) {
  /** @param {object} notes */
  const reveal = async (notes) => (await change("PATCH", routeOf(piece.id), { ...changes, ...notes })) && closeDialog();
  const moved = { notes: "", gm_notes: [piece.gm_notes, piece.notes].filter(Boolean).join("\n") };
  return html`
    <${Dialog} title=${t("Players will be able to read these notes")}>
      <p class="listing">${piece.notes}</p>
      <div class="big-buttons">
        <${Button} kind="primary" onClick=${() => reveal(moved)}>${t("Move them to the GM’s notes, and show the rest")}<//>
        <${Button} onClick=${() => reveal({})}>${t("Show the notes too")}<//>
      </div>
    <//>
  `;
}

/**
 * @param {Piece} piece
 * @param {"hidden" | "secret_stats"} field
 */
export function toggleSecrecy(piece, field) {
  const changes = { [field]: !piece[field] };
  const after = { ...piece, ...changes };
  if (piece.notes && !after.hidden && !after.secret_stats) return openDialog(NotesWillShow, { piece, changes });
  return change("PATCH", routeOf(piece.id), changes);
}
