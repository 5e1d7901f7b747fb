// A character's roll in either game: plain, opposed, or an attempt at an extended action.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { signed, t } from "../core/language.js";
import { state } from "../core/store.js";
import { encounterOf, everyone, isGlimpse, isGm, named, pieceOf, runs, turnOf } from "../core/table.js";
import { check, FormDialog, number, onlyShown, select, several } from "../parts/form.js";
import { attributeOptions, countOfActions, modifier, moreOptions, skillOptions } from "./fields.js";
import { namedModifiers, overrideFields, rareCheckFields, requestOf } from "./overrides.js";
import { traitOptions } from "./scopes.js";
import { rollSituations } from "./situations.js";
import "../spanish/options.js";

/** @typedef {Record<string, any>} Values */
/** @typedef {{ usual: unknown[], rare: unknown[] }} RollFields */

export const SPOKEN = ["intimidation", "performance", "persuasion", "taunt"];

/** @type {(dieOf: (name: string) => string) => string[][]} */
const attributesWith = (dieOf) =>
  attributeOptions().map((/** @type {string[]} */ [name, label]) => [name, `${label} ${dieOf(name)}`]);

/** @type {(sheet: Values) => string[][]} */
const traitsOf = (sheet) => [...attributesWith((name) => sheet.derived.attributes[name]), ...skillOptions(sheet)];

/** A player may name only the trait of somebody else's roll. @type {(foe: Values) => unknown[]} */
const opponentFields = (foe) => [
  select("their_trait", t("Their trait"), isGlimpse(foe) ? traitOptions() : traitsOf(foe)),
  runs(foe.id) && number("their_modifier", t("Their modifier"), -100, 100, { placeholder: "0" }),
];

/** @type {(sheet: Values, values: Values) => RollFields} */
function savageRollFields(sheet, values) {
  const foe = values.opponent && pieceOf(values.opponent);
  const turn = turnOf(sheet.id);
  const rivals = named(everyone().filter((id) => id !== sheet.id));
  const wide = { wide: true };
  return {
    usual: [
      select("trait", t("Trait"), traitsOf(sheet), wide),
      modifier(),
      !foe && number("target_number", t("Difficulty"), -100, 1000, { placeholder: "4" }),
      rivals.length > 0 && select("opponent", t("Opposed by"), [[null, t("Nobody")], ...rivals]),
      ...(foe ? opponentFields(foe) : []),
      rollSituations(sheet, values.trait, "roll"),
    ],
    rare: [
      turn && check("as_action", t("It takes an action"), wide),
      turn && values.as_action && (!turn.actions || turn.provisional) && countOfActions(turn.used),
      SPOKEN.includes(values.trait) && check("wordless", t("Without a word"), wide),
      values.trait === "notice" &&
        values.situations?.length > 0 &&
        check("unprompted", t("Nobody else would get a roll"), wide),
      !sheet.wild_card && check("group_roll", t("For a whole group, with a Wild Die"), wide),
      !sheet.wild_card && check("important", t("It can fail critically"), wide),
      !foe && number("count", t("Trait dice"), 1, 100, { placeholder: "1" }),
      !foe && number("distance", t("Squares to what is looked at"), 0, 1e6, { step: "any" }),
      namedModifiers(),
    ],
  };
}

/** @type {(sheet: Values, request: Values) => Values} */
function savageRoll(sheet, { as_action, opponent, their_trait, their_modifier, ...request }) {
  const turn = turnOf(sheet.id);
  const usual = turn?.actions && !turn.provisional ? turn.actions : (turn?.used ?? 0) + 1;
  const actions = as_action ? (request.actions ?? usual) : undefined;
  if (!opponent) return { ...request, actions, kind: "trait", character: sheet.id };
  const { trait, modifier, modifiers, situations, wordless, unprompted, group_roll, important, ...rest } = request;
  const actor = {
    character: sheet.id,
    trait,
    modifier,
    modifiers,
    situations,
    wordless,
    unprompted,
    group_roll,
    important,
  };
  return {
    ...rest,
    actions,
    kind: "opposed",
    actor,
    opponent: { character: opponent, trait: their_trait, modifier: their_modifier },
  };
}

/** An attempt at a `task` has the attribute and the skill that the GM set. @type {(sheet: Values, task?: Values) => RollFields} */
function specialRollFields(sheet, task) {
  const attributes = attributesWith((name) => signed(sheet.attributes[name]));
  const skills = sheet.skills.map((/** @type {string} */ name) => [name, name]);
  return {
    usual: [
      select(
        "attribute",
        t("Attribute"),
        attributes.filter(([name]) => !task?.attribute || name === task.attribute),
      ),
      select("skill", t("Skill"), [[null, task?.skill ?? t("None")], ...skills]),
      check("advantage", t("Advantage")),
      check("disadvantage", t("Disadvantage")),
      modifier(),
    ],
    rare: [
      ...rareCheckFields(sheet),
      isGm() && check("skilled", t("Skilled, whatever the sheet says"), { wide: true }),
      namedModifiers(),
    ],
  };
}

const otherPlayers = () =>
  (state.table?.seats ?? [])
    .filter((seat) => seat.role === "player" && seat.id !== state.table?.you.id)
    .map((seat) => [seat.id, seat.name]);

/** @param {Values} values */
export const whisperedTo = ({ visibility }) =>
  visibility === "whisper" && several("to", t("Also whispered to"), otherPlayers());

/** @param {Values} values */
export function audienceFields(values) {
  const audiences = [[null, t("Everyone")], isGm() ? ["gm", t("Only the GM")] : ["whisper", t("The GM and me")]];
  const someone = isGm() && otherPlayers().length > 0 ? [["whisper", t("The GM and whoever I pick")]] : [];
  return [select("visibility", t("Who sees it"), [...audiences, ...someone]), whisperedTo(values)];
}

/** @param {{ sheet: Values, task?: Values, cost?: string, given?: Values }} props */
export function CharacterRoll({ sheet, task, cost, given }) {
  const savage = sheet.system === "savage";
  /** @param {Values} values */
  const fields = (values) => {
    const { usual, rare } = savage ? savageRollFields(sheet, values) : specialRollFields(sheet, task);
    const ending =
      Boolean(encounterOf(sheet.id)?.acting?.length) && check("end_turn", t("Then end the turn"), { wide: true });
    return [...usual, ...audienceFields(values), moreOptions([...rare, ending, ...overrideFields()])];
  };
  /** @param {Values} values */
  const roll = (values) => {
    const asked = requestOf(onlyShown(fields(values), values));
    return send(
      "POST",
      "/roll",
      savage ? savageRoll(sheet, asked) : { ...asked, kind: "special", character: sheet.id, task: task?.id },
    );
  };
  const initial = { trait: "notice", their_trait: "notice", attribute: "perception", ...given };
  return html`<${FormDialog} title=${task ? (task.name ?? task.id) : t("Roll a trait")} submit=${t("Roll")} cost=${cost}
    initial=${initial} fields=${fields} onSubmit=${roll} />`;
}
