// The layers of a map's picture.
import { html, useId } from "../core/html.js";
import { isDown, isVehicle, nameOf, pieceOf } from "../core/table.js";
import { centre, outline, UNIT } from "./squares.js";

/** @import { Figure } from "./figures.js" */
/** @import { BattleMap, Square } from "./squares.js" */

/** @param {{ map: BattleMap }} props */
export function Ground({ map }) {
  const id = useId();
  const all = (/** @type {string} */ kind) => map.terrain.filter((one) => one.kind === kind);
  const [width, height] = [map.width * UNIT, map.height * UNIT];
  // The highest of overlapping covers is drawn last.
  const covers = all("cover").sort((one, other) => Number(one.cover) - Number(other.cover));
  return html`
    <defs>
      <pattern id="${id}-rough" width="20" height="20" patternUnits="userSpaceOnUse">
        <path class="pebbles" d="M2 8l3-4 3 4M12 18l3-4 3 4" />
      </pattern>
      <pattern id="${id}-grid" width=${UNIT} height=${UNIT} patternUnits="userSpaceOnUse">
        <path class="lines" d="M0 0h${UNIT}v${UNIT}h${-UNIT}z" />
      </pattern>
    </defs>
    <rect class="ground" width=${width} height=${height} />
    <path class="rough" d=${outline(all("rough"))} />
    ${covers.map(
      (one) => html`
        <g class="cover cover-${one.cover}">
          <rect x=${one.x * UNIT + 2} y=${one.y * UNIT + 2} width=${one.width * UNIT - 4} height=${one.height * UNIT - 4} rx="7" />
          <text x=${one.x * UNIT + 5} y=${one.y * UNIT + 15}>−${one.cover}</text>
        </g>`,
    )}
    <path fill="url(#${id}-rough)" d=${outline(all("rough"))} />
    <rect fill="url(#${id}-grid)" width=${width} height=${height} />
    <path class="wall-shadow" transform="translate(2 3)" d=${outline(all("wall"))} />
    <path class="wall" d=${outline(all("wall"))} />
  `;
}

/** @param {{ x: number, y: number, kind: string, children: string }} props */
function Badge({ x, y, kind, children }) {
  const width = 9 + 7 * children.length;
  return html`
    <g class="badge ${kind}"><rect x=${x - width / 2} y=${y - 8} width=${width} height="16" rx="8" /><text x=${x} y=${y + 4}>${children}</text></g>
  `;
}

/** @param {{ figure: Figure, acting: boolean, ringed: boolean }} props */
export function Token({ figure: { id, place, mark, colour }, acting, ringed }) {
  const piece = pieceOf(id);
  const side = place.squares * UNIT;
  const lost = piece.max_hp - piece.hp;
  const harm = lost > 0 ? `−${lost}` : String(piece.wounds || "");
  const fallen = isDown(piece);
  const looks = [colour, fallen && "fallen", piece.hidden && "concealed", acting && !fallen && "acting"];
  const shape = (/** @type {string} */ name, /** @type {number} */ inset) =>
    html`<rect class=${name} x=${inset} y=${inset} width=${side - 2 * inset} height=${side - 2 * inset} rx=${isVehicle(id) ? 8 : side} />`;
  const size = (mark.length < 3 ? 17 : 13) * Math.sqrt(place.squares);
  return html`
    <g class="piece ${looks.filter(Boolean).join(" ")}" data-piece=${id}
      style=${{ transform: `translate(${place.x * UNIT}px, ${place.y * UNIT}px)` }}>
      <title>${nameOf(id)}</title>
      ${ringed && shape("ring", -1)}
      ${shape("body", 4)}
      <text x=${side / 2} y=${side / 2 + size * 0.35} font-size=${size}>${mark}</text>
      ${fallen && html`<path class="strike" d="M8 ${side - 8}L${side - 8} 8" />`}
      ${!fallen && harm && html`<${Badge} x=${side - 8} y=${8} kind="harmed">${harm}<//>`}
      ${!fallen && piece.conditions.length > 0 && html`<${Badge} x=${8} y=${side - 8} kind="troubled">!<//>`}
    </g>
  `;
}

/** @param {{ squares: Square[], kind: string }} props */
export const Shade = ({ squares, kind }) => html`<path class="shade ${kind}" d=${outline(squares, 1.5)} />`;

/** @param {{ through: Square[], kind: string }} props */
export const Line = ({ through, kind }) =>
  html`<polyline class="line ${kind}" points=${through.flatMap(centre).join(" ")} />`;

/**
 * In a corner, so that it shows beside a piece.
 * @param {{ squares: Square[] }} props
 */
export const Dropped = ({ squares }) =>
  html`<path class="dropped" d=${squares.map(({ x, y }) => `M${(x + 1) * UNIT - 7} ${(y + 1) * UNIT - 14}l6 6.5-6 6.5-6-6.5z`).join("")} />`;
