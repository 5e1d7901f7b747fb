// The GM paints terrain and places pieces. Nobody sees it until it is saved, as one entry in the log.
import { path } from "../core/api.js";
import { change, send } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { closeDialog, openDialog, state, update } from "../core/store.js";
import { isVehicle, nameOf, own } from "../core/table.js";
import { Button } from "../parts/controls.js";
import { confirmFirst, Fields, FormDialog, number, select } from "../parts/form.js";
import { showBoard } from "./aiming.js";
import { linedUp, painted, patchFrom, placeable, placed, resized } from "./draft.js";
import { mapOf, piecesAt, placeOf, terrainName } from "./figures.js";
import { Grid } from "./grid.js";
import { between } from "./squares.js";

/** @import { Brush } from "./draft.js" */
/** @import { BattleMap, Encounter, Square } from "./squares.js" */

/**
 * @typedef {object} Editing
 * @property {string} encounter
 * @property {BattleMap | null} saved The server's map when the editing began.
 * @property {BattleMap[]} drafts One for each stroke, the newest last.
 */

const [MOST_SQUARES, LARGEST_PIECE] = [200, 12];
/** @type {Brush[]} */
const BRUSHES = [
  { kind: "wall" },
  { kind: "rough" },
  ...[2, 4, 6, 8].map((cover) => ({ kind: /** @type {const} */ ("cover"), cover })),
];

/**
 * @param {Encounter} encounter
 * @param {BattleMap} draft
 */
export function editMap(encounter, draft) {
  update({
    editing: { encounter: encounter.id, saved: mapOf(encounter), drafts: [draft] },
    aiming: null,
    dialog: null,
  });
  showBoard();
}

const stopEditing = () => update({ editing: null, dialog: null, problem: null });

const measures = () => [
  number("width", t("Squares across"), 1, MOST_SQUARES, { required: true }),
  number("height", t("Squares down"), 1, MOST_SQUARES, { required: true }),
  select(
    "diagonals",
    t("A diagonal step counts"),
    [
      ["one", t("One square")],
      ["alternating", t("One and two squares, in turn")],
      ["exact", t("Its exact length")],
    ],
    { wide: true },
  ),
];

/** @param {{ encounter: Encounter }} props */
export function NewMap({ encounter }) {
  const onSubmit = (/** @type {BattleMap} */ given) => editMap(encounter, linedUp(encounter, given));
  return html`
    <${FormDialog} title=${t("Add a map")} submit=${t("Continue")} fields=${measures()} onSubmit=${onSubmit}
      initial=${{ width: 12, height: 10, diagonals: "one" }} />
  `;
}

/** @param {{ encounter: Encounter, map: BattleMap, held: string | null, hold: (id: string | null) => void, keep: (map: BattleMap) => void }} props */
function PieceTools({ encounter, map, held, hold, keep }) {
  const absent = placeable(encounter).filter((id) => !own(map.pieces, id));
  const place = held && own(map.pieces, held);
  const sizes = Array.from({ length: LARGEST_PIECE }, (_, index) => [index + 1, `${index + 1} × ${index + 1}`]);
  const sides = [...new Set(["players", "gm", ...encounter.combatants.map((one) => one.side)])];
  const sideName = (/** @type {string} */ side) => own({ players: t("Players"), gm: t("Opposition") }, side) ?? side;
  const fields = [
    select("squares", t("Squares"), sizes),
    isVehicle(held) && select("side", t("Side"), [[null, t("None")], ...sides.map((side) => [side, sideName(side)])]),
  ];
  const takeOff = () => {
    keep(placed(map, String(held), null));
    hold(null);
  };
  return html`
    <p class="hint" role="status">
      ${held ? t("Pick a square for {who}.", { who: nameOf(held) }) : t("Pick a piece, and then its square.")}
    </p>
    ${
      place &&
      html`
        <div class="piece-tools">
          <${Fields} fields=${fields} values=${place} onChange=${(/** @type {object} */ changes) => keep(placed(map, held, changes))} />
          <${Button} kind="small" onClick=${takeOff}>${t("Take off the map")}<//>
        </div>`
    }
    ${
      absent.length > 0 &&
      html`
        <div class="tabs" role="group" aria-label=${t("Not on the map")}>
          <span class="hint">${t("Not on the map")}</span>
          ${absent.map((id) => html`<button type="button" aria-pressed=${id === held} onClick=${() => hold(id)}>${nameOf(id)}</button>`)}
        </div>`
    }
  `;
}

