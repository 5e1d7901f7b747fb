import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { isDown, nameOf } from "../core/table.js";
import { Sheet } from "../dialogs/sheet.js";
import { Panel } from "../parts/controls.js";
import { CopyButton } from "../parts/prose.js";
import { Tags, Vitals } from "../parts/vitals.js";
import { Calendar } from "./calendar.js";

function defences({ derived, toughness }) {
  const numbers = { parry: derived?.parry, toughness: derived?.toughness, vehicle_toughness: derived?.toughness == null ? toughness : null, dr: derived?.dr };
  return Object.entries(numbers).filter(([, value]) => value != null).map(([name, value]) => `${term("field", name)}\u00a0${value}`).join(" · ");
}

export function Roster() {
  const { characters, vehicles, seats } = state.table;
  const pieces = [...Object.values(characters), ...Object.values(vehicles)];
  const playerOf = (id) => seats.find((seat) => seat.characters.includes(id))?.name;
  return pieces.length > 0 && html`
    <${Panel} title=${t("At the table")} kind="roster" tools=${html`<${CopyButton} route="status">${t("Copy the status")}<//>`}>
      <${Calendar} />
      <ul>
        ${pieces.map((piece) => html`
          <li key=${piece.id}>
            <button type="button" class=${isDown(piece) ? "down" : ""} onClick=${() => openDialog(Sheet, { id: piece.id })}>
              <span class="who">
                <b>${nameOf(piece.id)}</b> <small>${playerOf(piece.id) ?? defences(piece)}</small>
                <${Tags} piece=${piece} />
              </span>
              <${Vitals} piece=${piece} brief />
            </button>
          </li>`)}
      </ul>
    <//>
  `;
}
