// Questions about the table that several views ask.
import { listed } from "./language.js";
import { state } from "./store.js";

export const isGm = () => state.table.you.role === "gm";
export const isSavage = () => state.table.system === "savage";
export const runs = (id) => isGm() || state.table.you.characters.includes(id);

/** An id may be any word, such as `constructor`, which every object seems to have. */
export const own = (byId, id) => (Object.hasOwn(byId, id) ? byId[id] : undefined);
export const isVehicle = (id) => Object.hasOwn(state.table.vehicles, id);
export const pieceOf = (id) => own(state.table.characters, id) ?? own(state.table.vehicles, id);
export const ruleset = () => state.rulesets.find((one) => one.system === state.table.system);

export const groupOf = (id) =>
  state.table.encounters.flatMap((one) => one.chase?.groups ?? []).find((group) => group.id === id);

/** The chase group of a character, a mount or a vehicle. */
export const groupIn = (id) =>
  state.table.encounters.flatMap((one) => one.chase?.groups ?? []).find((group) => [group.leader, ...group.members, group.mount, group.vehicle].includes(id));

/** Who is aboard outside a chase. A chase's crews stay aboard when it ends. */
export const crewOf = (vehicle) => state.table.crews.find((crew) => crew.vehicle === vehicle);
export const vehicleOf = (id) => state.table.crews.find((crew) => crew.driver === id || crew.occupants.includes(id))?.vehicle;

export const nameOf = (id) => pieceOf(id)?.name ?? id;
export const namesOf = (ids) => listed(ids.map(nameOf));
export const groupName = (group) => (group.vehicle ? nameOf(group.vehicle) : bandName([group.leader, ...group.members]));

export const unnumbered = (name) => name.replace(/(.)[-_ ]\d+$/, "$1");

/** `Nob and Ork ×4`: numbered copies are counted. */
export function bandName(ids) {
  const stems = ids.map((id) => unnumbered(nameOf(id)));
  const counted = (stem) => {
    const alike = ids.filter((_, index) => stems[index] === stem);
    return alike.length > 1 ? `${stem} ×${alike.length}` : nameOf(alike[0]);
  };
  return listed([...new Set(stems)].map(counted));
}

/** Only a glimpse of someone whose numbers are secret reaches a player. */
export const isGlimpse = (piece) => "glimpse" in piece;

export const has = (piece, ...names) => piece.conditions.some((condition) => names.includes(condition.name));
export const isDown = (piece) => piece.wrecked || has(piece, "incapacitated", "dead", "unconscious", "down");

export const charactersIn = (encounter) => encounter.combatants.flatMap((one) => one.characters);
export const encounterOf = (id) => state.table.encounters.find((one) => charactersIn(one).includes(id));
/** What a savage character has done with the turn that it is in. */
export const turnOf = (id) => own(/** @type {any} */ (encounterOf(id))?.turns ?? {}, id);

export const named = (ids) => ids.map((id) => [id, nameOf(id)]);
export const everyone = () => Object.keys(state.table.characters);

/** An id made from a name, that is not among `taken`. */
export function freshId(name, taken) {
  const plain = name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const stem = plain.replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "").slice(0, 40) || "x";
  const isTaken = (id) => taken.some((other) => other === id || other.replace(/-\d+$/, "") === id);
  let id = stem;
  for (let number = 2; isTaken(id); number++) id = `${stem}${number}`;
  return id;
}

export function sideOf(id) {
  const chased = state.table.encounters.flatMap((one) => one.chase?.groups ?? []).find((group) => group.vehicle === id);
  const encounter = encounterOf(id);
  const combatant = encounter?.combatants.find((one) => one.characters.includes(id));
  return (chased ?? combatant)?.side ?? (isPlayers(id) ? "players" : "gm");
}

export const isPlayers = (id) => Boolean(pieceOf(id).player) || state.table.seats.some((seat) => seat.characters.includes(id));

/** Enemies come first, those who stand before those who do not, and copies of oneself last; or, for something helpful, allies. */
export function likelyFirst(sheet, ids, helpful = false) {
  const isAlly = (id) => sideOf(id) === sideOf(sheet.id);
  const isCopy = (id) => unnumbered(nameOf(id)) === unnumbered(nameOf(sheet.id));
  const rank = (id) => (helpful ? !isAlly(id) : 2 * isAlly(id) * (1 + isCopy(id)) + Boolean(isDown(pieceOf(id))));
  return [...ids].sort((a, b) => rank(a) - rank(b));
}
