// The fields of a casting.
import { boardOf } from "../board/figures.js";
import { signed, t, term } from "../core/language.js";
import { modifierLabel, pointsText } from "../core/powers.js";
import { state } from "../core/store.js";
import { charactersIn, encounterOf, groupIn, isGm, isVehicle, named, nameOf, pieceOf, runs } from "../core/table.js";
import { check, folded, group, hint, longText, number, select, several, text } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { candidates, castingOf, doesDamage, needsASquare, takesSeveral, targetsOf } from "./cast-targets.js";
import { actionCount, byLabel, gearName, modifier, moreOptions } from "./fields.js";
import { namedModifiers } from "./overrides.js";
import { reference, traitOptions } from "./scopes.js";
import { rollSituations } from "./situations.js";
import { company } from "./target-fields.js";

/** @import { Castable } from "../core/powers.js" */
/** @import { Casting } from "./cast-targets.js" */
/** @typedef {Record<string, any>} Values */

/** What `choice` may be for one target. Without a list, it is typed. @type {(power: Castable, target: Values) => [string | null, string][] | undefined} */
function optionsFor(power, target) {
  /** @type {(label: string, options: [string, string][]) => [string | null, string][]} */
  const orElse = (label, options) => [[null, label], ...new Map(options)];
  if (power.asks === "trait") return traitOptions(target);
  if (power.asks === "weapon") {
    const weapons = [...(target.weapons ?? []), ...(target.derived?.natural_weapons ?? []), { id: "unarmed" }];
    return orElse(
      t("The one in hand"),
      weapons.map((one) => [one.id, gearName(one)]),
    );
  }
  if (power.asks === "injury") {
    return orElse(
      t("Automatic"),
      (target.injuries ?? []).map((/** @type {Values} */ one) => [one.name, term("injury", one.name)]),
    );
  }
  if (power.asks === "edge") {
    const edges = [...reference().edges.filter((one) => one.combat), ...(state.table.rules.custom_edges ?? [])];
    return byLabel(edges.map((one) => [one.name, term("edge", one.name)]));
  }
  if (power.asks !== "power") return undefined;
  const borne = target.conditions.flatMap((/** @type {Values} */ one) => one.enchantment ?? []);
  const powers = [...borne, ...(target.running_powers ?? [])].map(
    (one) => /** @type {[string, string]} */ ([one.power, term("power", one.power)]),
  );
  return orElse(t("The newest"), [...powers, ["casting", term("power_choice", "casting")]]);
}

/** @type {(casting: Casting, target?: string, inherits?: boolean) => unknown} */
function choiceField({ sheet, power, values }, target, inherits = false) {
  const words = Object.entries(power.choices);
  if (!words.length && (!power.asks || (power.asks === "injury" && !values.power_modifiers.includes("injury"))))
    return false;
  const labels = {
    trait: t("Trait"),
    weapon: t("Weapon"),
    edge: t("Edge"),
    power: t("Power to dispel"),
    injury: t("Injury"),
    harm: t("Kind of harm"),
  };
  const label = power.asks ? labels[power.asks] : t("Effect");
  const priced = new Set(Object.values(power.choices)).size > 1;
  const options = words.length
    ? words.map(([word, cost]) => [word, term("power_choice", word) + (priced ? ` (${pointsText(cost)})` : "")])
    : optionsFor(power, (target && pieceOf(target)) || sheet);
  if (!options) return text("choice", label, { wide: true, placeholder: inherits ? t("As the first") : t("fire") });
  return select(
    "choice",
    label,
    inherits && options[0][0] !== null ? [[null, t("As the first")], ...options] : options,
    { wide: true },
  );
}

/** What no map or track says of a target. @type {(casting: Casting, target: string) => unknown[]} */
function sceneFields({ sheet, power }, target) {
  if (target === sheet.id) return [];
  const stated = !boardOf(sheet.id);
  const covers = [[null, t("None")], ...[2, 4, 6, 8].map((amount) => [amount, signed(-amount)])];
  const isShot = doesDamage(power) && !power.template;
  const consents = [
    [null, t("If on the caster’s side")],
    ...(runs(target) ? [[true, term("value", true)]] : []),
    [false, term("value", false)],
  ];
  return [
    stated &&
      !groupIn(sheet.id) &&
      number("distance", t("Distance"), 0, 1e6, { step: "any", placeholder: t("within range") }),
    stated && isShot && select("cover", term("modifier", "cover"), covers),
    stated && isShot && number("cover_armor", t("Armor of the cover"), 0, 100, { placeholder: "0" }),
    stated && power.range === "touch" && number("gang_up", term("modifier", "gang_up"), 0, 4, { placeholder: "0" }),
    isShot && check("unaware", t("Its side does not see it coming"), { wide: true }),
    stated && isShot && list("adjacent_allies", t("Its allies next to it"), { options: company(sheet, target) }),
    isGm() && isVehicle(target) && list("strikes", t("If it is wrecked, it runs into"), { options: company(sheet) }),
    !power.hostile && select("willing", t("They are willing"), consents, { wide: true }),
  ];
}