/** @param {{ encounter: Encounter, editing: Editing, acting: string[] }} props */
export function Editor({ encounter, editing, acting }) {
  const [tool, setTool] = useState("pieces");
  const [held, hold] = useState(null);
  const { saved, drafts } = editing;
  const map = drafts[drafts.length - 1];
  // A large map opens where the fight is, and does not chase a piece that is then moved.
  const [start] = useState(() => placeOf(map, acting[0]) ?? Object.values(map.pieces)[0]);
  const route = path`/encounters/${encounter.id}/map`;
  const keep = (/** @type {BattleMap} */ draft) => update({ editing: { ...editing, drafts: [...drafts, draft] } });
  /** @type {(from: Square, to: Square) => void} */
  const onSweep = (from, to) => {
    if (tool !== "pieces") return keep(painted(map, between(from, to), tool === "erase" ? null : tool));
    const [dragged] = piecesAt(map, from);
    if (dragged) keep(placed(map, dragged, to));
    return hold(null);
  };
  /** @param {Square} square */
  const onPick = (square) => {
    if (tool !== "pieces") return onSweep(square, square);
    const [there] = piecesAt(map, square);
    if (there || !held) return hold(there === held ? null : (there ?? null));
    const draft = placed(map, held, square);
    keep(draft);
    // Newcomers are set down one after another.
    const next = placeable(encounter).find((id) => !own(draft.pieces, id) && !isVehicle(id));
    return hold(own(map.pieces, held) ? null : next);
  };
  const save = async () => {
    if (saved && drafts.length === 1) return stopEditing();
    const reply = await (saved ? change("PATCH", route, patchFrom(saved, map)) : change("PUT", route, map));
    return reply && stopEditing();
  };
  const discard = () =>
    drafts.length > 1 ? confirmFirst(t("Discard"), t("Close, and lose what you entered?"), stopEditing) : stopEditing();
  const measure = () =>
    openDialog(FormDialog, {
      title: t("Size of the map"),
      submit: t("Continue"),
      fields: measures(),
      initial: map,
      onSubmit: (/** @type {BattleMap} */ given) => {
        keep(resized(map, given));
        closeDialog();
      },
    });
  const remove = async () => (await send("DELETE", route)) && stopEditing();
  const stepBack = () => drafts.length > 1 && update({ editing: { ...editing, drafts: drafts.slice(0, -1) } });
  /** @type {(value: unknown, name: string, swatch?: string, short?: string) => unknown} */
  const tab = (value, name, swatch, short = name) =>
    html`<button type="button" aria-label=${name} title=${name} aria-pressed=${tool === value} onClick=${() => setTool(value)}>${swatch && html`<i class="swatch ${swatch}"></i>`}${short}</button>`;
  // Cover does nothing in the special game (M7).
  const brushes = BRUSHES.filter((one) => !one.cover || state.table.system === "savage");
  return html`
    <div class="tabs brushes" role="group" aria-label=${t("Tool")}>
      ${tab("pieces", t("Pieces"))}
      ${brushes.map((one) => tab(one, terrainName(one), `${one.kind} cover-${one.cover}`, one.cover ? `−${one.cover}` : undefined))}
      ${tab("erase", t("Erase"))}
    </div>
    <${Grid} map=${map} follows=${start} ringed=${tool === "pieces" ? [held] : []} painting=${tool !== "pieces"}
      onPick=${onPick} onSweep=${onSweep} onEscape=${() => hold(null)} />
    <div class="tray-of-map">
      ${
        tool === "pieces"
          ? html`<${PieceTools} encounter=${encounter} map=${map} held=${held} hold=${hold} keep=${keep} />`
          : html`<p class="hint">${t("Pick a square, or drag over a rectangle. To scroll, go back to Pieces.")}</p>`
      }
      <div class="tray-buttons">
        <${Button} kind="primary" onClick=${save}>${t("Save the map")}<//>
        <${Button} onClick=${stepBack}>${t("Step back")}<//>
        <${Button} onClick=${discard}>${t("Cancel")}<//>
      </div>
    </div>
    <div class="buttons">
      <${Button} kind="quiet" onClick=${measure}>${t("Size of the map")}<//>
      ${saved && html`<${Button} kind="quiet" onClick=${remove}>${t("Remove the map")}<//>`}
    </div>
  `;
}
