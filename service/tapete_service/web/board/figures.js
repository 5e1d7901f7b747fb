// The pieces on a map, and what each square holds, in words.
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { isDown, isPlayers, nameOf, own, pieceOf, unnumbered, vehicleOf } from "../core/table.js";
import { boxOf, holds, squareName } from "./squares.js";

/** @import { BattleMap, Encounter, Place, Square, Terrain } from "./squares.js" */
/** @typedef {{ id: string, place: Place, mark: string, colour: string }} Figure */

const SIDE_COLOURS = 6;

/** @param {Encounter} encounter */
export const mapOf = (encounter) => /** @type {BattleMap | null} */ (encounter.map);

/**
 * Whoever is aboard a vehicle is where it is.
 * @param {BattleMap} map
 * @param {string} id
 * @returns {Place | undefined}
 */
export const placeOf = (map, id) => own(map.pieces, vehicleOf(id) ?? id) ?? own(map.pieces, id);

/**
 * The encounter on whose map it stands, if any.
 * @param {string} id
 */
export const boardOf = (id) =>
  state.table.encounters.find((one) => one.map && placeOf(/** @type {BattleMap} */ (one.map), id));

/**
 * `Va` for Varga and `o7` for Ork 7, as in the server's pictures.
 * @param {string} id
 * @param {Set<string>} taken
 */
function markOf(id, taken) {
  const name = nameOf(id);
  /** @type {string} */
  const kind = unnumbered(name);
  const number = name.slice(kind.length + 1);
  const [first = "x", ...rest] = kind.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [];
  const lettered = (rest.length ? rest : [""]).map((letter) => first.toUpperCase() + letter);
  let mark = (number && number.length <= 3 ? [first + number] : lettered).find((one) => !taken.has(one));
  for (let count = 1; !mark || taken.has(mark); count++) mark = first + count;
  taken.add(mark);
  return mark;
}

/**
 * In the order of drawing, so the fallen come first. The players' side has the first colour.
 * @param {BattleMap} map
 * @returns {Figure[]}
 */
export function figuresOn(map) {
  const places = Object.entries(map.pieces).filter(([id, place]) => pieceOf(id) && placeOf(map, id) === place);
  const ours = places.filter(([id]) => isPlayers(id)).map(([, place]) => place.side);
  const sides = [...new Set([...ours.sort(), ...places.map(([, place]) => place.side).sort()])].filter(Boolean);
  /** @type {Set<string>} */
  const taken = new Set();
  const colourOf = (/** @type {Place} */ { side }) => (side ? `side-${sides.indexOf(side) % SIDE_COLOURS}` : "");
  const layer = (/** @type {Figure} */ { id }) => (isDown(pieceOf(id)) ? 0 : pieceOf(id).hidden ? 1 : 2);
  return places
    .sort(([, one], [, other]) => sides.indexOf(one.side) - sides.indexOf(other.side))
    .map(([id, place]) => ({ id, place, mark: markOf(id, taken), colour: colourOf(place) }))
    .sort((one, other) => layer(one) - layer(other));
}

/**
 * The topmost first.
 * @param {BattleMap} map
 * @param {Square} square
 */
export const piecesAt = (map, square) =>
  figuresOn(map)
    .filter((one) => holds(boxOf(one.place), square))
    .map((one) => one.id)
    .reverse();

/** @param {Pick<Terrain, "kind" | "cover">} terrain */
export const terrainName = ({ kind, cover }) =>
  ({ wall: t("Wall"), rough: t("Rough ground"), cover: t("Cover −{value}", { value: cover }) })[kind];

/**
 * `C7 · Rough ground`
 * @param {BattleMap} map
 * @param {Square} square
 */
export function groundAt(map, square) {
  const kinds = map.terrain.filter((one) => holds(one, square)).map(terrainName);
  return [squareName(square), ...new Set(kinds)].join(" · ");
}

/**
 * Of somebody with secret numbers, only what they dropped is known.
 * @param {Encounter} encounter
 * @returns {{ name: string, at: Square }[]}
 */
export const droppedIn = (encounter) =>
  Object.values(/** @type {Record<string, any>} */ (state.table.characters))
    .flatMap((sheet) => [sheet.weapons, sheet.items, sheet.dropped].flat())
    .filter((thing) => thing?.lies_at?.encounter === encounter.id)
    .map((thing) => ({ name: thing.name ?? thing.id, at: thing.lies_at }));
