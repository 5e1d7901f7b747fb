// How each target stands towards an attacker. The first one's values are the form's own, and the others start from them.
import { boardOf } from "../board/figures.js";
import { signed, t, term } from "../core/language.js";
import { state } from "../core/store.js";
import {
  charactersIn,
  encounterOf,
  everyone,
  groupIn,
  isGm,
  isSavage,
  isVehicle,
  named,
  nameOf,
} from "../core/table.js";
import { check, filled, folded, group, number, select } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { bandOptions } from "./fields.js";
import "../spanish/options.js";

/** @typedef {Record<string, any>} Values */
/** @typedef {{ sheet: Values, weapon: Values, values: Values }} Attack */

const SHARED = ["distance", "cover", "cover_armor", "gang_up", "band", "may_evade", "unaware"];
const OWN = ["adjacent_foes", "adjacent_allies", "assigned_dice", "strikes"];

/** @type {(name: string) => boolean} */
export const isOfATarget = (name) => SHARED.includes(name) || OWN.includes(name) || name.startsWith("scene:");

/** @type {(attack: Attack) => boolean} */
export const isRanged = ({ weapon, values }) => Boolean(weapon.range) && values.use !== "melee";

/** @type {(attack: Attack) => boolean} */
export const isBlast = ({ weapon, values }) => Boolean(weapon.area) && values.use !== "melee";

/** @type {(sheet: Values, ...without: string[]) => [string, string][]} */
export function company(sheet, ...without) {
  const encounter = encounterOf(sheet.id);
  const ids = encounter ? charactersIn(encounter) : everyone();
  return named(ids.filter((/** @type {string} */ id) => id !== sheet.id && !without.includes(id)));
}

/** @type {(amounts: number[], first?: Values) => unknown[]} */
function steps(amounts, first) {
  const some = amounts.map((amount) => [Math.abs(amount), signed(amount)]);
  return first ? [[null, t("As the first")], [0, t("None")], ...some] : [[null, t("None")], ...some];
}

/** @type {(attack: Attack, first?: Values) => unknown[]} */
function specialScene({ sheet, weapon }, first) {
  const tags = sheet.derived.tags[weapon.id] ?? [];
  const reach = tags.map((/** @type {string} */ tag) => /^range (?:\d+ )*(\d+)/.exec(tag)?.[1]).find(Boolean);
  const [close, ...further] = bandOptions();
  const bands = first ? [[null, t("As the first")], close, ...further] : [[null, close[1]], ...further];
  return [
    select("band", t("Distance"), bands),
    reach &&
      number("distance", t("Exact distance (range {reach})", { reach }), 0, 1e6, {
        placeholder: t("optional"),
        step: "any",
      }),
  ];
}

/**
 * What is usually said of a target. A blast is rolled at the first one's range, and no cover bears on that roll (S33).
 * @param {Attack} attack
 * @param {Values} [first] For any target but the first, that one's values.
 */
export function sceneFields(attack, first) {
  if (!isSavage()) return specialScene(attack, first);
  const { sheet, weapon } = attack;
  const [ranged, blast] = [isRanged(attack), isBlast(attack)];
  const measured = ranged && !groupIn(sheet.id) && !(blast && first);
  const placeholder = first ? t("As the first") : t("short");
  return [
    measured &&
      number("distance", `${t("Distance")} (${weapon.range.join("/")})`, 0, 1e6, { placeholder, step: "any" }),
    !blast && select("cover", term("modifier", "cover"), steps([-2, -4, -6, -8], first)),
    !blast && !ranged && select("gang_up", term("modifier", "gang_up"), steps([1, 2, 3, 4], first)),
    blast && check("may_evade", t("May dive out of it"), { usual: first?.may_evade }),
  ];
}

/** @type {(attack: Attack, id: string, first?: Values) => unknown[]} */
export function rareSceneFields(attack, id, first) {
  if (!isSavage()) return [];
  const { sheet, values } = attack;
  const options = company(sheet, id);
  const near = !isBlast(attack) && !isVehicle(id) && options.length > 0;
  const spread = !state.table?.rules.kill_order && values.rof > 1 && values.others?.length > 0;
  return [
    number("cover_armor", t("Armor of what it goes through"), 0, 10, { placeholder: String(first?.cover_armor ?? 0) }),
    spread && number("assigned_dice", t("Dice at this target"), 1, 6),
    near && list("adjacent_foes", t("Its foes next to it"), { options }),
    near && list("adjacent_allies", t("Its allies next to it"), { options }),
    near &&
      state.table?.rules.fanatics &&
      check("unaware", t("Its side does not see it coming"), { wide: true, usual: first?.unaware }),
    isVehicle(id) && isGm() && list("strikes", t("If it is wrecked, it runs into"), { options }),
  ];
}

/** On a map, the map says how each one stands. @type {(attack: Attack, others: string[]) => unknown[]} */
export const otherScenes = (attack, others) =>
  others.map((id) => {
    const said = [
      ...sceneFields(attack, attack.values),
      folded(t("More about this target"), rareSceneFields(attack, id, attack.values)),
    ];
    const fields = boardOf(attack.sheet.id)
      ? said.filter((/** @type {any} */ field) => field?.name === "may_evade")
      : said;
    return group(`scene:${id}`, nameOf(id), fields, { boxed: true });
  });

/** @type {(values: Values, names: string[]) => Values} */
const picked = (values, names) =>
  Object.fromEntries(
    names.filter((name) => values[name] != null && values[name].length !== 0).map((name) => [name, values[name]]),
  );

/** One of a request's `targets`. @type {(id: string, values: Values) => Values} */
export function aimedAt(id, values) {
  const own = id === values.target ? values : (values[`scene:${id}`] ?? {});
  const inherited = picked(values, SHARED);
  // A band and a distance say the same thing, and cover is a penalty or armor.
  if (own !== values && own.band) delete inherited.distance;
  if (own !== values && own.distance != null) delete inherited.band;
  if (own !== values && own.cover) delete inherited.cover_armor;
  if (own !== values && own.cover_armor) delete inherited.cover;
  const { unaware, ...scene } = { ...inherited, ...picked(own, [...SHARED, ...OWN]) };
  return { [isVehicle(id) ? "vehicle" : "character"]: id, ...filled(scene), ...(unaware && { aware: false }) };
}

/** The form's values for the `targets` of a request that was sent. @type {(targets: Values[]) => Values} */
export function targetValues(targets) {
  const [target, ...others] = targets.map((one) => one.character ?? one.vehicle);
  const [first, ...scenes] = targets.map((one) =>
    picked({ ...one, unaware: one.aware === false || null }, [...SHARED, ...OWN]),
  );
  const none = { cover: 0, cover_armor: 0, gang_up: 0, band: "close", may_evade: false, unaware: false };
  const unlike = picked(none, Object.keys(first));
  const theirs = others.map((id, place) => [`scene:${id}`, { ...unlike, ...scenes[place] }]);
  return { ...first, ...Object.fromEntries(theirs), target, others };
}
