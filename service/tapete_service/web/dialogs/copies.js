// Numbered copies of a sheet: Ork 1, Ork 2.
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { freshId, nameOf, unnumbered } from "../core/table.js";
import { number } from "../parts/form.js";

const HARM = ["conditions", "wounds", "wounded_at", "fatigue", "injuries", "bennies", "hp", "lasting_wounds", "rested_since", "last_weapon", "leaders", "running_powers", "seconds_rested"];

export const copiesField = (more) => number("copies", t("Copies"), 1, 50, { placeholder: "1", ...more });

export const newPieceId = (name) => freshId(name, [...Object.keys(state.table.characters), ...Object.keys(state.table.vehicles)]);

/** Copies take the id of those that have the same name, so that their numbers follow on. */
export function idForCopies(name) {
  const namesake = Object.keys(state.table.characters).find((id) => unnumbered(nameOf(id)) === name);
  return namesake ? unnumbered(namesake) : newPieceId(name);
}

/** All that the page knows of this sheet and its namesakes: as they are, and as the log has had them. */
function kin(name) {
  const logged = state.entries.flatMap((entry) => entry.events).filter((event) => event.type === "character_set").map((event) => event.sheet);
  return [...Object.values(state.table.characters), ...logged].filter((one) => one && unnumbered(one.name ?? one.id) === name);
}

/** Loaded, whole and at hand. What has no capacity is taken at the most that any of its `likes` had. */
function unused(thing, likes) {
  const most = (field) => (thing[field] == null ? undefined : Math.max(...likes.map((one) => one[field] ?? 0)));
  const isCarried = (one) => !["dropped", "destroyed"].includes(one.state);
  const { needs_reload, overheated, lies_at, ...rest } = thing;
  return { ...rest, ammo: thing.ammo == null ? undefined : (thing.capacity ?? most("ammo")), quantity: most("quantity"), state: [thing, ...likes].find(isCarried)?.state };
}

/** Another like this one, but as it was before the fight. */
export function likeness(sheet) {
  const name = unnumbered(nameOf(sheet.id));
  const others = [sheet, ...kin(name)];
  const gear = (kind) =>
    sheet[kind]?.filter((thing) => !thing.for_the_scene).map((thing) => unused(thing, others.flatMap((one) => one[kind] ?? []).filter((one) => one.id === thing.id)));
  const points = sheet.system === "savage" && { power_points: sheet.derived.arcana?.max_power_points ?? sheet.max_power_points ?? Math.max(...others.map((one) => one.power_points ?? 0)) };
  const unhurt = Object.fromEntries(Object.entries(sheet).filter(([field]) => !HARM.includes(field)));
  return { ...unhurt, ...points, weapons: gear("weapons"), items: gear("items"), name, id: idForCopies(name) };
}
