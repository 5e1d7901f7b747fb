// Tick boxes for the situational Edges and Hindrances that could bear on one roll. The server says which.
import { ask } from "../core/api.js";
import { useLatestAnswer } from "../core/asking.js";
import { html, useEffect } from "../core/html.js";
import { t, term } from "../core/language.js";
import { drawn, Fields, several } from "../parts/form.js";
import "../spanish/edges.js";

/** @typedef {Record<string, any>} Sheet */

/** @param {{ field: { question: object }, value?: string[], set: (edges: string[]) => void }} props */
function Boxes({ field: { question }, value = [], set }) {
  /** @type {ReturnType<typeof useLatestAnswer<{ situations: string[] }>>} */
  const { reply } = useLatestAnswer(question, () => ask("/situations", question));
  const edges = reply?.situations;
  // A tick does not outlast its box.
  useEffect(() => {
    if (edges && value.some((edge) => !edges.includes(edge))) set(value.filter((edge) => edges.includes(edge)));
  }, [edges]);
  if (!edges?.length) return null;
  const options = edges.map((/** @type {string} */ edge) => [edge, term("edge", edge)]);
  return html`
    <div class="wide">
      <${Fields} fields=${[several("ticked", t("Tick what applies now"), options)]} values=${{ ticked: value }}
        onChange=${(/** @type {{ ticked: string[] }} */ { ticked }) => set(ticked)} />
    </div>`;
}

/** There is nothing to ask where no sheet has any. @type {(sheets: (Sheet | undefined)[], question: object) => object | false} */
const boxes = (sheets, question) =>
  sheets.some((sheet) => Object.keys(sheet?.derived?.situations ?? {}).length > 0) &&
  drawn("situations", Boxes, { question });

/** @type {(sheet: Sheet, trait?: string | null, action?: string) => object | false} */
export const rollSituations = (sheet, trait, action) => boxes([sheet], { character: sheet.id, trait, action });

/** @type {(sheet: Sheet, weapon: { id: string }, targets: (Sheet | undefined)[], use?: string) => object | false} */
export const attackSituations = (sheet, weapon, targets, use) =>
  boxes([sheet, ...targets], {
    character: sheet.id,
    weapon: weapon.id,
    use,
    targets: targets.flatMap((one) => one?.id ?? []),
  });
