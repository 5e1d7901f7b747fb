// What may be said of those who start or join a fight, besides who they are.
import { t } from "../core/language.js";
import { isPlayers, isSavage, named, pieceOf } from "../core/table.js";
import { filled, folded, group, number } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { enteredCards, enteredDice } from "./overrides.js";
import "../spanish/rulings.js";

/** @typedef {Record<string, any>} Values */

/** @type {(values: Values) => unknown[]} */
export function rareCombatantFields({ combatants = [] }) {
  /** @type {(name: string, label: string, among?: (id: string) => boolean) => unknown} */
  const some = (name, label, among = () => true) =>
    combatants.some(among) && list(name, label, { options: named(combatants.filter(among)) });
  const modifiers = named(combatants).map((/** @type {string[]} */ [id, name]) =>
    number(id, name, -100, 100, { placeholder: "0" }),
  );
  const ofTheGame = isSavage()
    ? [some("apart", t("Extras who share a card of their own"), (id) => !pieceOf(id).wild_card), enteredCards()]
    : [
        some("advantage", t("Advantage on initiative")),
        some("disadvantage", t("Disadvantage on initiative")),
        folded(t("Modifiers to initiative"), [group("initiative_modifier", null, modifiers)]),
        enteredDice("initiative"),
      ];
  return [
    some("allies", t("On the players’ side"), (id) => !isPlayers(id)),
    some("foes", t("Against the players"), isPlayers),
    ...ofTheGame,
  ];
}

/** A request's `combatants`. @type {(values: Values) => unknown[]} */
export function asCombatants(values) {
  const entries = (values.combatants ?? []).map((/** @type {string} */ id) => {
    const is = (/** @type {string} */ name) => Boolean(values[name]?.includes(id));
    const side = (is("allies") && "players") || (is("foes") && "gm");
    const initiative_modifier = Object.entries(values.initiative_modifier ?? {}).find(([one]) => one === id)?.[1];
    const said = filled({
      side,
      surprised: is("surprised"),
      advantage: is("advantage"),
      disadvantage: is("disadvantage"),
      initiative_modifier,
    });
    return { id, said, apart: is("apart") };
  });
  /** Extras of whom the same is said share an entry, and so a card. @type {Map<string, Values>} */
  const joined = new Map();
  for (const { id, said, apart } of entries) {
    const alike = apart || (isSavage() && !pieceOf(id).wild_card && Object.keys(said).length > 0);
    const key = alike ? JSON.stringify([said, apart, isPlayers(id)]) : id;
    joined.set(key, {
      ...said,
      characters: [...(joined.get(key)?.characters ?? []), id],
      bare: !apart && !Object.keys(said).length,
    });
  }
  return [...joined.values()].map(({ bare, ...entry }) => (bare ? entry.characters[0] : entry));
}
