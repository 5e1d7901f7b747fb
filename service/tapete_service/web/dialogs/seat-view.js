// The table as another seat sees it, for a GM who wants to know what a secret has given away.
import { read } from "../core/api.js";
import { once } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { Dialog } from "../parts/controls.js";
import "../spanish/rulings.js";

const LATEST_EVENTS = 150;

/** @param {{ name: string, texts: string[] }} props */
function SeatView({ name, texts: [status, asked, log] }) {
  /** @type {(title: string, text: string) => unknown} */
  const part = (title, text) => text && html`<h3>${title}</h3><pre class="seen">${text}</pre>`;
  return html`
    <${Dialog} title=${t("What {name} sees", { name })}>
      ${part(t("At the table"), status)}${part(t("Open decisions"), asked)}${part(t("Lately"), log)}
    <//>`;
}

/** @param {{ id: string, name: string }} seat */
export const viewAs = ({ id, name }) =>
  once(async () => {
    const as = { as_seat: id, markup: "plain" };
    const after = Math.max(0, (state.table?.seq ?? 0) - LATEST_EVENTS);
    const [status, asked, log] = await Promise.all([
      read("/text/status", as),
      read("/text/decisions", as),
      read("/text/log", { ...as, after }),
    ]);
    const questions = asked.decisions.map((/** @type {{ question: string }} */ one) => one.question).join("\n");
    openDialog(SeatView, { name, texts: [status.text, questions, log.text] });
  });
