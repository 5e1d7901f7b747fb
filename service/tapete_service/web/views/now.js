// What awaits this seat, and whom the table is waiting for.
import { path } from "../core/api.js";
import { rule, send } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { capital, clockTime, fromNow, t } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { bandName, everyone, isGm, named, nameOf } from "../core/table.js";
import { MobButtons } from "../dialogs/mob.js";
import { enteredDice, mayEnter, overridesOf } from "../dialogs/overrides.js";
import { Choices } from "../parts/choices.js";
import { Button } from "../parts/controls.js";
import { Fields, folded, FormDialog, longText, several } from "../parts/form.js";
import { Occasion } from "../parts/occasion.js";
import { HiddenAmong, Secret } from "../parts/secrets.js";
import { Scenes } from "./scenes.js";
import { TellMe } from "./tell-me.js";

function Deadline({ time }) {
  return time && html`<p class="deadline">${t("The referee moves on {soon} ({time}).", { soon: fromNow(time), time: clockTime(time) })}</p>`;
}

const costOf = (option) => (option.bennies ? (option.bennies === 1 ? t("1 Benny") : `${option.bennies} Bennies`) : t("Free"));

function Decision({ decision }) {
  const [entered, setEntered] = useState({});
  const words = state.worded?.decisions.find((one) => one.id === decision.id);
  if (!words) return null;
  const answer = (option, more) => send("POST", path`/decisions/${decision.id}`, { option: option.id, ...overridesOf(entered), ...more });
  const choose = (option) => {
    if (!option.takes) return answer(option);
    const field = option.takes === "text" ? longText("text", words.question, { required: true }) : several("characters", t("Who"), named(everyone()));
    return openDialog(FormDialog, { title: capital(words.options[option.id]), fields: [field], onSubmit: (more) => answer(option, more) });
  };
  const priced = decision.options.some((option) => option.bennies);
  const button = (option) => html`
    <${Button} kind=${option.bennies ? "gold" : ""} cost=${priced && costOf(option)} onClick=${() => choose(option)}>
      ${capital(words.options[option.id] ?? option.id)}
    <//>`;
  return html`
    <div class="decision" role="group" aria-label=${words.question}>
      <p class="question">${words.question} ${!words.public && html`<${Secret} />`}</p>
      <${Choices} words=${words} options=${decision.options} button=${button} />
      ${mayEnter() && html`<${Fields} fields=${[folded(t("Enter the dice"), [enteredDice(decision.kind === "soak" ? "soak" : undefined)])]} values=${entered} onChange=${setEntered} />`}
      <${Deadline} time=${decision.deadline} />
    </div>
  `;
}

/** What holds up the table comes first. */
function Decisions({ decisions }) {
  return [...decisions].sort((a, b) => b.blocking - a.blocking).map((decision) => html`<${Decision} key=${decision.id} decision=${decision} />`);
}

function Note({ note }) {
  const told = state.worded?.notes[note.id];
  const close = () =>
    openDialog(FormDialog, {
      title: t("Settle this note"),
      fields: [longText("text", t("Your ruling, if the players should read one"))],
      onSubmit: ({ text }) => rule("close_note", { note: note.id, text }),
    });
  const who = note.character && nameOf(note.character);
  return html`<li><span>${who && !told?.includes(who) && html`<b>${who}: </b>`}${told} <${HiddenAmong} ids=${[note.character]} /></span><${Button} kind="small" onClick=${close}>${t("Settle")}<//><${Occasion} note=${note} /></li>`;
}

function headline(myTurn) {
  const { decisions, waiting_for: awaited } = state.agenda;
  if (decisions.some((one) => one.blocking)) return t("Your decision");
  const elsewhere = state.table.decisions.filter((one) => one.blocking && one.character).map((one) => one.character);
  if (elsewhere.length) return t("Waiting for {who}", { who: bandName([...new Set(elsewhere)]) });
  if (myTurn.length) return t("Your turn: {who}", { who: bandName(myTurn.map((one) => one.character)) });
  if (awaited.length) return t("Waiting for {who}", { who: bandName(awaited) });
  if (state.table.decisions.some((one) => one.blocking)) return t("Waiting for the GM");
  if (isGm() && !everyone().length) return t("Add some characters to begin");
  return state.table.encounters.length ? t("The encounter is under way") : t("Nothing awaits you");
}

export function Now() {
  const { decisions, characters, notes } = state.agenda;
  const myTurn = characters.filter((one) => one.my_turn);
  const others = isGm() ? state.table.decisions.filter((one) => !decisions.some(({ id }) => id === one.id)) : [];
  const mine = decisions.length > 0 || (myTurn.length > 0 && !state.table.decisions.some((one) => one.blocking));
  const turnEnds = myTurn[0]?.deadline ?? (isGm() ? state.table.encounters.find((one) => one.deadline)?.deadline : null);
  return html`
    <section class="panel now ${mine ? "mine" : ""}" id="now" tabindex="-1" aria-labelledby="now-title">
      <h2 id="now-title" aria-live="polite">${headline(myTurn)}</h2>
      ${!decisions.some((one) => one.deadline) && html`<${Deadline} time=${turnEnds} />`}
      <${Decisions} decisions=${decisions} />
      <${MobButtons} />
      ${[...new Set(others.map((one) => one.character))].map((character) => html`
        <details key=${character}>
          <summary>${t("Answer for {who}", { who: nameOf(character) })}</summary>
          <${Decisions} decisions=${others.filter((one) => one.character === character)} />
        </details>`)}
      <${Scenes} />
      ${notes.length > 0 && html`<ul class="notes">${notes.map((note) => html`<${Note} key=${note.id} note=${note} />`)}</ul>`}
      <${TellMe} />
    </section>
  `;
}
