// A mob's turn in one order, with a map or without.
import { boardOf } from "../board/figures.js";
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { signed, t, term } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import {
  bandName,
  charactersIn,
  isDown,
  isGm,
  isPlayers,
  isSavage,
  named,
  own,
  pieceOf,
  sideOf,
} from "../core/table.js";
import { Button } from "../parts/controls.js";
import { check, FormDialog, filled, hint, number, select, several } from "../parts/form.js";
import { gearName, labelField, modifier, moreOptions } from "./fields.js";

/** @typedef {Record<string, any>} Values */

/**
 * This seat's characters who can still act together in that fight.
 * @param {any} encounter
 * @returns {string[]}
 */
function mobIn(encounter) {
  const { seats, you } = state.table;
  const isOurs = (/** @type {string} */ id) =>
    isGm() ? !seats.some((seat) => seat.characters.includes(id)) : you.characters.includes(id);
  const hasActed = (/** @type {string} */ id) => {
    const turn = own(encounter.turns ?? {}, id);
    return turn?.used && !turn.provisional;
  };
  /** @type {string[]} */
  const sharing =
    encounter.uses_initiative === false
      ? charactersIn(encounter).filter((/** @type {string} */ id) => !isGm() || !isPlayers(id))
      : (encounter.combatants.find((/** @type {any} */ one) => one.id === encounter.acting.at(-1))?.characters ?? []);
  return sharing.filter((id) => isOurs(id) && !isDown(pieceOf(id)) && !hasActed(id));
}

/** What a map would have said. It goes with each listed target. */
function sceneFields() {
  const covers = [[null, t("None")], ...[2, 4, 6, 8].map((cover) => [cover, signed(-cover)])];
  const bands = [
    [null, t("Close by")],
    ["near", t("Near")],
    ["far", t("Far")],
    ["extreme", t("Extreme")],
  ];
  return isSavage()
    ? [
        number("distance", t("Distance"), 0, 1e6, { placeholder: t("short"), step: "any" }),
        select("cover", term("modifier", "cover"), covers),
      ]
    : [select("band", t("Distance"), bands)];
}

/** @type {(mob: string[], foes: string[], hasTurn: boolean) => any[]} */
export function mobFields(mob, foes, hasTurn) {
  const onMap = mob.some(boardOf);
  const weapons = new Map(mob.flatMap((id) => pieceOf(id).weapons).map((one) => [one.id, gearName(one)]));
  return [
    select("weapon", t("Weapon"), [[null, t("Whichever each can use")], ...weapons], { wide: true }),
    several("targets", t("Targets, dealt out in turn"), named(foes)),
    hint(onMap ? t("With none ticked, each takes the nearest.") : t("With none ticked, all of them are dealt out.")),
    onMap && check("approach", t("Approach first")),
    hasTurn && check("end_turn", t("Then end the turn")),
    moreOptions([
      several("attackers", t("Who attacks"), named(mob)),
      ...(onMap ? [] : sceneFields()),
      modifier(),
      isSavage() && check("wild_attack", term("modifier", "wild_attack")),
      labelField(),
    ]),
  ];
}

/** @type {(values: Values, foes: string[]) => Values} */
export function mobRequest({ targets, distance, cover, band, approach, wild_attack, modifier, ...order }, foes) {
  const scene = filled({ distance, cover, band });
  /** @type {string[]} */
  const listed = targets.length || !Object.keys(scene).length ? targets : foes.filter((id) => !pieceOf(id).hidden);
  return {
    ...filled(order),
    ...(listed.length > 0 && { targets: listed.map((character) => ({ character, ...scene })) }),
    options: filled({ approach, wild_attack, modifier }),
  };
}

/** @param {{ encounter: any, mob: string[] }} props */
function MobOrder({ encounter, mob }) {
  const hasTurn = encounter.uses_initiative !== false;
  /** @type {string[]} */
  const everybody = charactersIn(encounter);
  const foes = everybody.filter((id) => sideOf(id) !== sideOf(mob[0]) && !isDown(pieceOf(id)));
  const fields = mobFields(mob, foes, hasTurn);
  /** @param {Values} values */
  const submit = (values) => values.attackers.length > 0 && send("POST", "/mob-attack", mobRequest(values, foes));
  const initial = { attackers: mob, targets: [], approach: mob.some(boardOf), end_turn: hasTurn };
  return html`<${FormDialog} title=${bandName(mob)} submit=${t("All attack")} fields=${fields} initial=${initial} onSubmit=${submit} />`;
}

/** While a decision is open, the last order may still be under way. */
export function MobButtons() {
  if (state.table.decisions.some((one) => one.blocking)) return null;
  return state.table.encounters.map((encounter) => {
    const mob = mobIn(encounter);
    return (
      mob.length > 1 &&
      html`<${Button} kind="primary" cost=${bandName(mob)} onClick=${() => openDialog(MobOrder, { encounter, mob })}>${t("Order the mob")}<//>`
    );
  });
}
