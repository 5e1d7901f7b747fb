// What modifiers do to a power and its price. The server's odds say it too, but not of a casting that is unaimed,
// too dear or at secret numbers. So the page works it out, and a test compares it with the engine.

/** @import { Schemas } from "../client/index.js" */
/** @typedef {Schemas["Castable"]} Castable */
/** @typedef {Record<string, any>} Values */

export const TEMPLATES = ["small", "medium", "large", "cone", "stream"];

/** With the area, reach and purpose that its modifiers give it. @type {(power: Castable, modifiers?: string[]) => Castable} */
export function modified(power, modifiers = []) {
  const template = /** @type {Castable["template"]} */ (modifiers.find((one) => TEMPLATES.includes(one)));
  const times = modifiers.includes("range_3") ? 3 : modifiers.includes("range_2") ? 2 : 1;
  const reach = typeof power.range === "number" ? power.range * times : power.range;
  const onFoe = modifiers.includes("foe");
  return {
    ...power,
    template: template ?? power.template,
    range: onFoe ? "touch" : template === "cone" ? "cone" : reach,
    hostile: power.hostile || onFoe,
  };
}

/** What a success costs. @type {(power: Castable, request: Values, pieceOf: (id: string) => Values | undefined) => number} */
export function costOf(power, request, pieceOf) {
  const { power_modifiers: modifiers = [], targets = [], choice, size, trapping, short = 0 } = request;
  /** @type {(amounts: number[]) => number} */
  const sum = (amounts) => amounts.reduce((total, one) => total + one, 0);
  const sizes = targets.map((/** @type {Values} */ one) => {
    const piece = pieceOf(one.character);
    return Math.max(1, piece?.derived?.size ?? piece?.size ?? 0);
  });
  const steps = size ?? (power.cost_per_extra_target === 0 ? sum(sizes) : null);
  const base =
    power.sizes?.[steps] ??
    (power.cost_per_extra_target === 0 && steps ? steps : (power.choices[choice] ?? power.cost));
  const more = modified(power, modifiers).template
    ? 0
    : Math.max(0, targets.length - 1) * (power.cost_per_extra_target ?? 0);
  const extras = sum(
    modifiers.map((/** @type {string} */ one) => {
      const times = power.per_target_modifiers?.includes(one) ? Math.max(1, targets.length) : 1;
      return times * (power.power_modifiers[one] ?? 0);
    }),
  );
  return Math.max(0, base + more + extras + (trapping ? 1 : 0) - short);
}

/** The chosen modifiers, less any that the newest one rules out or that no longer fit. @type {(power: Castable, chosen: string[]) => string[]} */
export function compatible(power, chosen) {
  const rivals = [
    /^(small|medium|large|cone|stream)$/,
    /^armor_piercing/,
    /^range_/,
    /^(glow|shroud)$/,
    /^(hinder|hurry)$/,
  ];
  const kept = chosen.filter(
    (one, place) => !rivals.some((kind) => kind.test(one) && chosen.slice(place + 1).some((later) => kind.test(later))),
  );
  const { template, range } = modified(power, kept);
  return kept.filter((one) =>
    one === "selective" ? template : !one.startsWith("range_") || typeof range === "number",
  );
}
