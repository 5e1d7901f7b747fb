// What a GM does between scenes, and with the table as a whole.
import { PATIENT, write } from "../core/api.js";
import { once, rule } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { forgetSeat } from "../core/saved.js";
import { openDialog, state } from "../core/store.js";
import { everyone, freshId, isPlayers, isSavage, named } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, confirmFirst, filled, FormDialog, number, select, several, text } from "../parts/form.js";
import { CustomContent } from "./custom.js";
import { attributeOptions } from "./fields.js";
import { RollDialog } from "./roll.js";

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
  const award = (title, action, field) =>
    ruling(title, action, [several("characters", t("Who"), named(everyone())), number(field, t("How many"), 1, 1000, { required: true })], {
      characters: everyone().filter(isPlayers),
      [field]: 1,
    });
  const time = [number("days", t("Days"), 0, 10_000), number("hours", t("Hours"), 0, 1000), number("minutes", t("Minutes"), 0, 1000)];
  const task = [
    text("name", t("Name"), { required: true, wide: true }),
    number("goal", t("Successes needed"), 1, 1000, { required: true }),
    select("attribute", t("Attribute"), attributeOptions()),
    check("hidden_goal", t("Players do not see the goal"), { wide: true }),
  ];
  const taskId = ({ name }) => ({ id: freshId(name, state.table.tasks.map((one) => one.id)) });
  const warning = t("The table and its whole log are deleted for everyone, for good. Export it first if in doubt.");
  return html`
    <${Dialog} title=${t("More")}>
      <div class="big-buttons">
        ${button(t("Other dice"), () => openDialog(RollDialog))}
        ${button(t("House Edges and conditions"), () => openDialog(CustomContent))}
        ${ruling(t("Let time pass"), "advance_clock", time)}
        ${isSavage() && award(t("Give Bennies"), "award_bennies", "count")}
        ${isSavage() && button(t("Start a chapter"), () => rule("start_chapter"))}
        ${!isSavage() && award(t("Give XP"), "award_xp", "xp")}
        ${!isSavage() && ruling(t("Set an extended action"), "set_task", task, { attribute: "intelligence", goal: 3 }, taskId)}
        ${button(t("Export the table"), () => once(download))}
        ${button(t("Delete the table"), () => confirmFirst(t("Delete the table"), warning, () => once(destroy)), "danger")}
      </div>
    <//>
  `;
}
