// The powers that the map offers on a piece, or at a square.
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { castablesOf, pointsText, powerName } from "../core/powers.js";
import { mustWait } from "../core/queue.js";
import { isDown, pieceOf, sideOf } from "../core/table.js";
import { beginCasting, offersOf } from "../dialogs/cast.js";
import { candidates, isForFoes } from "../dialogs/cast-targets.js";

/** @import { Castable } from "../core/powers.js" */
/** @import { Turn } from "./arms.js" */
/** @import { Square } from "./squares.js" */

/** The powers that suit a picked square, and whoever is on it. @param {{ turn: Turn, square: Square, piece?: string }} props */
export function PowersHere({ turn, square, piece }) {
  const sheet = pieceOf(turn.character);
  const isFoe = piece && sideOf(piece) !== sideOf(sheet.id);
  /** @param {Castable} power */
  const suits = (power) => {
    if (power.template) return !piece || isFoe;
    if (!piece || isForFoes(power) !== isFoe) return false;
    if (mustWait(sheet.id)) return candidates(sheet, power).includes(piece);
    return offersOf(turn.offers, power).some((one) => (one.choose ? one.choices.includes(piece) : piece === sheet.id));
  };
  const powers = isDown(sheet) ? [] : castablesOf(sheet).filter(suits);
  /** @param {Castable} power */
  const take = (power) => beginCasting(sheet, power, turn.offers, power.template ? { at: square } : { target: piece });
  return (
    powers.length > 0 &&
    html`<div class="tabs" role="group" aria-label=${t("Powers")}>
      ${powers.map((power) => html`<button type="button" onClick=${() => take(power)}>${powerName(power)} · ${pointsText(power.cost)}</button>`)}
    </div>`
  );
}
