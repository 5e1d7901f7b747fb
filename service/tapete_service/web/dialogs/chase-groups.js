// Changing a chase while it runs: who is in a group, what it rides and where it is.
import { rule, send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { charactersIn, encounterOf, everyone, groupName, named } from "../core/table.js";
import { check, FormDialog, folded, hint, number, select, several } from "../parts/form.js";
import { bumpField } from "./attack.js";
import { modifier, moreOptions } from "./fields.js";
import { enteredDice, requestOf } from "./overrides.js";
import "../spanish/rulings.js";

/** @typedef {Record<string, any>} Values */

/** A group with no vehicle may have a mount, or a speed of its own. @param {Values} group */
export function ridingFields(group) {
  const free = everyone().filter(
    (id) => id === group.mount || (!encounterOf(id) && id !== group.leader && !group.members.includes(id)),
  );
  return group.vehicle
    ? []
    : [
        select("mount", t("Mount"), [[null, t("None")], ...named(free)]),
        number("top_speed", t("Top speed (km/h)"), 0, 1e6, { placeholder: t("by Pace") }),
      ];
}

/** @type {(encounter: Values) => string[][]} */
const groupOptions = (encounter) =>
  encounter.chase.groups.map((/** @type {Values} */ group) => [group.id, groupName(group)]);

/** @param {{ encounter: Values, group?: Values }} props */
export function ChangeGroup({ encounter, group: first }) {
  /** @type {Values[]} */
  const groups = encounter.chase.groups;
  const inChase = charactersIn(encounter);
  const evasions = [
    [0, t("None")],
    [2, "−2"],
    [4, "−4"],
  ];
  /** @param {Values} group */
  const fields = (group) => {
    const vehicles = Object.keys(state.table?.vehicles ?? {}).filter(
      (id) => !groups.some((one) => one.vehicle === id && one.id !== group.id),
    );
    return [
      select("id", t("Group"), groupOptions(encounter), { wide: true }),
      select("leader", t("Leader or driver"), named(inChase)),
      select("vehicle", t("Vehicle"), [[null, t("On foot")], ...named(vehicles)]),
      several("members", t("With"), named(inChase.filter((/** @type {string} */ id) => id !== group.leader))),
      hint(t("Whoever comes from another group leaves it.")),
      { ...number("position", t("Card"), -1e6, 1e6, { required: true }), key: group.id },
      select("side", t("Side"), [
        ["players", t("Players")],
        ["gm", t("Opposition")],
      ]),
      folded(t("More about this group"), [
        ...ridingFields(group),
        select("evading", t("Evading"), evasions),
        group.vehicle && check("one_each", t("Each rides their own")),
        check("steady", t("Holding steady")),
        check("left_behind", t("Left behind, on foot")),
        check("escaped", t("Has escaped")),
      ]),
    ];
  };
  /** A leader who is replaced stays aboard. @type {(group: Values, before: Values) => Values | undefined} */
  const settle = (group, before) => {
    if (group.id !== before.id) return groups.find((one) => one.id === group.id);
    const members = group.leader === before.leader ? group.members : [before.leader, ...group.members];
    const remounted = group.vehicle &&
      group.vehicle !== before.vehicle && { mount: null, top_speed: null, left_behind: false };
    return { ...group, ...remounted, members: members.filter((/** @type {string} */ id) => id !== group.leader) };
  };
  return html`<${FormDialog} title=${t("Change a group")} submit=${t("Apply")} initial=${first ?? groups[0]} fields=${fields} settle=${settle}
    onSubmit=${(/** @type {Values} */ group) => rule("set_group", { ...group, one_each: Boolean(group.vehicle && group.one_each), transfer: true })} />`;
}

/** @param {{ encounter: Values }} props */
export function Complication({ encounter }) {
  const groups = groupOptions(encounter);
  const fields = [select("group", t("Group"), groups), modifier(), moreOptions([bumpField(), enteredDice()])];
  return html`<${FormDialog} title=${t("Call a complication")} fields=${fields} initial=${{ group: groups[0][0] }}
    onSubmit=${(/** @type {Values} */ values) => send("POST", "/chase-maneuver", { maneuver: "complication", ...requestOf(values) })} />`;
}
