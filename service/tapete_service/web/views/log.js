// What happened, newest first, with what is new since the last visit marked.
import { undoneTest } from "../core/entries.js";
import { html, useState } from "../core/html.js";
import { clockTime, fromNow, t } from "../core/language.js";
import { byMob } from "../core/mobs.js";
import { isFresh, latestShown, newsOf, roundsEndedIn, standingNews, STEP } from "../core/news.js";
import { markSeen } from "../core/saved.js";
import { readEarlier } from "../core/session.js";
import { openDialog, roomy, state } from "../core/store.js";
import { mayPost, PostMessage } from "../dialogs/message.js";
import { Button, Panel } from "../parts/controls.js";
import { Rolls } from "../parts/pictures.js";
import { CopyButton, Prose } from "../parts/prose.js";
import { CopyFinishedRound } from "../parts/rounds.js";
import { hasSecrets, Secret } from "../parts/secrets.js";
import { MobEntry } from "./mob-entry.js";

function Entry({ entry, fresh, undone }) {
  return html`
    <li class="entry ${fresh ? "fresh" : ""} ${undone ? "undone" : ""}">
      <${Rolls} events=${entry.events} />
      <${Prose} markdown=${entry.text} publicly=${entry.public_text} />
      ${entry.public_text && html`<details class="publicly"><summary>${t("What everyone sees")}</summary><${Prose} markdown=${entry.public_text} /></details>`}
      <div class="entry-foot">
        <time datetime=${entry.at} title=${clockTime(entry.at)}>${fromNow(Math.min(new Date(entry.at), Date.now()))}</time>
        ${undone && html`<span class="tag">${t("Undone")}</span>`}
        ${hasSecrets(entry) && html`<${Secret}>${entry.public_text ? t("Partly secret") : t("Secret")}<//>`}
        ${!undone && html`
          <${CopyButton} route="log" query=${{ after: entry.first_seq - 1, until: entry.last_seq }}
            secrets=${hasSecrets(entry)} anythingPublic=${entry.public_text !== ""}>${t("Copy for the forum")}<//>
          ${roundsEndedIn([entry]).map((query) => html`<${CopyFinishedRound} ...${query} />`)}`}
      </div>
    </li>
  `;
}

export function Log() {
  const [more, setMore] = useState(0);
  const { entries, seenSeq } = state;
  const news = entries.filter((entry) => entry.last_seq > seenSeq);
  const isUndone = undoneTest();
  const items = byMob(entries, isUndone);
  const fresh = items.filter(isFresh).length;
  const count = latestShown(items) + more;
  const standing = standingNews(isUndone);
  const markRead = () => {
    setMore(0);
    markSeen(state.table.seq);
  };
  const gap = (left) => html`
    <li class="gap">
      <${Button} kind="quiet" onClick=${() => setMore(more + fresh - count)}>
        ${left === 1 ? t("Show 1 more that is new") : t("Show {count} more that are new", { count: left })}
      <//>
    </li>`;
  const showMore = () => {
    if (count + STEP > items.length && state.logStart > 0) readEarlier();
    setMore(more + STEP);
  };
  const earlier = count >= fresh && (count < items.length || state.logStart > 0) && html`<${Button} kind="quiet" onClick=${showMore}>${t("Show earlier")}<//>`;
  const badge = fresh > 0 && html`<span class="tag new">${fresh === 1 ? t("1 new") : t("{count} new", { count: fresh })}</span>`;
  const write = mayPost() && html`<${Button} kind=${roomy.matches ? "small" : "quiet"} onClick=${() => openDialog(PostMessage)}>${t("Write a message")}<//>`;
  const earlierOnTop = !roomy.matches && !badge && !more;
  return html`
    <${Panel} title=${t("What happened")} kind="log" tools=${earlierOnTop ? earlier : badge}>
      <p class="unseen" aria-live="polite">${fresh > 0 && entries.at(-1).text.replace(/\\(.)|\*\*/gu, "$1")}</p>
      ${roomy.matches && write}
      <ol>
        ${newsOf(items, count).map((run) => typeof run === "number" ? gap(run) : html`
          <${run.length > 1 ? MobEntry : Entry} key=${run[0].first_seq} entry=${run[0]} entries=${run}
            fresh=${isFresh(run)} undone=${isUndone(run.at(-1).last_seq)} />`)}
      </ol>
      <div class="buttons">
        ${!roomy.matches && write}
        ${!earlierOnTop && earlier}
        ${more > 0 && html`<${Button} kind="quiet" onClick=${() => setMore(0)}>${t("Show less")}<//>`}
        ${fresh > 1 && html`<${Button} kind="quiet" onClick=${markRead}>${t("Mark as read")}<//>`}
        ${fresh > 1 && standing.length > 0 && html`
          <${CopyButton} route="log" query=${standing}
            secrets=${news.some(hasSecrets)} anythingPublic=${news.some((entry) => entry.public_text !== "")}>${t("Copy all that is new")}<//>`}
      </div>
    <//>
  `;
}
