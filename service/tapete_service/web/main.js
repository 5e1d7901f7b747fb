import { markDialogInHistory, wentBack } from "./core/back.js";
import { html, render } from "./core/html.js";
import { followAddress } from "./core/session.js";
import { onChange, roomy, state } from "./core/store.js";
import "./spanish/acting.js";
import "./spanish/demos.js";
import "./spanish/gm.js";
import "./spanish/landing.js";
import "./spanish/sheets.js";
import "./spanish/table.js";
import { Header } from "./views/header.js";
import { Landing } from "./views/landing.js";
import { Notices } from "./views/notices.js";
import { Table } from "./views/table.js";

function App() {
  return html`
    <${Header} />
    ${state.seat ? html`<${Table} />` : html`<${Landing} />`}
    ${state.dialog && html`<${state.dialog.view} key=${state.dialog.key} ...${state.dialog.props} />`}
    <${Notices} />
  `;
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function draw() {
  const root = document.documentElement;
  root.lang = state.prefs.language;
  root.dataset.theme = state.prefs.theme === "auto" ? (prefersDark.matches ? "dark" : "light") : state.prefs.theme;
  const awaited = state.agenda?.decisions.length || state.agenda?.characters.some((one) => one.my_turn);
  document.title = state.table ? `${awaited ? "● " : ""}${state.table.name} · Tapete` : "Tapete";
  render(html`<${App} />`, document.getElementById("app"));
  markDialogInHistory();
}

onChange(draw);
prefersDark.addEventListener("change", draw);
roomy.addEventListener("change", draw);
addEventListener("hashchange", followAddress);
addEventListener("popstate", wentBack);
// Keeps "in 5 minutes" true.
setInterval(draw, 30_000);
followAddress();
