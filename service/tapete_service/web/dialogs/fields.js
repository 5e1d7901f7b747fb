// Fields that several dialogs share.
import { skillName, t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { encounterOf, ruleset } from "../core/table.js";
import { folded, number, select, text } from "../parts/form.js";
import "../spanish/story.js";

export const DICE = ["d4", "d6", "d8", "d10", "d12", "d12+1", "d12+2", "d12+3", "d12+4", "d12+5", "d12+6"].map((die) => [die, die]);

export const bandOptions = () => [["close", t("Close by")], ["near", t("Near")], ["far", t("Far")], ["extreme", t("Extreme")]];

export const modifier = () => number("modifier", t("Other modifier"), -100, 100, { placeholder: "0" });

export const labelField = () => text("label", t("Label, for the log"), { wide: true });

export const moreOptions = (fields) => folded(t("More options"), fields);

/** The first choice is this action and those already `used`, which needs no declaring. */
export function countOfActions(used = 0) {
  const labels = ["1", t("2 (−2 to each)"), t("3 (−4 to each)")].slice(used);
  return select("actions", t("Actions this turn"), labels.map((label, more) => [more ? used + 1 + more : null, label]));
}

/** Asked only until it is declared, or the turn's first roll fixes it. */
export function actionCount(sheet) {
  const turn = encounterOf(sheet.id)?.turns[sheet.id];
  return (!turn?.actions || turn.provisional) && countOfActions(turn?.used);
}

export const byLabel = (options) => options.sort((a, b) => a[1].localeCompare(b[1], state.prefs.language));

export const attributeOptions = () => ruleset().attributes.map(({ name }) => [name, term("trait", name)]);

/** A savage character's own skills, with their dice, and then the rest. */
export function skillOptions(sheet) {
  const own = Object.entries(sheet.skills).map(([name, die]) => [name, `${skillName(sheet, name)} ${die}`]);
  const rest = ruleset().skills.filter(({ name }) => !(name in sheet.skills)).map(({ name }) => [name, term("trait", name)]);
  return [...byLabel(own), ...byLabel(rest)];
}

/** A character's own weapon or item, or one that is mounted on a vehicle. */
export function gearOf(sheet, id) {
  const mounted = Object.values(state.table.vehicles).flatMap((vehicle) => vehicle.weapons ?? []);
  return [...sheet.weapons, ...(sheet.derived.natural_weapons ?? []), ...(sheet.items ?? []), ...mounted].find((thing) => thing.id === id) ?? { id, rof: 1, action_points: 1 };
}

export const gearName = (thing) => thing.name ?? term("weapon", thing.id);
