// Filling in a new sheet or vehicle, and editing one.
import { path } from "../core/api.js";
import { send } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { patchBetween, pruned } from "../core/patches.js";
import { closeDialog } from "../core/store.js";
import { isVehicle, pieceOf } from "../core/table.js";
import { check, FormDialog, longText, text } from "../parts/form.js";
import { copiesField, idForCopies, newPieceId } from "./copies.js";
import { editMindingNotes } from "./reveal.js";
import { SHEET_FORMS } from "./sheet-forms.js";

export const routeOf = (id) => (isVehicle(id) ? path`/vehicles/${id}` : path`/characters/${id}`);

function add(kind, sheet, copies) {
  const id = copies > 1 ? idForCopies(sheet.name) : newPieceId(sheet.name);
  return send("POST", kind === "vehicle" ? "/vehicles" : "/characters", { ...pruned(sheet), id }, { copies: copies > 1 ? copies : null });
}

function edit(piece, before, after, keepPrinted) {
  const now = pieceOf(piece.id) ?? piece;
  const changes = patchBetween(before, after, now);
  if (!Object.keys(changes).length) return closeDialog();
  // The server moves no number that the patch itself sets.
  const kept = keepPrinted && { parry: now.parry, toughness: now.toughness, pace: now.pace };
  const request = (method, route, body) => send(method, route, body, { adjust: piece.system === "savage" || null });
  return editMindingNotes(request, routeOf(piece.id), now, { ...kept, ...changes }, after);
}

/** `kind` is savage, special or vehicle. With a `piece` it edits that one. */
export function Editor({ kind, piece }) {
  const form = SHEET_FORMS[kind];
  const [initial] = useState(() => form.toValues(piece ?? form.blank));
  const fields = (values) => [
    text("name", t("Name"), { required: !piece, wide: true, placeholder: piece?.id }),
    ...form.fields(values, piece),
    check("hidden", t("Hidden")),
    check("secret_stats", t("Secret numbers")),
    !piece && kind !== "vehicle" && copiesField(),
    longText("notes", t("Notes, for everyone who sees the sheet"), { rows: 2 }),
    longText("gm_notes", t("GM’s notes, which players never see"), { rows: 2 }),
  ];
  const save = ({ copies, keepPrinted, ...values }) =>
    piece ? edit(piece, form.toSheet(initial, piece), form.toSheet(values, pieceOf(piece.id)), keepPrinted) : add(kind, form.toSheet(values), copies);
  const title = piece ? t("Edit") : kind === "vehicle" ? t("Add a vehicle") : t("Fill in a sheet");
  return html`<${FormDialog} title=${title} submit=${piece ? t("Save") : t("Add")} initial=${initial} fields=${fields} settle=${form.settle} onSubmit=${save} />`;
}
