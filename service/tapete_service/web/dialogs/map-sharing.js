// The map for a forum: as a picture of this moment, or as a grid of text.
import { write } from "../core/api.js";
import { useAnswer } from "../core/asking.js";
import { once } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { Button, Dialog, ProblemText } from "../parts/controls.js";
import { CopyButton, copy } from "../parts/prose.js";

/** @import { Schemas } from "../client/index.js" */

/**
 * The page may load pictures only from its own address, which a proxy may hide from the server.
 * @param {string} url
 */
const nearby = (url) => url.slice(url.lastIndexOf("v1/maps/"));

/** @param {{ encounter: string }} props */
export function ShareMap({ encounter }) {
  const query = { encounter, markup: state.prefs.markup };
  /** @type {ReturnType<typeof useAnswer<Schemas["MapLink"]>>} */
  const { reply: link, problem } = useAnswer(query, () => write("POST", "/map-links", undefined, query));
  const footer =
    link && html`<${Button} kind="primary" onClick=${() => once(() => copy(link.text))}>${t("Copy for the forum")}<//>`;
  return html`
    <${Dialog} title=${t("Share the map")} footer=${footer}>
      <p class="hint">${t("The link shows this moment as a spectator sees it, and opens nothing else.")}</p>
      ${problem && html`<p class="problem" role="alert"><${ProblemText} problem=${problem} /></p>`}
      <div class="buttons">
        ${link && html`<a class="button quiet" href=${nearby(link.png)} download="map.png">${t("Download the picture")}</a>`}
        <${CopyButton} route="map" query=${{ encounter }}>${t("Copy it as text")}<//>
      </div>
      ${link && html`<img class="map-picture" src=${nearby(link.svg)} alt=${t("Map")} />`}
    <//>
  `;
}
