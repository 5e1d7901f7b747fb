// Adding characters: by pasting stat blocks, from a file, or by filling in a sheet.
import { refusal, server, write } from "../core/api.js";
import { change, changeBy } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { closeDialog, openDialog } from "../core/store.js";
import { isSavage } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, FormDialog, longText } from "../parts/form.js";
import { copiesField, idForCopies } from "./copies.js";
import { Editor } from "./editor.js";

function Warnings({ warnings }) {
  return html`
    <${Dialog} title=${t("Added, with something to check")}>
      <ul>${warnings.map((warning) => html`<li>${warning}</li>`)}</ul>
    <//>
  `;
}

async function importCopies(body, secrecy, copies) {
  const { characters: [sheet, ...others], warnings } = await server().post("/v1/import", body, secrecy);
  if (others.length) throw refusal(t("Copies are made of one character at a time."));
  await write("POST", "/characters", { ...sheet, id: idForCopies(sheet.name ?? sheet.id) }, { copies });
  return { warnings };
}

async function importFile({ pasted, file, copies, ...secrecy }) {
  const body = file ?? new Blob([pasted]);
  const reply = await (copies > 1 ? changeBy(() => importCopies(body, secrecy, copies)) : change("POST", "/import", body, secrecy));
  if (reply?.warnings.length) openDialog(Warnings, reply);
  else if (reply) closeDialog();
}

export function AddPieces() {
  if (!isSavage()) return html`<${Editor} kind="special" />`;
  const example = t("Tunnel rat\nAttributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6\nSkills: Fighting d6, Notice d8\nGear: Knife (Str+d4)");
  const fields = ({ file }) => [
    longText("pasted", t("Paste stat blocks"), { rows: 7, placeholder: example, required: !file }),
    { type: "file", name: "file", label: t("Or choose a Foundry VTT or text file") },
    check("hidden", t("Hidden")),
    check("secret_stats", t("Secret numbers")),
    copiesField(),
  ];
  const byHand = html`
    <div class="buttons">
      <${Button} kind="small" onClick=${() => openDialog(Editor, { kind: "savage" })}>${t("Fill in a sheet")}<//>
      <${Button} kind="small" onClick=${() => openDialog(Editor, { kind: "vehicle" })}>${t("Add a vehicle")}<//>
    </div>
  `;
  return html`<${FormDialog} title=${t("Add characters")} submit=${t("Add")} above=${byHand} fields=${fields} onSubmit=${importFile} />`;
}
