// Starting and running fights and chases.
import { NewMap } from "../board/editing.js";
import { path } from "../core/api.js";
import { rule, send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { encounterOf, everyone, charactersIn, isDown, isPlayers, isSavage, named, pieceOf } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, filled, folded, FormDialog, hint, number, rows, select, several, text } from "../parts/form.js";
import { ChangeGroup, Complication, ridingFields } from "./chase-groups.js";
import { asCombatants, rareCombatantFields } from "./combatants.js";
import { moreOptions } from "./fields.js";
import { cardsOf, enteredCards, overridesOf } from "./overrides.js";
import { traitOptions } from "./scopes.js";

const available = () => everyone().filter((id) => !encounterOf(id));
const standing = () => available().filter((id) => !isDown(pieceOf(id)));
const title = () => text("name", t("Name"), { wide: true, placeholder: t("optional") });
const roundLength = () => isSavage() && number("round_seconds", t("Seconds in a round"), 1, 86_400, { placeholder: t("as usual") });
const allBusy = () => !available().length && html`<p class="hint">${t("Everyone is already in an encounter.")}</p>`;

export function StartFight() {
  const fields = (values) => [
    title(),
    several("combatants", t("Who fights"), named(available()).map(([id, name]) => [id, pieceOf(id).hidden ? `${name} (${t("Hidden")})` : name])),
    isSavage() ? several("surprised", t("Taken by surprise"), named(values.combatants)) : check("initiative", t("Roll initiative"), { wide: true }),
    moreOptions([...rareCombatantFields(values), roundLength()]),
  ];
  const start = ({ name, round_seconds, initiative, ...values }) =>
    send("POST", "/encounters", {
      ...filled({ name, round_seconds }),
      ...(!isSavage() && { uses_initiative: initiative }),
      ...overridesOf(values),
      combatants: asCombatants(values),
    });
  const initial = { combatants: standing().filter((id) => !pieceOf(id).hidden), surprised: [], initiative: true };
  return html`<${FormDialog} title=${t("Start a fight")} above=${allBusy()} fields=${fields} initial=${initial} onSubmit=${start} />`;
}

/** Whoever joins one group leaves the others, and a group with nobody left goes. */
function regrouped(groups, changed) {
  return groups.flatMap((group) => {
    if (group !== changed && changed.mount === group.leader && !group.members.length) return [];
    if (group === changed) return { ...group, members: group.members.filter((id) => id !== group.leader) };
    const followers = group.members.filter((id) => id !== changed.leader);
    const [leader, ...members] = [group.leader, ...followers].filter((id) => !changed.members.includes(id) && id !== changed.mount);
    return leader ? { ...group, leader, members } : [];
  });
}

function groupRows() {
  const fields = (group) => [
    select("leader", t("Leader or driver"), named(available())),
    select("vehicle", t("Vehicle"), [[null, t("On foot")], ...named(Object.keys(state.table.vehicles))]),
    select("side", t("Side"), [["players", t("Players")], ["gm", t("Opposition")]]),
    number("position", t("Starting card"), 1, 100, { required: true }),
    several("members", t("With"), named(available().filter((id) => id !== group.leader))),
    group.vehicle && group.members.length > 0 && check("one_each", t("Each rides their own"), { wide: true }),
    folded(t("More about this group"), ridingFields(group)),
  ];
  return rows("groups", t("Groups"), fields, t("Group"), { leader: available()[0], members: [], side: "gm", position: 1 }, regrouped);
}

const asGroups = (groups) => groups.map((group) => ({ ...group, ...(group.vehicle && { mount: null, top_speed: null }), id: group.leader, one_each: Boolean(group.vehicle && group.one_each) }));

