// A mob's turn in the log: a line for each target, which opens on its dice.
import { read } from "../core/api.js";
import { useAnswer } from "../core/asking.js";
import { once } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { clockTime, fromNow, t } from "../core/language.js";
import { state } from "../core/store.js";
import { Button } from "../parts/controls.js";
import { Rolls } from "../parts/pictures.js";
import { copy, Prose } from "../parts/prose.js";
import { hasSecrets, Secret } from "../parts/secrets.js";

/** @import { LogEntry, Schemas } from "../client/index.js" */

/**
 * All the pages of a stretch of the log in brief.
 * @param {{ after: number, until?: number, view?: string, markup?: string }} query
 * @returns {Promise<Schemas["Digest"][]>}
 */
async function digests(query) {
  const page = await read("/text/brief", query);
  return page.more ? [page, ...(await digests({ ...query, after: page.next_after }))] : [page];
}

/** @param {{ after: number, until?: number, view?: string, kind?: string, children: string }} props */
export function CopyBrief({ after, until, view = "spectator", kind = "", children }) {
  const post = async () => {
    const pages = await digests({ after, until, view, markup: state.prefs.markup });
    return pages.map((page) => page.text).join("\n");
  };
  return html`<${Button} kind="quiet ${kind}" onClick=${() => once(() => copy(post()))}>${children}<//>`;
}

/** @param {{ entries: LogEntry[] }} props */
const InFull = ({ entries }) =>
  entries.map(
    (entry) =>
      html`<div class="in-full"><${Rolls} events=${entry.events} /><${Prose} markdown=${entry.text} publicly=${entry.public_text} /></div>`,
  );

/** @param {{ text: string, entries: LogEntry[] }} props */
function BriefLine({ text, entries }) {
  const [open, setOpen] = useState(false);
  return html`
    <details class="brief" onToggle=${(/** @type {any} */ event) => setOpen(event.target.open)}>
      <summary><${Prose} markdown=${text} /><span class="to-dice">${t("Dice")}</span></summary>
      ${open && html`<${InFull} entries=${entries} />`}
    </details>
  `;
}

/** @param {{ entries: LogEntry[], fresh: boolean, undone: boolean }} props */
export function MobEntry({ entries, fresh, undone }) {
  const last = entries[entries.length - 1];
  const stretch = { after: entries[0].first_seq - 1, until: last.last_seq };
  /** @type {ReturnType<typeof useAnswer<Schemas["Digest"][]>>} */
  const { reply, problem } = useAnswer(stretch, () => digests(stretch));
  const lines = reply?.flatMap((page) => page.lines) ?? [];
  const secret = entries.some(hasSecrets);
  const anythingPublic = entries.some((entry) => entry.public_text !== "");
  return html`
    <li class="entry ${fresh ? "fresh" : ""} ${undone ? "undone" : ""}" aria-busy=${!reply && !problem}>
      ${lines.map(
        ({ text, action_ids: ids }) =>
          html`<${BriefLine} text=${text} entries=${entries.filter((entry) => ids.includes(entry.action_id))} />`,
      )}
      ${(problem || reply) && !lines.length && html`<${InFull} entries=${entries} />`}
      <div class="entry-foot">
        <time datetime=${last.at} title=${clockTime(last.at)}>${fromNow(Math.min(Date.parse(String(last.at)), Date.now()))}</time>
        ${undone && html`<span class="tag">${t("Undone")}</span>`}
        ${secret && html`<${Secret}>${anythingPublic ? t("Partly secret") : t("Secret")}<//>`}
        <span class="copies">
          ${!undone && anythingPublic && html`<${CopyBrief} ...${stretch}>${t("Copy for the forum")}<//>`}
          ${!undone && secret && html`<${CopyBrief} ...${stretch} view="own" kind="secret">${t("Copy with secrets")}<//>`}
        </span>
      </div>
    </li>
  `;
}
