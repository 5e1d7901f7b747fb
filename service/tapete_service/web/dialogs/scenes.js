// What the GM asks of several characters at once: a roll, a Fear check or a Dramatic Task.
import { rule } from "../core/commands.js";
import { html } from "../core/html.js";
import { skillName, t, term } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { everyone, freshId, isDown, isPlayers, isSavage, named, pieceOf, ruleset } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, FormDialog, hint, number, onlyShown, select, several, text } from "../parts/form.js";
import { list } from "../parts/lists.js";
import { DiceTables } from "./dice-tables.js";
import { attributeOptions, byLabel, moreOptions } from "./fields.js";
import { enteredCards, enteredDice, namedModifiers, overridesOf, requestOf } from "./overrides.js";
import "../spanish/scenes.js";

/** @typedef {Record<string, any>} Values */

const party = () => everyone().filter((id) => isPlayers(id) && !isDown(pieceOf(id)));
const who = () => several("characters", t("Who"), named(everyone()));
const about = () => text("label", t("What it is about"), { wide: true });

/** @returns {any[]} */
const sheets = () => Object.values(state.table.characters);

/**
 * The attributes; and in the savage game the skills, with any that only a sheet has.
 * @returns {[string, string][]}
 */
function traitOptions() {
  const attributes = /** @type {[string, string][]} */ (attributeOptions());
  if (!isSavage()) return attributes;
  /** @type {Map<string, string>} */
  const skills = new Map(ruleset()?.skills.map((/** @type {Values} */ { name }) => [name, term("trait", name)]));
  for (const sheet of sheets()) for (const name of Object.keys(sheet.skills)) skills.set(name, skillName(sheet, name));
  return [...attributes, ...byLabel([...skills])];
}

/** @param {Values} values */
function rollFields(values) {
  const audiences = [
    ["all", t("Everybody")],
    ["whisper", t("Each player sees only their own")],
    ["gm", t("Only the GM, who rolls for them")],
  ];
  const situations = [...new Set(sheets().flatMap((sheet) => Object.keys(sheet.derived.situations ?? {})))];
  const skills = isSavage() ? [] : [...new Set(sheets().flatMap((sheet) => sheet.skills))];
  const ofThisGame = isSavage()
    ? [
        number("target_number", t("Target number"), -100, 1000, { placeholder: "4" }),
        several(
          "situations",
          t("These count, for whoever has them"),
          situations.map((name) => [name, term("edge", name)]),
        ),
      ]
    : [
        text("skill", t("Skill"), { suggestions: skills }),
        check("advantage", t("Advantage")),
        check("disadvantage", t("Disadvantage")),
      ];
  return [
    select("trait", t("What they roll"), traitOptions()),
    number("modifier", t("Modifier"), -100, 100, { placeholder: "0" }),
    about(),
    who(),
    moreOptions([
      select("visibility", t("Who sees the rolls"), audiences, { wide: true }),
      list("or_traits", t("Or instead"), { options: traitOptions().filter(([name]) => name !== values.trait) }),
      ...ofThisGame,
      namedModifiers(),
      enteredDice(),
    ]),
  ];
}

export function CallRoll() {
  const initial = { trait: isSavage() ? "notice" : "perception", characters: party(), visibility: "all" };
  return html`<${FormDialog} title=${t("Ask for a roll")} fields=${rollFields} initial=${initial}
    onSubmit=${(/** @type {Values} */ values) => rule("call_roll", requestOf(values))} />`;
}

export function CallFear() {
  const creatures = named(everyone().filter((id) => !isPlayers(id)));
  const kinds = [
    ["terror", t("Terror")],
    ["nausea", t("Nausea")],
  ];
  const fields = (/** @type {Values} */ { source }) => [
    select("kind", t("Kind of fear"), kinds),
    number("modifier", t("Modifier"), -100, 100, { placeholder: source ? t("the creature’s") : "0" }),
    creatures.length > 0 && select("source", t("Creature"), [[null, "—"], ...creatures], { wide: true }),
    about(),
    who(),
    moreOptions([enteredDice("resist")]),
  ];
  return html`<${FormDialog} title=${t("Fear check")} fields=${fields} initial=${{ kind: "terror", characters: party() }}
    onSubmit=${(/** @type {Values} */ values) => rule("call_fear", requestOf(values))} />`;
}

/**
 * @param {Values} values
 * @param {Values | undefined} task
 */
function taskFields({ tally }, task) {
  const sizes = [
    ["challenging", t("Challenging: 3 rounds")],
    ["difficult", t("Difficult: 4 rounds")],
    ["complex", t("Complex: 5 rounds")],
  ];
  const usual = task ? {} : { placeholder: t("by difficulty") };
  const numbers = [
    !tally && number("goal", t("Tokens needed"), 1, 1000, usual),
    number("rounds", t("Rounds allowed"), 1, 100, usual),
    number("progress", t("Tokens so far"), 0, 1000, { placeholder: "0" }),
    !tally && check("hidden_goal", t("Players do not see the goal"), { wide: true }),
    check("tally", t("No goal: count what they achieve"), { wide: true }),
  ];
  return [
    text("name", t("Name"), { required: true, wide: true }),
    list("skills", t("Skills that count"), { options: traitOptions(), placeholder: t("Any") }),
    !task && select("difficulty", t("Difficulty"), sizes, { wide: true }),
    !task && hint(t("One character needs 4, 6 or 8 tokens. A team needs one a round from each.")),
    !task?.encounter && who(),
    ...(task ? numbers : [moreOptions([...numbers, enteredCards()])]),
  ];
}

/**
 * A new one, or changes to `task`, which resumes if it was suspended.
 * @param {{ task?: Values }} props
 */
export function SetDramaticTask({ task }) {
  const before = { ...task, tally: task?.goal === null };
  const fields = (/** @type {Values} */ values) => taskFields(values, task);
  const onSubmit = (/** @type {Values} */ values) => {
    const taken = state.table.tasks.map((/** @type {Values} */ one) => one.id);
    // Only what was changed, so that a token earned while the form was open is kept.
    const given = Object.entries(onlyShown(fields(values), values)).filter(
      ([name, one]) => one != null && one !== /** @type {Values} */ (before)[name],
    );
    const { next_cards, ...terms } = Object.fromEntries(given);
    return rule("set_dramatic_task", {
      ...terms,
      ...overridesOf({ next_cards }),
      id: task?.id ?? freshId(values.name, taken),
    });
  };
  return html`<${FormDialog} title=${t("Dramatic Task")} submit=${task ? t("Save") : t("Begin the task")} fields=${fields}
    initial=${{ ...before, characters: party(), difficulty: "challenging" }} onSubmit=${onSubmit} />`;
}

export function MoreScenes() {
  /** @type {(label: string, view: unknown, props?: object) => unknown} */
  const opens = (label, view, props) => html`<${Button} onClick=${() => openDialog(view, props)}>${label}<//>`;
  const adventure = {
    title: t("Start an adventure"),
    fields: [hint(t("A new chapter begins, and every creature can frighten again."))],
    onSubmit: () => rule("start_chapter", { new_adventure: true }),
  };
  return html`
    <${Dialog} title=${t("Fear, tasks and tables")}>
      <div class="big-buttons">
        ${opens(t("Fear check"), CallFear)}
        ${opens(t("Dramatic Task"), SetDramaticTask)}
        ${opens(t("Dice tables"), DiceTables)}
        ${opens(adventure.title, FormDialog, adventure)}
      </div>
    <//>`;
}
