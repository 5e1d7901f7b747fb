// Dice and playing cards.
import { html } from "../core/html.js";
import { signed, t } from "../core/language.js";

const MAX_DICE = 24;
const SHAPES = {
  4: "M20 2 39 36H1Z",
  6: "M9 4H31Q36 4 36 9V31Q36 36 31 36H9Q4 36 4 31V9Q4 4 9 4Z",
  8: "M20 1 39 20 20 39 1 20Z",
  10: "M20 1 38 16V25L20 39 2 25V16Z",
  12: "M20 1 39 15 32 38H8L1 15Z",
  20: "M20 1 37 10.5V29.5L20 39 3 29.5V10.5Z",
};
const ROUND = "M20 2A18 18 0 1 0 20 38 18 18 0 1 0 20 2Z";

export function DieFace({ sides, face, ace }) {
  return html`
    <svg class="face ${ace ? "ace" : ""}" viewBox="-1 -1 42 42" aria-hidden="true">
      <path d=${SHAPES[sides] ?? ROUND} />
      <text x="20" y=${sides === 4 ? 31 : 26} font-size=${typeof face === "string" || face > 99 ? 12 : 17}>${face}</text>
    </svg>
  `;
}

function Die({ die }) {
  const wild = die.role.endsWith("wild");
  const name = wild ? t("wild") : `d${die.sides}`;
  return html`
    <span class="die ${wild ? "wild" : ""} ${die.kept ? "" : "dropped"}" role="img" aria-label="${name}: ${die.faces.join("+")}">
      <span class="faces">
        ${die.faces.map((face, index) => html`<${DieFace} sides=${die.sides} face=${face} ace=${index < die.faces.length - 1} />`)}
      </span>
      <small>${name}${die.faces.length > 1 && ` · ${t("ace!")}`}</small>
    </span>
  `;
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** An arrow stands for the equals sign where the picture cannot show all that went into the total. */
function Total({ roll }) {
  const added = sum((roll.modifiers ?? []).map((one) => one.value));
  const kept = roll.dice.filter((die) => die.kept).map((die) => sum(die.faces));
  const totals = roll.totals ?? [roll.total];
  const addsUp = sum(totals) === sum(kept) + added * totals.length;
  return html`
    ${added !== 0 && html`<span class="added">${signed(added)} </span>`}
    <b class="total">${addsUp ? "=" : "→"} ${totals.join(", ").replaceAll("-", "−")}</b>
    ${!addsUp && roll.notation && html`<small class="notation">${roll.notation}</small>`}
  `;
}

/** Each roll among these events, as its dice and what they came to. */
export function Rolls({ events }) {
  const rolls = events.filter((event) => event.dice?.length);
  return rolls.length > 0 && html`
    <div class="rolls">
      ${rolls.map((roll) => html`
        <div class="roll">
          ${roll.dice.slice(0, MAX_DICE).map((die) => html`<${Die} die=${die} />`)}
          ${roll.dice.length > MAX_DICE && "…"}
          ${roll.total != null && html`<${Total} roll=${roll} />`}
        </div>`)}
    </div>
  `;
}

// U+FE0E keeps phones from drawing the suits as emoji.
const SUITS = {
  S: ["♠\uFE0E", () => t("spades")],
  H: ["♥\uFE0E", () => t("hearts")],
  D: ["♦\uFE0E", () => t("diamonds")],
  C: ["♣\uFE0E", () => t("clubs")],
};
const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");

export const cardStrength = (card) =>
  card === "JOKER" ? 99 : card ? RANKS.indexOf(card.slice(0, -1)) * 4 + "CDHS".indexOf(card.at(-1)) : -1;

export function Card({ card }) {
  if (!card) return html`<span class="card back" role="img" aria-label=${t("No card")}></span>`;
  if (card === "JOKER") return html`<span class="card joker" role="img" aria-label="Joker"><b>JOKER</b><i>★</i></span>`;
  const [rank, [symbol, suit]] = [card.slice(0, -1), SUITS[card.at(-1)]];
  return html`
    <span class="card ${"HD".includes(card.at(-1)) ? "red" : ""}" role="img" aria-label=${t("{rank} of {suit}", { rank, suit: suit() })}>
      <b>${rank}</b><i>${symbol}</i>
    </span>
  `;
}
