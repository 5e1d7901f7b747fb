// The action that left the GM a note.
import { useAnswer } from "../core/asking.js";
import { readEntries } from "../core/entries.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { Prose } from "./prose.js";
import "../spanish/stakes.js";

/** @import { LogEntry } from "../client/index.js" */

// An action that waited for long has only its end told.
const MOST_EVENTS = 600;

/** @param {number} seq */
async function readAction(seq) {
  const [noted] = await readEntries(state.client, seq - 1, seq);
  if (!noted) return [];
  const entries = await readEntries(state.client, Math.max(noted.action_id - 1, seq - MOST_EVENTS), seq);
  return entries.filter((entry) => entry.action_id === noted.action_id);
}

/** @param {{ note: { id: string } }} props A note's id is the `seq` of its event. */
export function Occasion({ note }) {
  const [open, setOpen] = useState(false);
  const seq = Number(note.id);
  const action = state.entries.find((entry) => entry.events.some((event) => event.seq === seq))?.action_id;
  const inHand = state.entries.filter((entry) => entry.action_id === action);
  /** @type {ReturnType<typeof useAnswer<LogEntry[]>>} */
  const { reply } = useAnswer(open && !inHand.length && seq, () => readAction(seq));
  const [first, ...rest] = (reply ?? inHand).flatMap((entry) => entry.text.split("  \n"));
  if (inHand.length && !rest.length) return null;
  return html`
    <details class="occasion" onToggle=${(/** @type {any} */ event) => setOpen(event.target.open)}>
      <summary>${first ? html`<${Prose} markdown=${first} />` : t("Where it comes from")}</summary>
      ${open && rest.length > 0 && html`<${Prose} markdown=${rest.join("  \n")} />`}
    </details>
  `;
}
