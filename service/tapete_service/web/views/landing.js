import { server } from "../core/api.js";
import { once } from "../core/commands.js";
import { html, useEffect, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog, state, update } from "../core/store.js";
import { DEMOS } from "../demos.js";
import { PasteLink } from "../dialogs/joining.js";
import { NewTable, openTable, RestoreTable } from "../dialogs/opening.js";
import { Button, Panel } from "../parts/controls.js";
import { Card, DieFace, Rolls } from "../parts/pictures.js";
import { copy, Prose } from "../parts/prose.js";
import { MyTables } from "./my-tables.js";

const TRAIT_DICE = [4, 6, 8, 10, 12];

function DiceTray() {
  const [reply, setReply] = useState(null);
  const [notation, setNotation] = useState("2d6+1");
  const roll = async (body) => {
    const rolled = await server().post("/v1/roll", body, { markup: "markdown" });
    setReply({ ...rolled, key: Date.now() });
  };
  const tap = (body) => once(() => roll(body));
  useEffect(() => {
    roll({ kind: "trait", die: "d8" }).catch((problem) => update({ problem }));
  }, [state.prefs.language]);
  const submit = (event) => {
    event.preventDefault();
    tap({ notation });
  };
  return html`
    <${Panel} title=${t("Roll now")} kind="tray">
      <div class="tray-result" aria-live="polite">
        ${reply && html`<div key=${reply.key} class="fresh"><${Rolls} events=${reply.events} /><${Prose} markdown=${reply.text} /></div>`}
      </div>
      <div class="tray-dice" role="group" aria-label=${t("A trait die with its Wild Die")}>
        ${TRAIT_DICE.map((sides) => html`
          <${Button} kind="die-button" aria-label="d${sides}" onClick=${() => tap({ kind: "trait", die: `d${sides}` })}>
            <${DieFace} sides=${sides} face="d${sides}" />
          <//>`)}
      </div>
      <form class="inline" onSubmit=${submit}>
        <input aria-label=${t("Dice")} required maxlength="1000" autocapitalize="off" value=${notation} onInput=${(event) => setNotation(event.target.value)} />
        <${Button} type="submit" kind="primary">${t("Roll")}<//>
      </form>
      ${reply && html`<${Button} kind="quiet" onClick=${() => copy(reply.text.replace(/\\(.)|\*\*/gu, "$1"))}>${t("Copy for the forum")}<//>`}
    <//>
  `;
}

function Demo({ demo }) {
  return html`
    <${Button} kind="demo" onClick=${() => openTable({ name: demo.title(), system: demo.system, rules: demo.rules?.() }, demo.setUp)}>
      <span class="demo-art felt" aria-hidden="true">
        ${demo.cards?.map((card) => html`<${Card} card=${card} />`)}
        ${demo.dice?.map((face) => html`<${DieFace} sides=${6} face=${face} />`)}
      </span>
      <b>${demo.title()}</b>
      <small>${demo.blurb()}</small>
    <//>
  `;
}

export function Landing() {
  return html`
    <main class="landing">
      <div class="hero felt">
        <div>
          <h1>${t("You tell the story. Tapete keeps the rules.")}</h1>
          <p>${t("A referee for Savage Worlds and Fallout games played by post. It rolls, counts wounds and waits for nobody, and every result is ready for your forum.")}</p>
          <div class="buttons">
            <${Button} kind="gold" onClick=${() => openDialog(NewTable)}>${t("Open a table")}<//>
            <${Button} kind="on-felt" onClick=${() => openDialog(RestoreTable)}>${t("Restore a table")}<//>
            <${Button} kind="on-felt" onClick=${() => openDialog(PasteLink)}>${t("Paste my link")}<//>
          </div>
        </div>
        <${DiceTray} />
      </div>
      <${MyTables} />
      <h2>${t("Try a demo table")}</h2>
      <div class="demos">${DEMOS.map((demo) => html`<${Demo} demo=${demo} />`)}</div>
      <p class="hint">${t("This page uses only the public API:")} <a href="docs">${t("Reference")}</a> · <a href="openapi.json">OpenAPI</a> · <a href="asyncapi.json">AsyncAPI</a></p>
    </main>
  `;
}
