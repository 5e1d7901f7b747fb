// Making a table: empty, from a demo, or from an export.
import { PATIENT, server } from "../core/api.js";
import { once } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { inviteLink } from "../core/saved.js";
import { openDialog } from "../core/store.js";
import { FormDialog, select, text } from "../parts/form.js";
import { Restored } from "./restored.js";

/** The admin token is asked for only when the server refuses without it, and is never stored. */
function create(open, setUp, adminToken) {
  return once(async () => {
    let table;
    try {
      table = await open(server({ adminToken }));
    } catch (problem) {
      if (problem.status !== 401 || adminToken) throw problem;
      return openDialog(FormDialog, {
        title: t("This server needs its admin token"),
        submit: t("Continue"),
        fields: [text("token", t("Admin token"), { type: "password", required: true, wide: true, maxLength: 1000, pattern: "[ -~]+" })],
        onSubmit: (given) => create(open, setUp, given.token),
      });
    }
    await setUp?.(table.post);
    return location.assign(inviteLink(table.seat.table, table.seat.token));
  });
}

export const openTable = (table, setUp) => create((tapete) => tapete.openTable(table), setUp);

async function restore(tapete, file) {
  const { id, token } = await tapete.post("/v1/restore", file, {}, PATIENT);
  // Going to the table closes any dialog, so this one opens after it.
  addEventListener("hashchange", () => openDialog(Restored), { once: true });
  return tapete.table({ table: id, token });
}

export function NewTable() {
  const fields = [
    text("name", t("Name"), { required: true, wide: true, autofocus: true }),
    select("system", t("Game"), [["savage", "Savage Worlds"], ["special", "Fallout (2d6)"]], { wide: true }),
  ];
  return html`<${FormDialog} title=${t("Open a table")} fields=${fields} initial=${{ system: "savage" }} onSubmit=${(table) => openTable(table)} />`;
}

export function RestoreTable() {
  const fields = [{ type: "file", name: "file", label: t("A file that Tapete exported"), accept: ".json", required: true }];
  return html`<${FormDialog} title=${t("Restore a table")} fields=${fields} onSubmit=${({ file }) => create((tapete) => restore(tapete, file))} />`;
}
