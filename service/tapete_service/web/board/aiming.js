// Laying a template on the map before using it. Anything with an area can ask for this, with `aim`.
import { ask } from "../core/api.js";
import { usePresentAnswer } from "../core/asking.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { update } from "../core/store.js";
import { nameOf, pieceOf, sideOf } from "../core/table.js";
import { Button, ProblemText } from "../parts/controls.js";
import { Line, Shade } from "./drawing.js";
import { groundAt, placeOf } from "./figures.js";
import { Grid } from "./grid.js";
import { isSameSquare } from "./squares.js";
import { Tray } from "./tray.js";

/** @import { BattleMap, Square } from "./squares.js" */

/**
 * @typedef {object} Aim
 * @property {string} character Whoever throws, fires or casts it.
 * @property {string} title
 * @property {object} area What `POST /map/area` needs to know the shape: a `template`, or a `weapon` and its `options`.
 * @property {Square | null} [at] Where it lies now.
 * @property {(props: { at: Square, caught: string[] }) => unknown} Confirm A component with whom it catches, for which
 *   `Caught` will do, and the buttons that use it. They end with `stopAiming`.
 */

/**
 * Closes any dialog, and hands the map over to a template.
 * @param {Aim} aiming
 */
export function aim(aiming) {
  update({ aiming, editing: null, dialog: null, problem: null });
  showBoard();
}

export const stopAiming = () => update({ aiming: null });

/** Brings the map of whoever is acting into view, with the keyboard on it. */
export function showBoard() {
  const board = document.querySelector(".board.in-hand");
  board?.scrollIntoView({ block: "start" });
  /** @type {HTMLElement | null | undefined} */ (board?.querySelector(".map-view"))?.focus({ preventScroll: true });
}

/**
 * Friends are marked, since a template spares nobody.
 * @param {{ by: string, caught: string[], note?: (id: string) => unknown }} props
 */
export function Caught({ by, caught, note }) {
  if (!caught.length) return html`<p class="hint">${t("It catches nobody in sight.")}</p>`;
  const items = caught.filter(pieceOf).map((id) => {
    const friend = sideOf(id) === sideOf(by);
    return html`<li class=${friend ? "friend" : ""}><b>${nameOf(id)}${friend && ` (${t("friend")})`}</b> ${note?.(id)}</li>`;
  });
  return html`<ul class="caught" aria-label=${t("Whom it catches")}>${items}</ul>`;
}

/** @param {{ map: BattleMap, aiming: Aim, acting: string[] }} props */
export function Aiming({ map, aiming, acting }) {
  const { character, title, area, at, Confirm } = aiming;
  const question = at && { character, at, ...area };
  /** @type {ReturnType<typeof usePresentAnswer<{ squares: Square[], caught: string[] }>>} */
  const { reply, problem } = usePresentAnswer(question, () => ask("/map/area", question));
  const from = placeOf(map, character);
  const isReached = at && reply?.squares.some((one) => isSameSquare(one, at));
  return html`
    <${Grid} map=${map} acting=${acting} ringed=${reply?.caught} picked=${at} follows=${at ?? from} onEscape=${stopAiming}
      onPick=${(/** @type {Square} */ square) => update({ aiming: { ...aiming, at: square } })}>
      <${Shade} kind="blast" squares=${reply?.squares ?? []} />
      ${from && isReached && html`<${Line} kind="sight" through=${[from, at]} />`}
    <//>
    <${Tray} about=${at} label=${title}>
      <div class="tray-head">
        <h3>${title}${at && html` <small>${groundAt(map, at)}</small>`}</h3>
        <${Button} kind="quiet" onClick=${stopAiming}>${t("Cancel")}<//>
      </div>
      <p class="hint" role="status">
        ${problem ? html`<${ProblemText} problem=${problem} />` : t("Pick the square to aim at.")}
      </p>
      ${reply && html`<${Confirm} at=${at} caught=${reply.caught} />`}
    <//>
  `;
}
