// A turn, left for when it comes.
import { boardOf } from "../board/figures.js";
import { costOf } from "../parts/attack-cost.js";
import { oddsOfCasting } from "../parts/cast-odds.js";
import { path, write } from "./api.js";
import { change, changeBy } from "./commands.js";
import { closeDialog, state } from "./store.js";
import { encounterOf, pieceOf } from "./table.js";

/** @typedef {{ attacker: string, options?: Record<string, any> } & Record<string, any>} Attack */

/**
 * Whether what they do has to be queued for their turn.
 * @param {string} character
 */
export function mustWait(character) {
  const encounter = encounterOf(character);
  const listed = [...state.agenda.characters, state.chosenAgenda].find((one) => one?.character === character);
  return Boolean(encounter) && /** @type {any} */ (encounter).uses_initiative !== false && !listed?.my_turn;
}

/** A plan with no steps passes the turn. In their own turn it is only an action's `end_turn`. @param {string} character */
export const queuedFor = (character) =>
  state.table.plans.find((one) => one.character === character && (one.steps.length > 0 || mustWait(character)));

/** Every action that it declares is an attack, since nobody will be there to choose another. @param {Attack} attack */
export const timesOf = (attack) => attack.options?.actions ?? (attack.options?.two_weapons ? 2 : 1);

// By then a character may have come round, and on a map anybody may have moved.
const mayPass = (/** @type {string} */ code, /** @type {string} */ attacker) =>
  code === "cannot_act" || (Boolean(boardOf(attacker)) && ["out_of_range", "no_line_of_fire"].includes(code));

/** The second of a pair is made with the other hand, and with another weapon if one is held. @param {Attack} attack */
function withOtherHand(attack) {
  /** @type {Record<string, any>[]} */
  const weapons = pieceOf(attack.attacker).weapons;
  const first = weapons.find((one) => one.id === attack.weapon);
  const other = weapons.find((one) => one !== first && one.state === "equipped" && !one.range === !first?.range);
  const options = { ...attack.options, off_hand: !attack.options?.off_hand };
  return { ...attack, weapon: other?.id ?? attack.weapon, options };
}

/**
 * It is refused now if it could not be played then.
 * @param {Attack} attack
 * @param {{ fallbacks?: object[], first?: object, if_illegal?: string }} [plan] `first` is a step that takes no action.
 */
export async function queueAttack(attack, { fallbacks = [], first, if_illegal } = {}) {
  const paired = attack.options?.two_weapons;
  const attacks = Array.from({ length: timesOf(attack) }, (_, index) =>
    paired && index === 1 ? withOtherHand(attack) : attack,
  );
  const queued = await changeBy(async () => {
    const checks = paired ? attacks.map((one) => costOf(one, 1)) : [costOf(attack, attacks.length)];
    for (const check of await Promise.allSettled(checks)) {
      if (check.status === "rejected" && !mayPass(check.reason.code, attack.attacker)) throw check.reason;
    }
    const steps = attacks.map((one) => ({ resolve_attack: one, fallback_targets: fallbacks }));
    return write("PUT", path`/characters/${attack.attacker}/plan`, {
      steps: [...(first ? [first] : []), ...steps],
      if_illegal,
    });
  });
  if (queued) closeDialog();
  return queued;
}

/** @param {string} character @param {object} plan */
export async function queueSteps(character, plan) {
  if (await change("PUT", path`/characters/${character}/plan`, plan)) closeDialog();
}

/**
 * Secret numbers keep the odds back, and with them this check, but not the casting.
 * @param {Record<string, any>} cast
 * @param {object[]} fallbacks
 */
export async function queueCasting(cast, fallbacks) {
  const queued = await changeBy(async () => {
    await oddsOfCasting(cast).catch((problem) => {
      if (problem.status !== 403 && !mayPass(problem.code, cast.caster)) throw problem;
    });
    return write("PUT", path`/characters/${cast.caster}/plan`, { steps: [{ cast, fallback_targets: fallbacks }] });
  });
  if (queued) closeDialog();
  return queued;
}
