// The map in play: where the character in hand can go, and what a picked square offers.
import { ask, path, read } from "../core/api.js";
import { usePresentAnswer } from "../core/asking.js";
import { change } from "../core/commands.js";
import { undoneTest } from "../core/entries.js";
import { html, useLayoutEffect, useState } from "../core/html.js";
import { listed, percent, t } from "../core/language.js";
import { mustWait } from "../core/queue.js";
import { actAs } from "../core/session.js";
import { openDialog, state } from "../core/store.js";
import { crewOf, isDown, isVehicle, nameOf, namesOf, pieceOf, runs, sideOf } from "../core/table.js";
import { QueueTurn } from "../dialogs/queue-turn.js";
import { Sheet } from "../dialogs/sheet.js";
import { Button } from "../parts/controls.js";
import { Tags, Vitals } from "../parts/vitals.js";
import { showBoard } from "./aiming.js";
import { armsOf, strike } from "./arms.js";
import { AttackOn, aimWith } from "./attacking.js";
import { PowersHere } from "./casting.js";
import { Dropped, Line, Shade } from "./drawing.js";
import { droppedIn, groundAt, piecesAt, placeOf } from "./figures.js";
import { Grid } from "./grid.js";
import { SightLine } from "./sight.js";
import { holds, isSameSquare, squareName } from "./squares.js";
import { Tray } from "./tray.js";

/** @import { Agenda, Schemas } from "../client/index.js" */
/** @import { Turn } from "./arms.js" */
/** @import { BattleMap, Encounter, Square } from "./squares.js" */
/** @typedef {NonNullable<Turn["destinations"]>[number] & { action_points?: number | null }} Destination */
/** @typedef {Schemas["PathPreview"]} Way */

/**
 * A crowded agenda leaves them out, so they are asked for.
 * @param {Turn} [turn]
 * @returns {readonly Destination[]}
 */
function useDestinations(turn) {
  const question = turn && !turn.destinations && { character: turn.character };
  /** @type {ReturnType<typeof usePresentAnswer<Agenda>>} */
  const { reply } = usePresentAnswer(question, () => read("/agenda", question || {}));
  return turn?.destinations ?? reply?.characters[0]?.destinations ?? [];
}

/** @param {Turn} [turn] */
const runOf = (turn) => turn?.offers.find((offer) => offer.request.action === "run");

/**
 * The squares that only a run might get to.
 * @param {Turn} [turn]
 * @returns {readonly Square[]}
 */
function useRunningSquares(turn) {
  const character = turn && runOf(turn) ? turn.character : "";
  return usePresentAnswer(character, () => read(path`/map/running/${character}`)).reply?.squares ?? [];
}

/**
 * The ways that pieces have taken since this seat last looked.
 * @param {{ encounter: Encounter }} props
 */
function Trails({ encounter }) {
  const isUndone = undoneTest();
  return state.entries
    .flatMap((entry) => (entry.last_seq > state.seenSeq ? entry.events : []))
    .map(
      (event) =>
        event.type === "piece_moved" &&
        event.encounter === encounter.id &&
        !isUndone(event.seq) &&
        html`<${Line} kind="trail" through=${[event.start, ...event.path]} />`,
    );
}

/** @param {{ squares: number, action_points?: number | null }} destination */
function costOf({ squares, action_points: points }) {
  const count = squares.toLocaleString(state.prefs.language, { maximumFractionDigits: 1 });
  const distance = squares === 1 ? t("1 square") : t("{count} squares", { count });
  return points ? `${distance} · ${t("{count} AP", { count: points })}` : distance;
}

/** @param {Destination | Way} [destination] */
const dangerOf = (destination) =>
  destination?.free_attacks.length
    ? t("Leaving gives a free attack to {who}.", { who: namesOf(destination.free_attacks) })
    : undefined;

/**
 * The map stays in view, unless the move has left something to decide.
 * @param {object} request
 */
async function goOn(request) {
  if (!(await change("POST", "/actions", request))) return;
  if (state.table.decisions.some((one) => one.blocking)) scrollTo({ top: 0 });
  else showBoard();
}

