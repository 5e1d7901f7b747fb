import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state, update } from "../core/store.js";
import { ProblemText } from "../parts/controls.js";

/** A dialog shows its own problems. */
export function Notices() {
  return html`
    <div class="notices">
      <div role="status">
        ${!state.online && !state.refused && html`<p class="notice">${t("Reconnecting…")}</p>`}
        ${state.waiting && !state.dialog && html`<p class="notice">${t("Waiting for the server…")}</p>`}
        ${state.notice && html`<p class="notice">${state.notice}</p>`}
        ${state.cautions.length > 0 && !state.dialog && html`
          <div class="caution">
            <div>${state.cautions.map((line) => html`<p>${line}</p>`)}</div>
            <button type="button" class="icon" aria-label=${t("Close")} onClick=${() => update({ cautions: [] })}>×</button>
          </div>`}
      </div>
      ${state.problem && !state.dialog && html`
        <div class="problem" role="alert">
          <span><${ProblemText} problem=${state.problem} /></span>
          <button type="button" class="icon" aria-label=${t("Close")} onClick=${() => update({ problem: null })}>×</button>
        </div>`}
    </div>
  `;
}
