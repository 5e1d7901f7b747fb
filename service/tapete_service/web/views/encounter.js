// The felt: the order of play as cards, and a chase's track.
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog } from "../core/store.js";
import { bandName, isDown, isGm, pieceOf } from "../core/table.js";
import { RunEncounter } from "../dialogs/encounters.js";
import { Button, Panel } from "../parts/controls.js";
import { Card, cardStrength } from "../parts/pictures.js";
import { CopyButton } from "../parts/prose.js";
import { CopyFinishedRound } from "../parts/rounds.js";
import { HiddenAmong } from "../parts/secrets.js";
import { Strip } from "../parts/strip.js";
import { Track } from "./track.js";

function savageOrder(encounter) {
  const notes = { holding: t("On Hold"), next: t("Next") };
  return [...encounter.combatants]
    .sort((a, b) => cardStrength(b.card) - cardStrength(a.card))
    .map((one) => ({
      members: one.characters,
      picture: html`<${Card} card=${one.card} />`,
      acting: encounter.free_order ? encounter.acting.includes(one.id) : encounter.acting.at(-1) === one.id,
      done: one.status === "done",
      note: notes[one.status],
    }));
}

function specialOrder(encounter) {
  return encounter.combatants.map((one) => ({
    members: one.characters,
    picture: html`<span class="initiative">${one.initiative ?? "·"}</span>`,
    acting: one.status === "acting",
    done: encounter.uses_initiative && one.status === "done",
  }));
}

function Order({ encounter }) {
  const places = encounter.system === "savage" ? savageOrder(encounter) : specialOrder(encounter);
  return html`
    <${Strip} label=${t("Order of play")} kind="order" follows=${places.findIndex((one) => one.acting)}>
      ${places.map(({ members, picture, acting, done, note }) => {
        const standing = members.filter((id) => !isDown(pieceOf(id)));
        return html`
          <li class="${acting ? "here" : ""} ${done || !standing.length ? "done" : ""}" aria-current=${acting}>
            ${picture}
            <span class="who">${bandName(standing.length ? standing : members)}</span>
            <${HiddenAmong} ids=${members} />
            ${(acting || note) && html`<small>${acting ? t("Acting") : note}</small>`}
          </li>`;
      })}
    <//>
  `;
}

export function Encounter({ encounter }) {
  const name = encounter.name ?? (encounter.chase ? t("Chase") : t("Fight"));
  const query = { encounter: encounter.id };
  const { round_limit: limit, goal } = encounter.chase ?? {};
  const progress = [
    limit == null ? t("Round {number}", { number: encounter.round }) : t("Round {number} of {limit}", { number: encounter.round, limit }),
    goal != null && `${t("Goal")}: ${goal}`,
  ];
  const round = encounter.round > 0 && html`<span class="round">${progress.filter(Boolean).join(" · ")}</span>`;
  return html`
    <${Panel} title=${name} kind="felt encounter" tools=${round}>
      ${encounter.chase && html`<${Track} chase=${encounter.chase} acting=${encounter.combatants.find((one) => one.id === encounter.acting.at(-1))?.characters ?? []} />`}
      <${Order} encounter=${encounter} />
      <div class="buttons">
        <${CopyButton} route="round" query=${query}>${t("Copy the round")}<//>
        <${CopyButton} route="round" query=${{ ...query, brief: true }}>${t("Copy it in brief")}<//>
        ${encounter.round > 1 && html`<${CopyFinishedRound} encounter=${encounter.id} round=${encounter.round - 1} />`}
        ${encounter.chase && html`<${CopyButton} route="track" query=${query}>${t("Copy the track")}<//>`}
        ${isGm() && html`<${Button} kind="quiet" onClick=${() => openDialog(RunEncounter, { id: encounter.id })}>${t("Manage")}<//>`}
      </div>
    <//>
  `;
}
