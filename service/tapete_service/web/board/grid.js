// A map that scrolls and zooms, and on which a finger, a mouse or the keyboard picks squares.
import { html, useId, useLayoutEffect, useRef, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { nameOf } from "../core/table.js";
import { Ground, Token } from "./drawing.js";
import { figuresOn, groundAt, piecesAt } from "./figures.js";
import { between, columnName, isSameSquare, outline, UNIT } from "./squares.js";

/** @import { BattleMap, Square } from "./squares.js" */

/**
 * @typedef {object} GridProps
 * @property {BattleMap} map
 * @property {(square: Square) => void} onPick
 * @property {(from: Square, to: Square) => void} [onSweep] A drag, or Shift and the arrows.
 * @property {boolean} [painting] A finger sweeps, and does not scroll.
 * @property {() => void} [onEscape]
 * @property {Square | null} [picked]
 * @property {Square} [follows] Kept in sight.
 * @property {string[]} [acting]
 * @property {string[]} [ringed]
 * @property {(square: Square) => string | undefined} [remark] More for a screen reader to say of a square.
 * @property {unknown} [children] Drawn under the pieces.
 */

const [RULER, LEAST_TO_TAP, MOST_AT_FIRST, LEAST, MOST] = [20, 24, 44, 6, 80];
const ZOOM_STEP = 1.3;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(value: number, least: number, most: number) => number} */
const within = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * @param {{ current: HTMLElement }} element
 * @returns {number}
 */
function useWidth(element) {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(element.current.offsetWidth);
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return width;
}

/**
 * Scrolls the map, and not the page, if the square is out of sight.
 * @param {HTMLElement} view
 * @param {Square} square
 * @param {number} size
 */
function reveal(view, { x, y }, size) {
  const [left, top] = [x * size - view.scrollLeft, y * size - view.scrollTop];
  if (left < 0 || left + size + RULER > view.clientWidth) view.scrollLeft = (x + 1) * size - view.clientWidth / 2;
  if (top < 0 || top + size + RULER > view.clientHeight) view.scrollTop = (y + 1) * size - view.clientHeight / 2;
}

/**
 * The next piece in reading order, or the one before.
 * @param {BattleMap} map
 * @param {Square} from
 * @param {boolean} backwards
 */
function nextPiece(map, from, backwards) {
  const rank = (/** @type {Square} */ { x, y }) => (backwards ? -1 : 1) * (y * map.width + x);
  const places = figuresOn(map).map(({ place: { x, y } }) => ({ x, y }));
  places.sort((one, other) => rank(one) - rank(other));
  return places.find((one) => rank(one) > rank(from)) ?? places[0] ?? from;
}

