import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { inviteLink } from "../core/saved.js";
import { connect } from "../core/session.js";
import { openDialog, prefer, state } from "../core/store.js";
import { Webhooks } from "../dialogs/webhooks.js";
import { Button, Dialog } from "../parts/controls.js";
import { Fields, select } from "../parts/form.js";
import { copy } from "../parts/prose.js";

function Preferences() {
  const fields = [
    select("theme", t("Theme"), [["auto", t("Automatic")], ["light", t("Light")], ["dark", t("Dark")]]),
    select("markup", t("Forum format"), [["bbcode", "BBCode"], ["markdown", "Markdown"], ["plain", t("Plain text")]]),
  ];
  return html`
    <${Dialog} title=${t("Preferences")}>
      <${Fields} fields=${fields} values=${state.prefs} onChange=${prefer} />
      ${state.table && html`
        <${Button} onClick=${() => openDialog(Webhooks)}>${t("Notices and webhooks")}<//>
        <p class="hint">${t("Your link opens this seat on another device. Keep it: whoever has it plays as you.")}</p>
        <${Button} onClick=${() => copy(inviteLink(state.seat.table, state.seat.token))}>${t("Copy my link")}<//>`}
    <//>
  `;
}

export function Header() {
  const [other, name] = state.prefs.language === "es" ? ["en", "English"] : ["es", "Español"];
  const translate = () => {
    prefer({ language: other });
    connect();
  };
  return html`
    <header class="top">
      <a class="brand ${state.table ? "short" : ""}" href="#" aria-label="Tapete"><img src="web/icon.svg" alt="" /><span>Tapete</span></a>
      ${state.table && html`<h1>${state.table.name}</h1>`}
      <button type="button" class="language" lang=${other} onClick=${translate}>${name}</button>
      <button type="button" class="icon" aria-label=${t("Preferences")} onClick=${() => openDialog(Preferences)}>
        <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 7h8m4 0h4M4 17h4m4 0h8" /><circle cx="14" cy="7" r="2" /><circle cx="10" cy="17" r="2" /></svg>
      </button>
    </header>
  `;
}
