// A queued turn that is more, or less, than an attack: a move, a stance, a reload, or nothing at all.
import { armsOf } from "../board/arms.js";
import { boardOf } from "../board/figures.js";
import { squareName } from "../board/squares.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { queueAttack, queueSteps } from "../core/queue.js";
import { groupIn, has, isSavage, pieceOf } from "../core/table.js";
import { FormDialog, hint, select } from "../parts/form.js";
import { gearName } from "./fields.js";
import "../spanish/stakes.js";

/** @import { AttackRequest, Turn } from "../board/arms.js" */
/** @import { Square } from "../board/squares.js" */
/** @typedef {Record<string, any>} Values */
/** @typedef {{ words: string, step?: Values, attack?: AttackRequest }} Choice */

/** @type {(sheet: Values, action: string, more?: Values) => Choice} */
const acting = (sheet, action, more) => ({
  words: term("action", action),
  step: { action: { action, character: sheet.id, ...more } },
});

/** What takes no action. @type {(sheet: Values) => Choice[]} */
function openings(sheet) {
  const group = groupIn(sheet.id);
  const maneuvers = group?.leader === sheet.id ? ["change_position", "evade", "hold_steady"] : [];
  return [
    { words: t("None") },
    ...maneuvers.map((maneuver) => ({
      words: term("action", maneuver),
      step: { chase_maneuver: { group: group.id, maneuver } },
    })),
    ...(isSavage() && !group ? [acting(sheet, has(sheet, "prone") ? "stand" : "drop_prone")] : []),
  ];
}

/** @type {(sheet: Values, turn: Turn, moves: boolean) => Choice[]} */
function mainChoices(sheet, turn, moves) {
  const stances = isSavage() ? ["defend", ...(moves ? [] : ["aim", "hold"])] : [];
  /** @type {Values[]} */
  const spent = sheet.weapons.filter((/** @type {Values} */ one) => one.needs_reload || one.ammo < one.capacity);
  const arms = boardOf(sheet.id) && moves ? armsOf(turn).filter((arm) => !arm.isArea) : [];
  return [
    { words: t("End the turn") },
    ...arms.map((arm) => ({ words: t("{weapon}, at the nearest foe", { weapon: arm.name }), attack: arm.request })),
    ...stances.map((action) => acting(sheet, action)),
    ...spent.map((one) => ({
      ...acting(sheet, "reload", { item: one.id }),
      words: `${term("action", "reload")}: ${gearName(one)}`,
    })),
  ];
}

/** With `to`, the turn begins with a move to that square. @param {{ turn: Turn, to?: Square }} props */
export function QueueTurn({ turn, to }) {
  const sheet = pieceOf(turn.character);
  const [firsts, mains] = [
    to ? [acting(sheet, "move", { to })] : openings(sheet),
    mainChoices(sheet, turn, Boolean(to)),
  ];
  /** @param {Choice[]} choices */
  const options = (choices) => choices.map((one, place) => [place, one.words]);
  const fields = [
    firsts.length > 1 && select("first", t("First, as a free action"), options(firsts), { wide: true }),
    select("main", t("And then"), options(mains), { wide: true }),
    hint(t("It is played when your turn comes. If it cannot be by then, you are asked.")),
  ];
  /** @param {Values} values */
  const onSubmit = (values) => {
    const [{ step: first }, { step, attack }] = [firsts[values.first], mains[values.main]];
    if (attack) return queueAttack(attack, { first, if_illegal: "ask" });
    const end_turn = step?.action.action !== "hold";
    return queueSteps(sheet.id, { steps: [first, step].filter(Boolean), end_turn, if_illegal: "ask" });
  };
  const title = to ? t("Move to {square}", { square: squareName(to) }) : t("Queue something else");
  return html`<${FormDialog} title=${title} submit=${t("Queue it for my turn")} fields=${fields} initial=${{ first: 0, main: 0 }} onSubmit=${onSubmit} />`;
}
