// What a GM does between scenes, and with the table as a whole.
import { PATIENT, write } from "../core/api.js";
import { once, rule } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { forgetSeat } from "../core/saved.js";
import { openDialog, state } from "../core/store.js";
import { everyone, freshId, isPlayers, isSavage, named } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { confirmFirst, filled, FormDialog, hint, number, several, text } from "../parts/form.js";
import { Calendar } from "../views/calendar.js";
import { CustomContent } from "./custom.js";
import { CustomPowers } from "./custom-powers.js";
import { ExtendedAction } from "./extended-actions.js";
import { RollDialog } from "./roll.js";
import { RuleTables } from "./rule-tables.js";

async function download() {
  const blob = new Blob([JSON.stringify(await state.client.get("/export", {}, PATIENT))], { type: "application/json" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: `${freshId(state.table.name, [])}.tapete.json` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function destroy() {
  const { seat } = state;
  await write("DELETE", "");
  forgetSeat(seat);
  location.hash = "";
}

export function Campaign() {
  const button = (label, onClick, kind) => html`<${Button} kind=${kind} onClick=${onClick}>${label}<//>`;
  const ruling = (title, action, fields, initial, more = () => ({})) =>
    button(title, () => openDialog(FormDialog, { title, fields, initial, onSubmit: (values) => rule(action, { ...filled(values), ...more(values) }) }));
  const award = (title, action, field, [least, most], help) =>
    ruling(title, action, [several("characters", t("Who"), named(everyone())), number(field, t("How many"), least, most, { required: true }), hint(help)], {
      characters: everyone().filter(isPlayers),
      [field]: 1,
    });
  const time = [number("days", t("Days"), 0, 366), number("hours", t("Hours"), 0, 1000), number("minutes", t("Minutes"), 0, 10_000), number("seconds", t("Seconds"), 0, 100_000)];
  const counter = [
    text("name", t("Name"), { required: true, suggestions: Object.keys(state.table.counters) }),
    number("value", t("Value (empty removes it)"), -1e9, 1e9),
  ];
  const warning = t("The table and its whole log are deleted for everyone, for good. Export it first if in doubt.");
  return html`
    <${Dialog} title=${t("More")}>
      <${Calendar} />
      <div class="big-buttons">
        ${button(t("Other dice"), () => openDialog(RollDialog))}
        ${button(t("House Edges and conditions"), () => openDialog(CustomContent))}
        ${isSavage() && button(t("House powers and Backlash"), () => openDialog(CustomPowers))}
        ${ruling(t("Let time pass"), "advance_clock", time)}
        ${isSavage() && award(t("Give Bennies"), "award_bennies", "count", [-100, 100], t("With nobody ticked, they go to the GM’s pool. A negative number takes them away."))}
        ${isSavage() && award(t("Grant advances"), "grant_advances", "count", [1, 20])}
        ${isSavage() && button(t("Start a chapter"), () => rule("start_chapter"))}
        ${!isSavage() && award(t("Give XP"), "award_xp", "xp", [1, 1000])}
        ${!isSavage() && button(t("Set an extended action"), () => openDialog(ExtendedAction))}
        ${ruling(t("Set a counter"), "set_counter", counter, {}, ({ value }) => ({ value: value ?? null }))}
        ${isSavage() && button(t("Injury and vehicle tables"), () => openDialog(RuleTables))}
        ${button(t("Export the table"), () => once(download))}
        ${button(t("Delete the table"), () => confirmFirst(t("Delete the table"), warning, () => once(destroy)), "danger")}
      </div>
    <//>
  `;
}