/** @type {(casting: Casting) => unknown[]} */
function targetFields(casting) {
  const { sheet, power, values } = casting;
  const possible = candidates(sheet, power);
  if (!possible.length || needsASquare(casting) || values.at) return [];
  const [first, ...others] = targetsOf(casting);
  const rest = named(possible.filter((id) => id !== first));
  const each =
    power.cost_per_extra_target && !power.template
      ? t("Also on, at {cost} PP each", { cost: power.cost_per_extra_target })
      : power.template
        ? t("Also in the area")
        : t("Also on");
  const more = takesSeveral(casting) && first && several("others", each, rest);
  const apart = others.map((id) =>
    group(`of:${id}`, nameOf(id), [choiceField(casting, id, true), ...sceneFields(casting, id)], { boxed: true }),
  );
  return [
    select(
      "target",
      t("Target"),
      [...(power.story && !power.hostile ? [[null, t("Nobody in particular")]] : []), ...named(possible)],
      { wide: true },
    ),
    power.template ? more : folded(t("More targets"), [more]),
    folded(t("Each of the others"), apart),
  ];
}

/** @type {(casting: Casting, usual: Castable) => unknown} */
function modifierFields({ sheet, power, values }, usual) {
  const fits = (/** @type {string} */ name) =>
    name === "selective"
      ? power.template
      : name !== usual.template && (!name.startsWith("range_") || typeof power.range === "number");
  const offered = Object.entries(power.power_modifiers).filter(([name]) => fits(name));
  const encounter = encounterOf(sheet.id);
  const spares = needsASquare({ sheet, power, values }) && values.power_modifiers.includes("selective");
  return folded(t("Power modifiers"), [
    several(
      "power_modifiers",
      t("Each adds to the cost"),
      offered.map(([name, cost]) => [name, modifierLabel(name, cost)]),
    ),
    spares && several("spared", t("The area spares"), named(charactersIn(encounter).filter(pieceOf))),
    sheet.derived.applied_edges.includes("Wizard") &&
      text("trapping", t("Another trapping (+1)"), { wide: true, placeholder: t("fire") }),
    number("short", t("Points to go short by"), 0, 100, { placeholder: "0", wide: true }),
    hint(t("Each point short is −1, and any failure is then Backlash.")),
  ]);
}

/** @type {(casting: Casting, waits: boolean) => unknown[]} */
function circumstanceFields({ sheet, power }, waits) {
  const lights = [
    [null, t("Good")],
    ["dim", t("Dim")],
    ["dark", t("Darkness")],
    ["pitch", t("Pitch dark")],
  ];
  const orders = ["ask", "in_fights", "always", "never"].map((order) => [order, term("value", order)]);
  const wide = { wide: true };
  return [
    !waits && actionCount(sheet),
    modifier(),
    doesDamage(power) && !power.template && select("light", t("Light level"), lights),
    power.rounds + power.seconds > 0 &&
      select("maintain", t("Maintain it"), [[null, t("As the standing orders say")], ...orders], wide),
    doesDamage(power) && power.template && check("may_evade", t("They may dive out of it"), wide),
    power.hostile &&
      !boardOf(sheet.id) &&
      state.table.rules.melee_hinders_shooting &&
      check("in_melee", t("A foe is adjacent"), wide),
    !encounterOf(sheet.id) && check("running", t("Also runs this turn"), wide),
    !sheet.wild_card && isGm() && check("important", t("It can fail critically"), wide),
    namedModifiers(),
  ];
}

/** `rare` are more fields to fold away. @type {(sheet: Values, usual: Castable, values: Values, waits: boolean, rare: unknown[]) => any[]} */
export function castFields(sheet, usual, values, waits, rare) {
  const casting = castingOf(sheet, usual, values);
  const { power } = casting;
  const [first] = targetsOf(casting);
  const [target, ...others] = targetFields(casting);
  const sizes = Object.entries(power.sizes ?? {})
    .map(([size, cost]) => [Number(size), `${size} (${pointsText(cost)})`])
    .sort((a, b) => Number(a[0]) - Number(b[0]));
  return [
    target,
    choiceField(casting, first),
    sizes.length > 0 &&
      select(
        "size",
        t("Size, or steps of it"),
        [...(power.cost_per_extra_target === 0 ? [[null, t("Automatic")]] : []), ...sizes],
        {
          wide: true,
        },
      ),
    power.story && longText("text", t("What do you have in mind?"), { rows: 2, maxLength: 1000 }),
    rollSituations(sheet, power.skill, "cast"),
    ...others,
    modifierFields(casting, usual),
    moreOptions([...(first ? sceneFields(casting, first) : []), ...circumstanceFields(casting, waits), ...rare]),
  ];
}
