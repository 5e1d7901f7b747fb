// A decision's options, each with what it may bring.
import { html } from "../core/html.js";
import { percent } from "../core/language.js";
import { Prose } from "./prose.js";

/** @import { Schemas } from "../client/index.js" */

/** @typedef {Schemas["Decision"]["options"][number]} Option */

const SLIGHT = 0.001;

/** What is possible never reads as 0%, nor what is not certain as 100%. @param {number} chance */
const odds = (chance) =>
  chance < SLIGHT ? `<${percent(SLIGHT)}` : chance > 0.99 ? `>${percent(0.99)}` : percent(chance);

/** @param {{ possible: readonly Schemas["Possibility"][] }} props */
function Prospects({ possible }) {
  return html`
    <ul class="prospects">
      ${possible.map(({ text, chance }) => html`<li>${possible.length > 1 && html`<b>${odds(chance)} </b>`}<${Prose} markdown=${text} /></li>`)}
    </ul>
  `;
}

/** @param {{ words: Schemas["DecisionInWords"], options: Option[], button: (option: Option) => unknown }} props */
export function Choices({ words, options, button }) {
  const consequences = words.consequences ?? {};
  /** @param {Option} option */
  const choice = (option) =>
    html`<div class="choice">${button(option)}${consequences[option.id] && html`<${Prospects} possible=${consequences[option.id]} />`}</div>`;
  return html`
    ${words.explanation && html`<p class="stakes">${words.explanation}</p>`}
    ${Object.keys(consequences).length ? html`<div class="choices">${options.map(choice)}</div>` : html`<div class="big-buttons">${options.map(button)}</div>`}
  `;
}