/** @param {GridProps} props */
export function Grid({ map, onPick, onSweep, painting, onEscape, picked, follows, acting, ringed, remark, children }) {
  const [frame, view, picture, help] = [useRef(), useRef(), useRef(), useId()];
  const [zoomed, setZoomed] = useState(null);
  const [moved, setCursor] = useState(null);
  const [anchor, setAnchor] = useState(null);
  const fitting = Math.floor((useWidth(frame) - RULER - 2) / map.width);
  const size = zoomed ?? within(fitting, LEAST_TO_TAP, MOST_AT_FIRST);
  const onMap = (/** @type {Square} */ { x, y }) => ({
    x: within(x, 0, map.width - 1),
    y: within(y, 0, map.height - 1),
  });
  const cursor = onMap(moved ?? follows ?? { x: 0, y: 0 });
  useLayoutEffect(() => setCursor(null), [follows?.x, follows?.y]);
  useLayoutEffect(() => reveal(view.current, cursor, size), [cursor.x, cursor.y, size]);

  /** @param {MouseEvent} event */
  const under = ({ clientX, clientY }) => {
    const { left, top } = picture.current.getBoundingClientRect();
    return onMap({ x: Math.floor((clientX - left) / size), y: Math.floor((clientY - top) / size) });
  };
  /** @param {Square} square */
  const finish = (square) => {
    setAnchor(null);
    setCursor(square);
    if (onSweep && anchor && !isSameSquare(anchor, square)) onSweep(anchor, square);
    else onPick(square);
  };
  const pointer = onSweep
    ? {
        onPointerDown: (/** @type {PointerEvent} */ event) => {
          if (event.button !== 0) return;
          picture.current.setPointerCapture(event.pointerId);
          setAnchor(under(event));
          setCursor(under(event));
        },
        onPointerMove: (/** @type {PointerEvent} */ event) => anchor && event.buttons && setCursor(under(event)),
        onPointerUp: (/** @type {PointerEvent} */ event) => event.button === 0 && finish(under(event)),
        onPointerCancel: () => setAnchor(null),
      }
    : { onClick: (/** @type {MouseEvent} */ event) => finish(under(event)) };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (Object.hasOwn(ARROWS, key)) {
      setAnchor(onSweep && shiftKey ? (anchor ?? cursor) : null);
      setCursor(onMap({ x: cursor.x + ARROWS[key][0], y: cursor.y + ARROWS[key][1] }));
    } else if (key === "Enter" || key === " ") finish(cursor);
    else if (key.toLowerCase() === "n") setCursor(nextPiece(map, cursor, shiftKey));
    else if (key === "Escape") anchor ? setAnchor(null) : onEscape?.();
    else return;
    event.preventDefault();
  };
  /** @type {(label: string, sign: string, to: number) => unknown} */
  const zoom = (label, sign, to) =>
    html`<button type="button" class="icon" aria-label=${label} onClick=${() => setZoomed(within(Math.round(to), LEAST, MOST))}>${sign}</button>`;
  /** @type {(count: number, name: (index: number) => unknown, here?: number) => unknown} */
  const ruler = (count, name, here) =>
    Array.from(
      { length: count },
      (_, index) =>
        html`<span class=${index === here ? "here" : ""}>${index % Math.ceil(18 / size) ? "" : name(index)}</span>`,
    );
  const said = [groundAt(map, cursor), ...piecesAt(map, cursor).map(nameOf), remark?.(cursor)];
  return html`
    <div class="map" ref=${frame} style=${{ "--square": `${size}px`, "--ruler": `${RULER}px` }}>
      <div class="zoom">${zoom(t("Zoom out"), "−", size / ZOOM_STEP)}${zoom(t("Zoom in"), "+", size * ZOOM_STEP)}</div>
      <div class="map-view" ref=${view} tabindex="0" role="application" aria-label=${t("Map")} aria-describedby=${help} onKeyDown=${onKeyDown}>
        <div class="map-sheet" aria-hidden="true">
          <div class="ruler corner"></div>
          <div class="ruler across">${ruler(map.width, columnName, picked?.x)}</div>
          <div class="ruler down">${ruler(map.height, (y) => y + 1, picked?.y)}</div>
          <svg ref=${picture} class=${painting ? "painting" : ""} width=${map.width * size} height=${map.height * size}
            viewBox="0 0 ${map.width * UNIT} ${map.height * UNIT}" ...${pointer}>
            <${Ground} map=${map} />
            ${children}
            <g>
              ${figuresOn(map).map(
                (one) =>
                  html`<${Token} key=${one.id} figure=${one} acting=${acting?.includes(one.id)} ringed=${ringed?.includes(one.id)} />`,
              )}
            </g>
            ${picked && html`<path class="picked" d=${outline([picked], 1)} />`}
            ${anchor && html`<path class="swept" d=${outline([painting ? between(anchor, cursor) : cursor])} />`}
            <path class="cursor" d=${outline([cursor], 1)} />
          </svg>
        </div>
      </div>
      <p class="map-keys hint" id=${help}>
        ${t("Arrows move, N finds the next piece, Enter picks, and Tab goes on to the buttons.")}
        ${painting && ` ${t("Shift and the arrows mark a rectangle.")}`}
      </p>
      <p class="unseen" aria-live="polite">${moved && said.filter(Boolean).join(", ")}</p>
    </div>
  `;
}
