// The referee's words: shown on the page, and copied for a forum.
import { read } from "../core/api.js";
import { once } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { announce, openDialog, state } from "../core/store.js";
import { Button, Dialog } from "./controls.js";
import { seesSecrets } from "./secrets.js";

/** The server's Markdown has only bold and backslash escapes. */
function Line({ markdown, secret }) {
  const runs = [""];
  for (const [token, escaped] of markdown.matchAll(/\\(.)|\*\*|[^\\*]+|./gu)) {
    if (token === "**") runs.push("");
    else runs[runs.length - 1] += escaped ?? token;
  }
  return html`<p class=${secret ? "secret" : ""}>${runs.map((run, index) => (index % 2 ? html`<strong>${run}</strong>` : run))}</p>`;
}

/** Lines that `publicly` lacks are marked as secret. */
export function Prose({ markdown, publicly }) {
  const known = (publicly ?? markdown).split("  \n");
  return html`<div class="prose">${markdown.split("  \n").map((line) => html`<${Line} markdown=${line} secret=${!known.includes(line)} />`)}</div>`;
}

function CopyByHand({ text }) {
  return html`
    <${Dialog} title=${t("Copy this text")}>
      <textarea readonly autofocus rows="10" aria-label=${t("Copy this text")} value=${text} onFocus=${(event) => event.target.select()} />
    <//>
  `;
}

/** Safari allows copying only during the tap, so the clipboard is handed a promise. Plain http has no clipboard. */
export async function copy(textOrPromise) {
  const text = Promise.resolve(textOrPromise);
  try {
    const blob = text.then((words) => new Blob([words], { type: "text/plain" }), () => new Blob());
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    await text;
    announce(t("Copied"));
  } catch {
    openDialog(CopyByHand, { text: await text });
  }
}

async function postOf(route, query) {
  const post = await read(`/text/${route}`, query);
  if (!post.entries) return [post.text];
  return [...post.entries.map((entry) => entry.text), ...(post.more ? await postOf(route, { ...query, after: post.next_after }) : [])];
}

/** `route` is one of the table's text routes, and `query` may be a list. It copies what a spectator sees; `secrets` are a button of their own. */
export function CopyButton({ route, query, children, secrets = seesSecrets(), anythingPublic = true }) {
  const fetched = async (view) => {
    const posts = await Promise.all([query].flat().map((one) => postOf(route, { ...one, view, markup: state.prefs.markup })));
    return posts.flat().join("\n");
  };
  const copies = (view) => () => once(() => copy(fetched(view)));
  const own = anythingPublic ? t("With secrets") : t("Copy with secrets");
  return html`
    <span class="copies">
      ${anythingPublic && html`<${Button} kind="quiet" onClick=${copies("spectator")}>${children}<//>`}
      ${secrets && html`<${Button} kind="quiet secret" aria-label=${anythingPublic ? `${children}: ${own}` : null} onClick=${copies("own")}>${own}<//>`}
    </span>
  `;
}
