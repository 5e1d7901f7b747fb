// Filling in a new sheet or vehicle, and editing one.
import { path } from "../core/api.js";
import { send } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { isVehicle } from "../core/table.js";
import { changedFrom, check, filled, FormDialog, longText, text } from "../parts/form.js";
import { copiesField, idForCopies, newPieceId } from "./copies.js";
import { editMindingNotes } from "./reveal.js";
import { SHEET_FORMS } from "./sheet-forms.js";

export const routeOf = (id) => (isVehicle(id) ? path`/vehicles/${id}` : path`/characters/${id}`);

/** A merge patch keeps an object's other keys, so those that were taken out are named with null. */
function patchFor(before, after) {
  const patch = changedFrom(before, after);
  if (patch.skills && !Array.isArray(patch.skills)) {
    patch.skills = { ...Object.fromEntries(Object.keys(before.skills).map((name) => [name, null])), ...patch.skills };
  }
  return patch;
}

/** `kind` is savage, special or vehicle. With a `piece` it edits that one. */
export function Editor({ kind, piece }) {
  const form = SHEET_FORMS[kind];
  const [initial] = useState(() => form.toValues(piece ?? form.blank));
  const fields = [
    text("name", t("Name"), { required: !piece, wide: true, placeholder: piece?.id }),
    ...form.fields(Boolean(piece)),
    check("hidden", t("Hidden")),
    check("secret_stats", t("Secret numbers")),
    !piece && kind !== "vehicle" && copiesField(),
    longText("notes", t("Notes, for everyone who sees the sheet"), { rows: 2 }),
    longText("gm_notes", t("GM’s notes, which players never see"), { rows: 2 }),
  ];
  const save = ({ copies, ...values }) => {
    const sheet = form.toSheet({ ...values, name: values.name || null });
    if (piece) return editMindingNotes(send, routeOf(piece.id), piece, patchFor(form.toSheet(initial), sheet));
    const id = copies > 1 ? idForCopies(values.name) : newPieceId(values.name);
    return send("POST", kind === "vehicle" ? "/vehicles" : "/characters", { ...filled(sheet), id }, { copies: copies > 1 ? copies : null });
  };
  const title = piece ? t("Edit") : kind === "vehicle" ? t("Add a vehicle") : t("Fill in a sheet");
  return html`<${FormDialog} title=${title} submit=${piece ? t("Save") : t("Add")} initial=${initial} fields=${fields} onSubmit=${save} />`;
}
