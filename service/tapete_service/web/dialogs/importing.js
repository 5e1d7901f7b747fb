// Adding characters: by pasting stat blocks, from a file, or by filling in a sheet.
import { write } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { everyone, isSavage, named } from "../core/table.js";
import { Button } from "../parts/controls.js";
import { check, filled, select } from "../parts/form.js";
import { copiesField, idForCopies } from "./copies.js";
import { Editor } from "./editor.js";
import { ImportDialog } from "./import-form.js";

// Neither can be an id.
const ANY_PLAYER = "*";
const BY_NAME = "*";

const wantsCopies = ({ copies, runner, updates }) => copies > 1 && !runner && !updates;

const params = ({ hidden, secret_stats, runner, updates }) =>
  filled({
    hidden,
    secret_stats,
    ...(runner === ANY_PLAYER ? { player: true } : { seat: runner }),
    ...(updates === BY_NAME ? { update: true } : { character: updates }),
  });

function onlyOne(values) {
  if (wantsCopies(values)) return t("Copies are made of one character at a time.");
  return values.updates && values.updates !== BY_NAME && t("Only one sheet can update a character.");
}

function add({ body, preview }, values) {
  if (!wantsCopies(values)) return write("POST", "/import", body, params(values));
  const [sheet] = preview.characters;
  return write("POST", "/characters", { ...sheet, id: idForCopies(sheet.name ?? sheet.id) }, { copies: values.copies });
}

function fields({ runner, updates }) {
  const players = state.table.seats.filter((seat) => seat.role === "player").map((seat) => [seat.id, seat.name]);
  const known = [[null, t("Nobody: add them as new")], [BY_NAME, t("Those with the same name")], ...named(everyone())];
  return [
    select("runner", t("Who runs them"), [[null, t("As the file says")], [ANY_PLAYER, t("A player, with no seat yet")], ...players]),
    everyone().length > 0 && select("updates", t("Whom it updates"), known),
    check("hidden", t("Hidden")),
    check("secret_stats", t("Secret numbers")),
    !runner && !updates && copiesField(),
  ];
}

export function AddPieces() {
  if (!isSavage()) return html`<${Editor} kind="special" />`;
  const byHand = html`
    <div class="buttons">
      <${Button} kind="small" onClick=${() => openDialog(Editor, { kind: "savage" })}>${t("Fill in a sheet")}<//>
      <${Button} kind="small" onClick=${() => openDialog(Editor, { kind: "vehicle" })}>${t("Add a vehicle")}<//>
    </div>
  `;
  return html`<${ImportDialog} title=${t("Add characters")} confirm=${t("Add")} above=${byHand} fields=${fields} params=${params} onlyOne=${onlyOne} to=${add} />`;
}
