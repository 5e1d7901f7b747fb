// Attacks from the map: on a piece, or at a square.
import { ask } from "../core/api.js";
import { usePresentAnswer } from "../core/asking.js";
import { html, useState } from "../core/html.js";
import { percent, t, term } from "../core/language.js";
import { mustWait } from "../core/queue.js";
import { openDialog } from "../core/store.js";
import { isVehicle, own } from "../core/table.js";
import { MapAttack } from "../dialogs/map-attack.js";
import { overridesOf } from "../dialogs/overrides.js";
import { Button, ProblemText } from "../parts/controls.js";
import { chances } from "../parts/odds.js";
import { aim, Caught, showBoard } from "./aiming.js";
import { armOf, armsOf, strike } from "./arms.js";
import { boardOf } from "./figures.js";

/** @import { Schemas } from "../client/index.js" */
/** @import { Arm, AttackRequest, Turn } from "./arms.js" */
/** @import { Square } from "./squares.js" */

/**
 * Secret numbers keep the odds back, and not the attack.
 * @param {AttackRequest | false} request
 */
function useOdds(request) {
  /** @type {ReturnType<typeof usePresentAnswer<Schemas["AttackOdds"]>>} */
  const { reply, problem } = usePresentAnswer(request, () =>
    ask("/odds/resolve-attack", { ...request, faces: undefined }),
  );
  return { odds: reply, problem, refused: problem?.status === 409 };
}

/** @param {{ request: AttackRequest, title: string, refused: boolean, children: string }} props */
function Strike({ request, title, refused, children }) {
  return html`
    <div class="tray-buttons">
      ${
        !refused &&
        html`<${Button} kind="primary" onClick=${() => strike(request)}>
          ${mustWait(request.attacker) ? t("Queue it for my turn") : children}
        <//>`
      }
      <${Button} onClick=${() => openDialog(MapAttack, { request, title })}>${t("Options")}<//>
    </div>
  `;
}

/** @param {{ request: AttackRequest, title: string, caught: string[] }} props */
function AreaAttack({ request, title, caught }) {
  const { odds, problem, refused } = useOdds(request);
  const note = (/** @type {string} */ id) => {
    const theirs = own(odds?.targets ?? {}, id);
    return (
      theirs &&
      t("{harmed} hurt, {out} out", { harmed: percent(theirs.shaken_or_worse), out: percent(theirs.incapacitated) })
    );
  };
  return html`
    <${Caught} by=${request.attacker} caught=${caught} note=${note} />
    ${problem && html`<p class="hint"><${ProblemText} problem=${problem} /></p>`}
    ${odds?.leaves_out?.includes("deviation") && html`<p class="hint">${t("A miss lands somewhere else.")}</p>`}
    <${Strike} request=${request} title=${title} refused=${refused}>${term("action", "attack")}<//>
  `;
}

/**
 * @param {Arm} arm
 * @param {Square | null} [at]
 */
export function aimWith({ request, name }, at) {
  aim({
    character: request.attacker,
    title: name,
    area: { weapon: request.weapon, options: request.options },
    at: at && { x: at.x, y: at.y },
    Confirm: ({ at, caught }) => html`<${AreaAttack} request=${{ ...request, at }} title=${name} caught=${caught} />`,
  });
}

/**
 * The odds against one piece, with a choice of weapon.
 * @param {{ turn: Turn, target: string, square: Square }} props
 */
export function AttackOn({ turn, target, square }) {
  const [chosen, choose] = useState(null);
  const arms = armsOf(turn);
  const single = arms.filter((one) => !one.isArea);
  const ready = single.filter((one) => one.request.weapon !== "unarmed" && one.reaches.includes(target));
  const arm = single.find((one) => one.name === chosen) ?? ready.find((one) => one.isMelee) ?? ready[0] ?? single[0];
  const walks = arm.isMelee && !arm.reaches.includes(target);
  const request = {
    ...arm.request,
    targets: [{ [isVehicle(target) ? "vehicle" : "character"]: target }],
    options: { ...arm.request.options, ...(walks && { approach: true }) },
  };
  const { odds, problem, refused } = useOdds(request);
  const fallsShort = walks && problem?.code === "out_of_range";
  const theirs = own(odds?.targets ?? {}, target);
  const verb = fallsShort ? t("Get as near as possible") : walks ? t("Approach and attack") : term("action", "attack");
  const tile = (/** @type {any[]} */ [label, share]) =>
    html`<div><b>${percent(Math.max(0, share))}</b> <span>${label}</span></div>`;
  return html`
    <div class="tabs arms" role="group" aria-label=${t("Weapon")}>
      ${arms.map(
        (one) => html`
          <button type="button" aria-pressed=${one === arm} onClick=${() => (one.isArea ? aimWith(one, square) : choose(one.name))}>
            ${one.name}
          </button>`,
      )}
    </div>
    <div class="forecast" role="group" aria-label=${t("Odds")} aria-live="polite" aria-busy=${!odds && !problem}>
      ${problem ? html`<p class="hint"><${ProblemText} problem=${problem} /></p>` : theirs && chances(theirs).map(tile)}
    </div>
    ${odds?.leaves_out?.includes("approach") && html`<p class="hint">${t("Getting there takes a run or draws a free attack, which these odds leave out.")}</p>`}
    <${Strike} request=${request} title=${arm.name} refused=${refused && !fallsShort}>${verb}<//>
  `;
}

/**
 * What an offer's button does in place of its usual form, if its character is on a map.
 * @param {Turn["offers"][number]} offer
 * @param {string} character
 * @param {string} title
 * @returns {((label?: string, overrides?: object) => void) | undefined}
 */
export function takenOnMap(offer, character, title) {
  if (!boardOf(character)) return undefined;
  if (offer.request.action === "move") return showBoard;
  if (offer.route !== "resolve-attack") return undefined;
  const offered = /** @type {AttackRequest} */ (offer.request);
  const arm = armOf(offered, offer.choices);
  return (label, overrides) => {
    const request = { ...arm.request, label };
    if (arm.isArea) aimWith({ ...arm, request: { ...request, ...overridesOf(overrides ?? {}) } }, offered.at);
    else openDialog(MapAttack, { request, title, choices: arm.reaches, overrides });
  };
}
