// Squares and rectangles, as far as drawing and painting need them. What the rules make of them is the server's to say.

/** @import { Schemas } from "../client/index.js" */
/** @typedef {{ x: number, y: number }} Square */
/** @typedef {Square & { width: number, height: number }} Rectangle */
/** @typedef {Rectangle & { kind: "wall" | "cover" | "rough", cover?: number | null }} Terrain */
/** @typedef {Square & { squares: number, side?: string | null }} Place */
/** @typedef {{ width: number, height: number, diagonals: string, pieces: Record<string, Place>, terrain: Terrain[] }} BattleMap */
/** @typedef {Schemas["TableView"]["encounters"][number]} Encounter */

/** The side of a square in the drawing's own units. */
export const UNIT = 40;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * @param {number} x
 * @returns {string}
 */
export const columnName = (x) => (x < 0 ? "" : columnName(Math.floor(x / 26) - 1) + LETTERS[x % 26]);

/** @param {Square} square */
export const squareName = ({ x, y }) => `${columnName(x)}${y + 1}`;

/**
 * @param {Square} one
 * @param {Square} other
 */
export const isSameSquare = (one, other) => one.x === other.x && one.y === other.y;

/** @param {Place} place */
export const boxOf = ({ x, y, squares }) => ({ x, y, width: squares, height: squares });

/**
 * @param {Rectangle} box
 * @param {Square} square
 */
export const holds = (box, { x, y }) => box.x <= x && x < box.x + box.width && box.y <= y && y < box.y + box.height;

/**
 * @param {Square} one
 * @param {Square} other
 */
export const between = (one, other) => ({
  x: Math.min(one.x, other.x),
  y: Math.min(one.y, other.y),
  width: Math.abs(one.x - other.x) + 1,
  height: Math.abs(one.y - other.y) + 1,
});

/**
 * @param {Rectangle} one
 * @param {Rectangle} other
 * @returns {Rectangle | null}
 */
export function overlap(one, other) {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  const height = Math.min(one.y + one.height, other.y + other.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/**
 * What is left of a patch above, below and to each side of a hole.
 * @param {Terrain} patch
 * @param {Rectangle} hole
 * @returns {Terrain[]}
 */
export function without(patch, hole) {
  const cut = overlap(patch, hole);
  if (!cut) return [patch];
  const [right, bottom] = [cut.x + cut.width, cut.y + cut.height];
  return [
    { ...patch, height: cut.y - patch.y },
    { ...patch, y: bottom, height: patch.y + patch.height - bottom },
    { ...patch, y: cut.y, height: cut.height, width: cut.x - patch.x },
    { ...patch, y: cut.y, height: cut.height, x: right, width: patch.x + patch.width - right },
  ].filter((one) => one.width > 0 && one.height > 0);
}

/**
 * An SVG path that fills each of them.
 * @param {(Square & Partial<Rectangle>)[]} boxes
 * @param {number} [inset]
 */
export function outline(boxes, inset = 0) {
  const drawn = boxes.map(({ x, y, width = 1, height = 1 }) => {
    const [across, down] = [width * UNIT - 2 * inset, height * UNIT - 2 * inset];
    return `M${x * UNIT + inset} ${y * UNIT + inset}h${across}v${down}h${-across}z`;
  });
  return drawn.join("");
}

/** @param {Square & { squares?: number }} place */
export const centre = ({ x, y, squares = 1 }) => [(x + squares / 2) * UNIT, (y + squares / 2) * UNIT];
