// What a casting's form opens with, and the request that its values make.

import { compatible } from "../core/power-modifiers.js";
import { improvisedBy } from "../core/powers.js";
import { isDown, isVehicle, pieceOf, sideOf } from "../core/table.js";
import { filled } from "../parts/form.js";
import { candidates, castingOf, isForFoes, takesASquare, targetsOf } from "./cast-targets.js";

/** @import { Castable } from "../core/powers.js" */
/** @typedef {Record<string, any>} Values */

/** @type {(sheet: Values, power: Castable) => boolean} */
export const isImprovised = (sheet, power) => improvisedBy(sheet).some((one) => one.send === power.send);

/** The form after a change, less what no longer fits. @type {(sheet: Values, power: Castable, changed: Values, before: Values) => Values} */
export function settled(sheet, power, changed, before) {
  const power_modifiers = compatible(power, changed.power_modifiers);
  const isStale = changed.target !== before.target && power.asks && ["weapon", "injury", "power"].includes(power.asks);
  return {
    ...changed,
    power_modifiers,
    at: takesASquare(castingOf(sheet, power, { power_modifiers })) ? changed.at : null,
    choice: isStale ? null : changed.choice,
  };
}

/** The form as it opens. @type {(sheet: Values, power: Castable, reached?: readonly string[]) => Values} */
export function usualValues(sheet, power, reached = []) {
  const possible = candidates(sheet, power);
  const isFriend = (/** @type {string} */ id) => sideOf(id) === sideOf(sheet.id);
  const hurt = power.asks === "injury" && [...reached, sheet.id].find((id) => isFriend(id) && pieceOf(id)?.wounds > 0);
  const foe = isForFoes(power) && possible.find((id) => reached.includes(id) && !isFriend(id) && !isDown(pieceOf(id)));
  const sizes = Object.keys(power.sizes ?? {}).map(Number);
  const cheapest = sizes.filter((size) => power.sizes?.[size] === power.cost);
  const forNobody = power.story && !power.hostile && power.cost_per_extra_target === null;
  const usual = forNobody ? null : hurt || foe || possible[0];
  return {
    target: power.power === "Zombie" ? (possible.find((id) => isDown(pieceOf(id))) ?? null) : usual,
    choice:
      Object.keys(power.choices)[0] ?? (power.asks === "trait" ? "fighting" : power.asks === "edge" ? "Dodge" : null),
    size:
      sizes.length > 0 && power.cost_per_extra_target !== 0
        ? Math.max(...(cheapest.length ? cheapest : sizes.slice(0, 1)))
        : null,
    power_modifiers: [],
    spared: possible.filter((id) => !isVehicle(id) && isFriend(id)).concat(possible.includes(sheet.id) ? [] : sheet.id),
  };
}

/** @type {(sheet: Values, usual: Castable, values: Values) => Values} */
export function castRequest(sheet, usual, values) {
  const casting = castingOf(sheet, usual, values);
  const { power } = casting;
  const { modifier, actions, light, running, in_melee, may_evade, important, maintain, power_modifiers } = values;
  const situations = [...new Set([...(values.situations ?? []), ...(isImprovised(sheet, power) ? ["Gadgeteer"] : [])])];
  const at = takesASquare(casting) && values.at;
  const targets = targetsOf(casting).map((id, place) => {
    const own = place ? (values[`of:${id}`] ?? {}) : values;
    // A weapon's id means nothing on another's sheet, so only the first target is given it.
    const choice = place || power.asks === "weapon" ? own.choice : null;
    const { distance, cover, cover_armor, gang_up, adjacent_allies, strikes, unaware, willing } =
      id === sheet.id ? /** @type {Values} */ ({}) : own;
    const scene = filled({
      distance,
      cover,
      cover_armor,
      gang_up,
      adjacent_allies,
      choice,
      strikes: isVehicle(id) && strikes,
      may_evade: power.template && may_evade,
    });
    return {
      [isVehicle(id) ? "vehicle" : "character"]: id,
      ...scene,
      ...(unaware && { aware: false }),
      ...(willing != null && { willing }),
    };
  });
  // A row that is still being filled in counts for nothing yet.
  const modifiers = values.modifiers?.filter((/** @type {Values} */ one) => one.source && one.value != null);
  return filled({
    caster: sheet.id,
    power: power.send,
    targets,
    at,
    power_modifiers,
    choice: power.asks !== "weapon" && values.choice,
    size: values.size,
    short: values.short,
    trapping: values.trapping,
    spared: at && power_modifiers.includes("selective") && values.spared,
    text: values.text,
    orders: maintain && { maintain },
    force: values.force,
    options: filled({
      modifier,
      modifiers,
      actions,
      light,
      running,
      situations,
      in_melee,
      may_evade: at && may_evade,
      important,
    }),
  });
}

/** The form's values for a request that was sent. @type {(power: Castable, request: Values) => Values} */
export function castValues(power, { targets = [], options, orders, power_modifiers = [], ...request }) {
  /** @type {(target: Values) => string} */
  const idOf = (target) => target.character ?? target.vehicle;
  /** @type {(target: Values) => Values} */
  const sceneOf = ({ character, vehicle, aware, ...scene }) => ({ ...scene, unaware: aware === false });
  /** @type {Values[]} */
  const [first, ...others] = targets;
  return {
    ...request,
    ...options,
    ...(first && sceneOf(first)),
    ...Object.fromEntries(others.map((one) => [`of:${idOf(one)}`, sceneOf(one)])),
    choice: power.asks === "weapon" ? first?.choice : request.choice,
    target: first && idOf(first),
    others: others.map(idOf),
    maintain: orders?.maintain,
    power_modifiers,
  };
}