/** @param {Way} way */
const howFar = (way) =>
  way.chance
    ? t("{distance} away. Chance that a run gets there: {chance}.", {
        distance: costOf(way),
        chance: percent(way.chance),
      })
    : t("{distance} away: too far for this turn.", { distance: costOf(way) });

/** @param {{ turn: Turn, square: Square, destination?: Destination, way?: Way, refused?: boolean }} props */
function MoveTo({ turn, square, destination, way, refused }) {
  const { character } = turn;
  const move = { action: "move", character, to: square };
  const run = way?.needs_a_run && way.chance > 0 && runOf(turn);
  /** @type {Record<string, string>} */
  const modes = {
    swimming: t("Swim here"),
    flying: t("Fly here"),
    burrowing: t("Burrow here"),
    climbing: t("Climb here"),
  };
  const paces = mustWait(character) ? [] : Object.keys(pieceOf(character).derived.paces ?? {});
  const why = mustWait(character)
    ? t("It is not {who}’s turn.", { who: nameOf(character) })
    : way?.needs_a_run
      ? [howFar(way), run && dangerOf(way)].filter(Boolean).join(" ")
      : (way || refused) && t("{who} cannot walk here now.", { who: nameOf(character) });
  const areas = armsOf(turn).filter((arm) => arm.isArea);
  return html`
    <p class=${dangerOf(destination) ? "danger" : "hint"} role="status">${destination ? dangerOf(destination) : why}</p>
    <div class="tray-buttons">
      ${destination && html`<${Button} kind="primary" cost=${costOf(destination)} onClick=${() => goOn(move)}>${t("Move to {square}", { square: squareName(square) })}<//>`}
      ${!destination && run && html`<${Button} cost=${t("1 action")} onClick=${() => goOn(run.request)}>${t("Run, to get farther")}<//>`}
      ${mustWait(character) && !isDown(pieceOf(character)) && html`<${Button} onClick=${() => openDialog(QueueTurn, { turn, to: square })}>${t("Queue a move to {square}", { square: squareName(square) })}<//>`}
      ${paces.map((mode) => html`<${Button} onClick=${() => goOn({ ...move, mode })}>${modes[mode]}<//>`)}
      ${areas.map((arm) => html`<${Button} onClick=${() => aimWith(arm, square)}>${t("Aim here: {weapon}", { weapon: arm.name })}<//>`)}
    </div>
  `;
}

/** @param {{ id: string, turn?: Turn }} props */
function About({ id, turn }) {
  const piece = pieceOf(id);
  const crew = crewOf(id);
  const aboard = crew ? [crew.driver, ...crew.occupants].filter(Boolean) : [];
  return html`
    <div class="about">
      <button type="button" class="name" onClick=${() => openDialog(Sheet, { id })}>${nameOf(id)}</button>
      <${Vitals} piece=${piece} brief />
      <${Tags} piece=${piece} />
      ${aboard.length > 0 && html`<span class="hint">${t("Aboard: {who}", { who: namesOf(aboard) })}</span>`}
      ${
        runs(id) &&
        !isVehicle(id) &&
        id !== turn?.character &&
        html`<${Button} kind="quiet" onClick=${() => actAs(id)}>${t("Act as")} ${nameOf(id)}<//>`
      }
    </div>
  `;
}

/** @param {{ turn?: Turn, destinations: readonly Destination[], mayRun: boolean }} props */
function Idle({ turn, destinations, mayRun }) {
  if (!turn) return html`<p class="hint">${t("Pick a piece to see how it is doing.")}</p>`;
  const { character: attacker } = turn;
  const who = nameOf(attacker);
  const risky = destinations.some((one) => one.free_attacks.length);
  const blade = destinations.length > 0 && armsOf(turn).find((arm) => arm.isMelee && !arm.isArea);
  const charge = blade && blade.request.weapon !== "unarmed" && { ...blade.request, options: { approach: true } };
  return html`
    <p class="hint">
      ${destinations.length ? t("{who}: pick a square to move to, or a foe to attack.", { who }) : t("{who}: pick a foe to see the odds.", { who })}
    </p>
    ${risky && html`<p class="hint legend"><i class="risky"></i> ${t("Going there draws a free attack")}</p>`}
    ${mayRun && html`<p class="hint legend"><i class="running"></i> ${t("A run might get there")}</p>`}
    ${charge && html`<${Button} kind="small" onClick=${() => strike(charge)}>${t("Approach and attack the nearest")}<//>`}
  `;
}

/** @param {{ encounter: Encounter, map: BattleMap, turn?: Turn, acting: string[] }} props */
export function Playing({ encounter, map, turn, acting }) {
  const [picked, pick] = useState(null);
  const destinations = useDestinations(turn);
  const running = useRunningSquares(turn);
  const actor = turn?.character;
  const from = actor ? placeOf(map, actor) : undefined;
  useLayoutEffect(() => pick(null), [actor, from?.x, from?.y]);
  const destinationAt = (/** @type {Square} */ square) => destinations.find((one) => isSameSquare(one, square));
  const isFoe = (/** @type {string} */ id) => Boolean(actor) && sideOf(id) !== sideOf(actor);
  /** @param {Square} square */
  const onPick = (square) => {
    const [id] = piecesAt(map, square);
    // One of a mob takes over from another at a tap.
    if (id !== actor && acting.includes(id) && runs(id) && !isFoe(id) && !isDown(pieceOf(id))) actAs(id);
    else pick(square);
  };
  /** @param {Square} square */
  const remark = (square) => {
    const destination = destinationAt(square);
    return destination && [costOf(destination), dangerOf(destination)].filter(Boolean).join(". ");
  };
  const dropped = droppedIn(encounter);
  const lying = picked ? dropped.filter((one) => isSameSquare(one.at, picked)).map((one) => one.name) : [];
  const here = picked ? piecesAt(map, picked) : [];
  const standing = here.find((id) => !isDown(pieceOf(id)) && !pieceOf(id).hidden);
  const target = standing && isFoe(standing) && placeOf(map, standing) !== from ? standing : undefined;
  const isOpen = picked && !standing && !map.terrain.some((one) => one.kind === "wall" && holds(one, picked));
  const question = isOpen && from && destinations.length + running.length > 0 && { character: actor, to: picked };
  /** @type {ReturnType<typeof usePresentAnswer<Way>>} */
  const { reply: way, problem } = usePresentAnswer(question, () => ask("/map/path", question));
  return html`
    <${Grid} map=${map} acting=${acting} ringed=${[actor]} picked=${picked} follows=${from} remark=${remark}
      onPick=${onPick} onEscape=${() => pick(null)}>
      <${Shade} kind="open" squares=${destinations.filter((one) => !one.free_attacks.length)} />
      <${Shade} kind="risky" squares=${destinations.filter((one) => one.free_attacks.length)} />
      <${Shade} kind="running" squares=${running} />
      <${Trails} encounter=${encounter} />
      ${way && html`<${Line} kind=${way.needs_a_run ? "way far" : "way"} through=${[from, ...way.path.map((one) => ({ ...from, ...one }))]} />`}
      <${Dropped} squares=${dropped.map((one) => one.at)} />
      ${target && html`<${SightLine} character=${actor} from=${from} to=${picked} />`}
    <//>
    <${Tray} about=${picked}>
      ${!picked && html`<${Idle} turn=${turn} destinations=${destinations} mayRun=${running.length > 0} />`}
      ${
        picked &&
        html`
          <div class="tray-head">
            <div class="picked-here">
              ${here.map((id) => html`<${About} key=${id} id=${id} turn=${turn} />`)}
              ${here.length ? html`<small>${groundAt(map, picked)}</small>` : html`<h3>${groundAt(map, picked)}</h3>`}
            </div>
            <button type="button" class="icon" aria-label=${t("Clear the selection")} onClick=${() => pick(null)}>×</button>
          </div>`
      }
      ${lying.length > 0 && html`<p class="hint">${t("On the ground: {things}", { things: listed(lying) })}</p>`}
      ${target && html`<${AttackOn} key=${actor} turn=${turn} target=${target} square=${picked} />`}
      ${picked && turn && html`<${PowersHere} turn=${turn} square=${picked} piece=${standing ?? here[0]} />`}
      ${picked && turn && !standing && html`<${MoveTo} turn=${turn} square=${picked} destination=${destinationAt(picked)} way=${way} refused=${Boolean(problem) || !question} />`}
    <//>
  `;
}
