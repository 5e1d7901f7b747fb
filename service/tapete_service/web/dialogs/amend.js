// Running the last action again, with changes and the same dice.
import { read, refusal } from "../core/api.js";
import { useAnswer } from "../core/asking.js";
import { send } from "../core/commands.js";
import { undoneTest } from "../core/entries.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { attackerIn } from "../core/mobs.js";
import { castablesOf, improvisedBy } from "../core/powers.js";
import { state, update } from "../core/store.js";
import { charactersIn, encounterOf, everyone, pieceOf, sideOf } from "../core/table.js";
import { changedFrom, FormDialog, text } from "../parts/form.js";
import { attackFields, attackRequest, attackValues } from "./attack.js";
import { castFields } from "./cast-fields.js";
import { castRequest, castValues, settled } from "./cast-request.js";
import { gearOf, modifier } from "./fields.js";
import { mobFields, mobRequest } from "./mob.js";

const SKIPPED = /^(answer_decision|expire_deadlines|undo|amend|post_message|set_meta|.*_seat|reissue_token)$/;
const ROLLED = /^(roll_trait|roll_special|chase_maneuver)$/;
const ROLLED_ACTIONS = ["escape", "grapple", "heal", "inspire", "stabilize", "support", "test", "study", "rig", "surface", "treat_poison", "ease_craving"];

function lastReceipt(events) {
  const isUndone = undoneTest();
  return events.findLast((event) => event.type === "command_received" && !SKIPPED.test(event.command) && !isUndone(event.seq));
}

/** The receipt of the last command that still counts, if this page can amend it. A mob's is in no entry, so only its place is given. */
export function lastAction() {
  const isUndone = undoneTest();
  const events = state.entries.flatMap((entry) => entry.events);
  const last = lastReceipt(events);
  const received = new Set(events.filter((event) => event.type === "command_received").map((event) => event.action_id));
  const ofAMob = (event) => event.seq > (last?.seq ?? 0) && attackerIn(event) && !received.has(event.action_id) && !isUndone(event.seq);
  const mobs = events.findLast(ofAMob);
  if (mobs) return { command: "mob_attack", seq: mobs.seq, after: last?.seq ?? events[0].seq - 2, attacker: attackerIn(mobs) };
  if (last?.command === "resolve_attack") return pieceOf(last.request.attacker) ? last : null;
  if (last?.command === "cast") return pieceOf(last.request.caster) ? last : null;
  return last && (last.command === "apply_damage" || ROLLED.test(last.command) || ROLLED_ACTIONS.includes(last.request.action)) ? last : null;
}

async function eventsAfter(after) {
  const page = await read("/events", { after: Math.max(0, after) });
  return page.more ? [...page.events, ...(await eventsAfter(page.next_after))] : page.events;
}

const differences = (was = {}, now = {}) => changedFrom(was, { ...Object.fromEntries(Object.keys(was).map((name) => [name, null])), ...now });

/** Between two requests of one form. A patch by index keeps what the form does not show, such as a vehicle's driver. */
function patchBetween(before, after) {
  const patch = differences(before, after);
  if ("options" in patch) patch.options = differences(before.options, after.options);
  if (patch.targets && patch.targets.length === before.targets?.length) {
    patch.targets = { ...after.targets.map((target, index) => differences(before.targets[index], target)) };
  }
  return patch;
}

const formOf = (initial, fields, requestOf) => ({ initial, fields, changes: (values) => patchBetween(requestOf(initial), requestOf(values)) });

/** On a map, an attack may be aimed at a square, or at whoever is nearest. */
function untargetedForm({ options = {} }) {
  return { initial: options, fields: [modifier()], changes: (values) => ({ options: changedFrom(options, values) }) };
}

function attackForm(request) {
  if (!request.targets?.length) return untargetedForm(request);
  const sheet = pieceOf(request.attacker);
  const weapon = gearOf(sheet, request.weapon ?? sheet.weapons[0]?.id ?? "unarmed");
  const targets = [...Object.keys(state.table.characters), ...Object.keys(state.table.vehicles)].filter((id) => id !== sheet.id);
  return formOf(attackValues(request), (values) => attackFields(sheet, weapon, targets, values), (values) => attackRequest(sheet, weapon, values));
}

function castForm(request) {
  const sheet = pieceOf(request.caster);
  const power = [...castablesOf(sheet), ...improvisedBy(sheet)].find((one) => one.send === request.power);
  if (!power) return untargetedForm(request);
  const fields = (values) => castFields(sheet, power, values, false, []);
  const settle = (values, before) => settled(sheet, power, values, before);
  return { ...formOf(castValues(power, request), fields, (values) => castRequest(sheet, power, values)), settle };
}

/** Those whom the mob felled can still be its targets. */
function mobForm({ attackers = [], weapon, targets = [], options = {}, label }, attacker) {
  const mob = (attackers.length ? attackers : [attacker]).filter(pieceOf);
  if (!mob.length || targets.some((one) => one.vehicle)) return untargetedForm({ options });
  const encounter = encounterOf(mob[0]);
  const foes = (encounter ? charactersIn(encounter) : everyone()).filter((id) => sideOf(id) !== sideOf(mob[0]));
  const { distance, cover, band } = targets[0] ?? {};
  const { approach, wild_attack, modifier } = options;
  const initial = { attackers: mob, weapon, label, targets: targets.map((one) => one.character), distance, cover, band, approach, wild_attack, modifier };
  return formOf(initial, mobFields(mob, foes, false), (values) => mobRequest(values, foes));
}

function simpleForm({ command, request }) {
  const fields = [command === "apply_damage" ? text("damage", t("Damage"), { required: true }) : modifier()];
  return { initial: request, fields, changes: (values) => changedFrom(request, values) };
}

const FORMS = { resolve_attack: attackForm, cast: castForm, mob_attack: mobForm };

export function Amend() {
  const [last] = useState(lastAction);
  const { reply } = useAnswer(!last.request && last.seq, async () => lastReceipt(await eventsAfter(last.after)));
  const receipt = last.request ? last : reply;
  if (!receipt) return null;
  const { changes, ...form } = FORMS[receipt.command]?.(receipt.request, last.attacker) ?? simpleForm(receipt);
  const amend = (values) => {
    if (lastAction()?.seq === last.seq) return send("POST", "/amend", { changes: changes(values), action_id: receipt.action_id });
    return update({ problem: refusal(t("Someone has acted since, so this is no longer the last action.")) });
  };
  const hint = html`<p class="hint">${t("The last action runs again with these changes and the same dice.")}</p>`;
  return html`<${FormDialog} title=${t("Amend")} above=${hint} ...${form} onSubmit=${amend} />`;
}
