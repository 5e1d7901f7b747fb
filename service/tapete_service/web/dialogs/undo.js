// Undo, once it has said what it will take back.
import { read } from "../core/api.js";
import { usePresentAnswer } from "../core/asking.js";
import { send } from "../core/commands.js";
import { alwaysStands, undoneTest } from "../core/entries.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { Button, Dialog, ProblemText } from "../parts/controls.js";
import { Prose } from "../parts/prose.js";
import "../spanish/stakes.js";

/** @import { Schemas } from "../client/index.js" */

/** @param {number} firstSeq */
async function linesFrom(firstSeq) {
  /** @type {Schemas["LogPage"]} */
  const page = await read("/text/log", { after: firstSeq - 1 });
  const isUndone = undoneTest();
  return page.entries.filter((entry) => !isUndone(entry.last_seq) && !alwaysStands(entry)).map((entry) => entry.text);
}

async function preview() {
  /** @type {Schemas["NextUndo"]} */
  const next = await read("/text/undo", { markup: "plain" });
  return { ...next, lines: await linesFrom(next.first_seq) };
}

export function Undo() {
  /** @type {ReturnType<typeof usePresentAnswer<Awaited<ReturnType<typeof preview>>>>} */
  const { reply, problem } = usePresentAnswer(state.seat.table, preview);
  const undo = () => send("POST", "/undo", undefined, { first_seq: reply?.first_seq });
  const footer = reply && html`<${Button} kind="danger" onClick=${undo}>${t("Take it back")}<//>`;
  return html`
    <${Dialog} title=${t("Undo")} footer=${footer}>
      ${problem && html`<p><${ProblemText} problem=${problem} /></p>`}
      ${reply && html`<p>${t("This takes back {what}.", { what: reply.what })}</p>`}
      ${reply && reply.lines.length > 0 && html`<div class="queued">${reply.lines.map((text) => html`<${Prose} markdown=${text} />`)}</div>`}
    <//>
  `;
}
