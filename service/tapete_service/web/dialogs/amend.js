// Running the last action again, with changes and the same dice.
import { refusal } from "../core/api.js";
import { send } from "../core/commands.js";
import { undoneTest } from "../core/entries.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { state, update } from "../core/store.js";
import { pieceOf } from "../core/table.js";
import { changedFrom, FormDialog, text } from "../parts/form.js";
import { attackFields, attackRequest, attackValues } from "./attack.js";
import { gearOf, modifier } from "./fields.js";

const SKIPPED = /^(answer_decision|expire_deadlines|undo|amend|post_message|set_meta|.*_seat|reissue_token)$/;
const ROLLED = /^(roll_trait|roll_special|chase_maneuver)$/;
const ROLLED_ACTIONS = ["escape", "grapple", "heal", "inspire", "stabilize", "support", "test", "study", "rig", "surface", "treat_poison", "ease_craving"];

/** The receipt of the last command that still counts, if this page can amend it. */
export function lastAction() {
  const isUndone = undoneTest();
  const counts = (event) => event.type === "command_received" && !SKIPPED.test(event.command) && !isUndone(event.seq);
  const last = state.entries.flatMap((entry) => entry.events).findLast(counts);
  if (last?.command === "resolve_attack") return pieceOf(last.request.attacker) ? last : null;
  return last && (last.command === "apply_damage" || ROLLED.test(last.command) || ROLLED_ACTIONS.includes(last.request.action)) ? last : null;
}

/** On a map, an attack may be aimed at a square, or at whoever is nearest. */
function untargetedForm({ options = {} }) {
  return { initial: options, fields: [modifier()], changes: (values) => ({ options: changedFrom(options, values) }) };
}

function attackForm(request) {
  if (!request.targets?.length) return untargetedForm(request);
  const sheet = pieceOf(request.attacker);
  const weapon = gearOf(sheet, request.weapon ?? sheet.weapons[0]?.id ?? "unarmed");
  const targets = [...Object.keys(state.table.characters), ...Object.keys(state.table.vehicles)].filter((id) => id !== sheet.id);
  const initial = attackValues(request);
  const changes = (values) => {
    const [before, after] = [initial, values].map((one) => attackRequest(sheet, weapon, one));
    const differences = (was, now) => changedFrom(was, { ...Object.fromEntries(Object.keys(was).map((name) => [name, null])), ...now });
    // A patch by index keeps what this form does not show, such as a vehicle's driver.
    const sameCount = before.targets.length === after.targets.length;
    const byIndex = () => ({ ...after.targets.map((target, index) => differences(before.targets[index], target)) });
    const bystanders = changedFrom({ bystanders: before.bystanders }, { bystanders: after.bystanders ?? null });
    return { options: differences(before.options, after.options), targets: sameCount ? byIndex() : after.targets, ...bystanders };
  };
  return { initial, changes, fields: (values) => attackFields(sheet, weapon, targets, values) };
}

function simpleForm({ name, request }) {
  const fields = [name === "apply_damage" ? text("damage", t("Damage"), { required: true }) : modifier()];
  return { initial: request, fields, changes: (values) => changedFrom(request, values) };
}

export function Amend() {
  const [last] = useState(lastAction);
  const { changes, ...form } = last.command === "resolve_attack" ? attackForm(last.request) : simpleForm(last);
  const amend = (values) => {
    if (lastAction()?.seq === last.seq) return send("POST", "/amend", { changes: changes(values), action_id: last.action_id });
    return update({ problem: refusal(t("Someone has acted since, so this is no longer the last action.")) });
  };
  const hint = html`<p class="hint">${t("The last action runs again with these changes and the same dice.")}</p>`;
  return html`<${FormDialog} title=${t("Amend")} above=${hint} ...${form} onSubmit=${amend} />`;
}
