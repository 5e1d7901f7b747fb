// Changes to a map that the GM has not saved yet. Each function gives a new map.
import { state } from "../core/store.js";
import { charactersIn, isPlayers, own, sideOf, vehicleOf } from "../core/table.js";
import { boardOf } from "./figures.js";
import { boxOf, overlap, without } from "./squares.js";

/** @import { BattleMap, Encounter, Place, Rectangle, Terrain } from "./squares.js" */
/** @typedef {Pick<Terrain, "kind" | "cover">} Brush */

/**
 * Cover and rough ground can share a square. A wall replaces both, and goes around the pieces. No brush erases.
 * @param {BattleMap} map
 * @param {Rectangle} box
 * @param {Brush | null} brush
 * @returns {BattleMap}
 */
export function painted(map, box, brush) {
  const gives = (/** @type {Terrain} */ old) =>
    !brush || old.kind === brush.kind || [old.kind, brush.kind].includes("wall");
  const kept = map.terrain.flatMap((old) => (gives(old) ? without(old, box) : old));
  const holes = brush?.kind === "wall" ? Object.values(map.pieces).map(boxOf) : [];
  const fresh = holes.reduce(
    (patches, hole) => patches.flatMap((one) => without(one, hole)),
    brush ? [{ ...box, ...brush }] : [],
  );
  return { ...map, terrain: [...kept, ...fresh] };
}

/**
 * @param {BattleMap} map
 * @param {string} id
 * @param {Partial<Place> | null} changes Null takes it off.
 * @returns {BattleMap}
 */
export function placed(map, id, changes) {
  if (!changes) return { ...map, pieces: Object.fromEntries(Object.entries(map.pieces).filter(([one]) => one !== id)) };
  const place = { squares: 1, side: sideOf(id), ...own(map.pieces, id), ...changes };
  const [x, y] = [Math.min(place.x, map.width - place.squares), Math.min(place.y, map.height - place.squares)];
  return { ...map, pieces: { ...map.pieces, [id]: { ...place, x: Math.max(0, x), y: Math.max(0, y) } } };
}

/**
 * What no longer fits is cut off.
 * @param {BattleMap} map
 * @param {Pick<BattleMap, "width" | "height" | "diagonals">} measures
 * @returns {BattleMap}
 */
export function resized(map, { width, height, diagonals }) {
  const terrain = map.terrain.flatMap((one) => {
    const rest = overlap(one, { x: 0, y: 0, width, height });
    return rest ? { ...one, ...rest } : [];
  });
  const fitting = Object.entries(map.pieces).filter(
    ([, at]) => at.x + at.squares <= width && at.y + at.squares <= height,
  );
  return { width, height, diagonals, terrain, pieces: Object.fromEntries(fitting) };
}

/**
 * The encounter's characters who are on foot, and the vehicles that are on no other map.
 * @param {Encounter} encounter
 * @returns {string[]}
 */
export const placeable = (encounter) => [
  ...charactersIn(encounter).filter((/** @type {string} */ id) => !vehicleOf(id)),
  ...Object.keys(state.table.vehicles).filter((id) => (boardOf(id) ?? encounter) === encounter),
];

/**
 * An empty map, with the players' side in ranks on the left and the others on the right, as far as there is room.
 * @param {Encounter} encounter
 * @param {Pick<BattleMap, "width" | "height" | "diagonals">} measures
 */
export function linedUp(encounter, { width, height, diagonals }) {
  /** @type {string[]} */
  const onFoot = charactersIn(encounter).filter((/** @type {string} */ id) => !vehicleOf(id));
  const ours = new Set(onFoot.filter(isPlayers).map(sideOf));
  /** @type {BattleMap} */
  let map = { width, height, diagonals, terrain: [], pieces: {} };
  for (const isLeft of [true, false]) {
    const band = onFoot.filter((id) => ours.has(sideOf(id)) === isLeft).slice(0, height * Math.floor(width / 2));
    const top = Math.max(0, Math.floor((height - band.length) / 2));
    for (const [index, id] of band.entries()) {
      const rank = Math.floor(index / height);
      map = placed(map, id, { x: isLeft ? rank : width - 1 - rank, y: top + (index % height) });
    }
  }
  return map;
}

/**
 * A merge patch of only what the GM changed, so that a piece that has moved meanwhile stays where it went.
 * @param {BattleMap} before
 * @param {BattleMap} after
 */
export function patchFrom(before, after) {
  const differs = (/** @type {unknown[]} */ ...[one, other]) => JSON.stringify(one) !== JSON.stringify(other);
  const pieces = Object.keys({ ...before.pieces, ...after.pieces })
    .filter((id) => differs(own(before.pieces, id), own(after.pieces, id)))
    .map((id) => [id, own(after.pieces, id) ?? null]);
  const changed = Object.entries(after).filter(([name, value]) => differs(own(before, name), value));
  return { ...Object.fromEntries(changed), pieces: Object.fromEntries(pieces) };
}
