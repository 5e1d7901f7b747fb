// The ways in which a character on a map can attack, and the sending of one.
import { send } from "../core/commands.js";
import { t } from "../core/language.js";
import { mustWait, queueAttack } from "../core/queue.js";
import { isSavage, own, pieceOf } from "../core/table.js";
import { likelyOptions } from "../dialogs/attack.js";
import { gearName, gearOf } from "../dialogs/fields.js";
import { stopAiming } from "./aiming.js";

/** @import { Agenda } from "../client/index.js" */
/** @import { Square } from "./squares.js" */
/** @typedef {Agenda["characters"][number]} Turn */
/** @typedef {{ attacker: string, weapon: string, options?: Record<string, unknown>, targets?: object[], at?: Square, label?: string }} AttackRequest */
/** @typedef {{ request: AttackRequest, name: string, isArea: boolean, isMelee: boolean, reaches: string[] }} Arm */

/**
 * One way to attack: a weapon, or one of its ways to fire.
 * @param {AttackRequest} request
 * @param {readonly string[]} [reaches] Those whom the agenda offers as its targets.
 * @returns {Arm}
 */
export function armOf({ attacker, weapon, options, at }, reaches = []) {
  const sheet = pieceOf(attacker);
  const gear = gearOf(sheet, weapon);
  const modes = { auto: t("automatic fire"), volley: t("volley"), melee: t("at close quarters"), thrown: t("hurled") };
  const how = options?.suppress ? t("Suppressive fire") : own(modes, options?.fire ?? options?.use);
  const byHand = options?.use === "melee";
  return {
    request: { attacker, weapon, options: { ...options, ...(isSavage() && likelyOptions(sheet, gear, options)) } },
    name: how ? `${gearName(gear)} (${how})` : gearName(gear),
    isArea: Boolean(
      at || options?.suppress || (gear.area && !byHand) || own(sheet.derived.tags ?? {}, weapon)?.includes("area"),
    ),
    isMelee: isSavage() ? byHand || !gear.range : !sheet.derived.ranged_weapons?.includes(weapon),
    reaches: [...reaches],
  };
}

/**
 * The agenda's, and the weapons that it leaves out because nobody is in range of them.
 * @param {Turn} turn
 */
export function armsOf({ character: attacker, offers }) {
  const sheet = pieceOf(attacker);
  const offered = offers
    .filter((offer) => offer.route === "resolve-attack")
    .map((offer) => armOf(/** @type {AttackRequest} */ (offer.request), offer.choices));
  const carried = [...sheet.weapons, ...(sheet.derived.natural_weapons ?? [])].map((one) => one.id);
  return [...new Set([...carried, ...offered.map((arm) => arm.request.weapon), "unarmed"])].flatMap((weapon) => {
    const ways = offered.filter((arm) => arm.request.weapon === weapon);
    const suppresses = own(sheet.derived.attack_options ?? {}, weapon)?.includes("suppress");
    const suppressing = suppresses ? [armOf({ attacker, weapon, options: { suppress: true } })] : [];
    return [...(ways.length ? ways : [armOf({ attacker, weapon })]), ...suppressing];
  });
}

/**
 * Now, or when the attacker's turn comes.
 * @param {AttackRequest & { end_turn?: boolean }} request
 */
export async function strike(request) {
  const sent = mustWait(request.attacker) ? await queueAttack(request) : await send("POST", "/resolve-attack", request);
  if (sent) stopAiming();
}