/** A crew stays in its vehicle. On foot everyone runs alone, except that the GM's Extras keep together. */
function likelyGroups() {
  const group = ([leader, ...members], vehicle) =>
    ({ leader, members, vehicle, ...(isPlayers(leader) ? { side: "players", position: 3 } : { side: "gm", position: 1 }) });
  const driven = state.table.crews
    .filter((crew) => standing().includes(crew.driver) && !isDown(pieceOf(crew.vehicle)))
    .map((crew) => group([crew.driver, ...crew.occupants.filter((id) => available().includes(id))], crew.vehicle));
  const onFoot = standing().filter((id) => !driven.some((one) => one.leader === id || one.members.includes(id)));
  const alone = onFoot.filter((id) => isPlayers(id) || pieceOf(id).wild_card);
  const extras = onFoot.filter((id) => !alone.includes(id) && !pieceOf(id).hidden);
  return [...driven, ...alone.map((id) => group([id])), ...(extras.length ? [group(extras)] : [])];
}

export function StartChase() {
  const fields = [
    title(),
    number("increment", t("Squares for each card"), 1, 1e6, { required: true }),
    number("round_limit", t("Round limit"), 1, 1000, { placeholder: t("optional") }),
    number("goal", t("Goal card"), 1, 100, { placeholder: t("optional") }),
    groupRows(),
    moreOptions([
      check("linear", t("Groups can drop back"), { usual: true, wide: true }),
      select("interrupt_skill", t("Skill to interrupt"), [[null, t("As usual")], ...traitOptions()]),
      select("interrupted_skill", t("Skill of whoever is interrupted"), [[null, t("As usual")], ...traitOptions()]),
      roundLength(),
      enteredCards("track", t("Cards of the track")),
      enteredCards(),
      hint(t("If you give no cards of the track, its nine take the entered cards before anybody's action card does.")),
    ]),
  ];
  const start = ({ name, round_seconds, next_cards, groups, linear, track, ...rest }) => {
    const chase = { ...filled(rest), linear, track: cardsOf(track), groups: asGroups(groups) };
    return send("POST", "/encounters", filled({ name, round_seconds, next_cards: cardsOf(next_cards), chase }));
  };
  return html`<${FormDialog} title=${t("Start a chase")} above=${allBusy()} fields=${fields} initial=${{ increment: 10, groups: likelyGroups() }} onSubmit=${start} />`;
}

export function RunEncounter({ id }) {
  const encounter = state.table.encounters.find((one) => one.id === id);
  if (!encounter) return html`<${Dialog} title=${t("The encounter is over")} />`;
  const route = path`/encounters/${id}`;
  const button = (label, onClick, kind) => html`<${Button} kind=${kind} onClick=${onClick}>${label}<//>`;
  const form = (label, props) => button(label, () => openDialog(FormDialog, { title: label, ...props }));
  const combatants = charactersIn(encounter);
  const joining = encounter.chase
    ? { fields: [groupRows()], initial: { groups: likelyGroups() }, onSubmit: ({ groups }) => send("POST", `${route}/combatants`, { groups: asGroups(groups) }) }
    : {
        fields: (values) => [several("combatants", t("Who fights"), named(available())), moreOptions(rareCombatantFields(values))],
        onSubmit: (values) => send("POST", `${route}/combatants`, { combatants: asCombatants(values), ...overridesOf(values) }),
      };
  const leaving = {
    fields: [select("who", t("Who"), named(combatants))],
    initial: { who: combatants[0] },
    onSubmit: ({ who }) => send("DELETE", route + path`/combatants/${who}`),
  };
  return html`
    <${Dialog} title=${t("Manage")}>
      <div class="big-buttons">
        ${available().length > 0 && form(t("Bring in reinforcements"), joining)}
        ${!encounter.chase && !encounter.map && button(t("Add a map"), () => openDialog(NewMap, { encounter }))}
        ${form(t("Take someone out"), leaving)}
        ${encounter.chase?.groups.length > 0 && button(t("Change a group"), () => openDialog(ChangeGroup, { encounter }))}
        ${encounter.chase?.groups.length > 0 && button(t("Call a complication"), () => openDialog(Complication, { encounter }))}
        ${isSavage() && button(t("Deal the next round"), () => rule("next_round", { encounter: id }))}
        ${encounter.uses_initiative === false && button(t("Roll initiative"), () => rule("call_initiative", { encounter: id }))}
        ${encounter.chase && button(t("Turn it into a fight"), () => rule("chase_to_fight", { encounter: id }))}
        ${button(t("End the encounter"), () => send("DELETE", route), "danger")}
      </div>
    <//>
  `;
}
