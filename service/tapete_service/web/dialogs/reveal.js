// Showing players a sheet that was hidden, or whose numbers were.
import { change } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { closeDialog, openDialog } from "../core/store.js";
import { Button, Dialog } from "../parts/controls.js";

/** @typedef {{ id: string, name?: string, notes?: string }} Weapon */
/** @typedef {{ hidden: boolean, secret_stats: boolean, notes: string, gm_notes?: string, weapons: Weapon[], items?: Weapon[] }} Piece */

/** @param {Piece} piece */
const isSecret = (piece) => piece.hidden || piece.secret_stats;

/** @param {Piece} piece */
function publicNotes({ notes, weapons, items = [] }) {
  const ofGear = [...weapons, ...items].filter((one) => one.notes).map((one) => `${one.name ?? one.id}: ${one.notes}`);
  return [notes, ...ofGear].filter(Boolean).join("\n");
}

/** @param {{ route: string, after: Piece, changes: Record<string, any>, request: typeof change }} props */
function NotesWillShow({ route, after, changes, request }) {
  /** @param {object} notes */
  const reveal = async (notes) => (await request("PATCH", route, { ...changes, ...notes })) && closeDialog();
  /** A patch has the whole list, or changes by id. @type {(patch: any, things?: Weapon[]) => unknown} */
  const unnoted = (patch, things = []) => {
    if (Array.isArray(patch)) return patch.map((one) => ({ ...one, notes: "" }));
    const noted = things.filter((one) => one.notes).map(({ id }) => [id, { ...patch?.[id], notes: "" }]);
    return noted.length > 0 ? { ...patch, ...Object.fromEntries(noted) } : patch;
  };
  const moved = {
    notes: "",
    weapons: unnoted(changes.weapons, after.weapons),
    items: unnoted(changes.items, after.items),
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
 * @param {Record<string, any>} changes
 * @param {Piece} after The sheet with those changes.
 */
export function editMindingNotes(request, route, piece, changes, after = { ...piece, ...changes }) {
  const publishes = isSecret(piece) && !isSecret(after) && publicNotes(after);
  return publishes ? openDialog(NotesWillShow, { route, after, changes, request }) : request("PATCH", route, changes);
}
