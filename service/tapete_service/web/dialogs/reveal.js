// Showing players a sheet that was hidden, or whose numbers were.
import { change } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { closeDialog, openDialog } from "../core/store.js";
import { Button, Dialog } from "../parts/controls.js";

/** @typedef {{ id: string, name?: string, notes?: string }} Weapon */
/** @typedef {{ hidden: boolean, secret_stats: boolean, notes: string, gm_notes?: string, weapons: Weapon[] }} Piece */

/** @param {Piece} piece */
const isSecret = (piece) => piece.hidden || piece.secret_stats;

/** @param {Piece} piece */
function publicNotes({ notes, weapons }) {
  const ofWeapons = weapons.filter((one) => one.notes).map((one) => `${one.name ?? one.id}: ${one.notes}`);
  return [notes, ...ofWeapons].filter(Boolean).join("\n");
}

/** @param {{ route: string, after: Piece, changes: object }} props */
function NotesWillShow({ route, after, changes }) {
  /** @param {object} notes */
  const reveal = async (notes) => (await change("PATCH", route, { ...changes, ...notes })) && closeDialog();
  const moved = {
    notes: "",
    weapons: after.weapons.map((one) => ({ ...one, notes: "" })),
    gm_notes: [after.gm_notes, publicNotes(after)].filter(Boolean).join("\n"),
  };
  return html`
    <${Dialog} title=${t("Players will be able to read these notes")}>
      <p class="listing">${publicNotes(after)}</p>
      <div class="big-buttons">
        <${Button} kind="primary" onClick=${() => reveal(moved)}>${t("Move them to the GM’s notes, and show the rest")}<//>
        <${Button} onClick=${() => reveal({})}>${t("Show the notes too")}<//>
      </div>
    <//>
  `;
}

/**
 * Edits a sheet with `request`, but asks first if that would show players notes that they could not read.
 * @param {typeof change} request
 * @param {string} route
 * @param {Piece} piece
 * @param {Partial<Piece>} changes
 */
export function editMindingNotes(request, route, piece, changes) {
  const after = { ...piece, ...changes };
  const publishes = isSecret(piece) && !isSecret(after) && publicNotes(after);
  return publishes ? openDialog(NotesWillShow, { route, after, changes }) : request("PATCH", route, changes);
}
