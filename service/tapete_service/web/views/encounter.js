// The felt: the order of play as cards, and a chase's track.
import { html, useEffect, useRef } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog } from "../core/store.js";
import { bandName, groupName, isDown, isGm, pieceOf } from "../core/table.js";
import { RunEncounter } from "../dialogs/encounters.js";
import { Button, Panel } from "../parts/controls.js";
import { Card, cardStrength } from "../parts/pictures.js";
import { CopyButton } from "../parts/prose.js";
import { HiddenAmong } from "../parts/secrets.js";

/** A row that scrolls sideways, and keeps its `.here` in sight. */
function Strip({ label, kind, follows, children }) {
  const strip = useRef();
  useEffect(() => {
    const here = strip.current.querySelector(".here");
    if (here) strip.current.scrollLeft = here.offsetLeft - (strip.current.clientWidth - here.clientWidth) / 2;
  }, [follows]);
  return html`<ol class="strip ${kind}" ref=${strip} tabindex="0" aria-label=${label}>${children}</ol>`;
}

function savageOrder(encounter) {
  const notes = { holding: t("On Hold"), next: t("Next") };
  return [...encounter.combatants]
    .sort((a, b) => cardStrength(b.card) - cardStrength(a.card))
    .map((one) => ({
      members: one.characters,
      picture: html`<${Card} card=${one.card} />`,
      acting: encounter.acting.at(-1) === one.id,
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

function mishapsOf(group) {
  const fallen = [group.leader, ...group.members, group.mount].filter((id) => id && isDown(pieceOf(id)));
  return [
    group.vehicle && pieceOf(group.vehicle).wrecked && t("Wrecked"),
    group.left_behind && t("Left behind, on foot"),
    fallen.length > 0 && t("Down: {who}", { who: bandName(fallen) }),
  ].filter(Boolean);
}

function Track({ chase }) {
  const groups = chase.groups.filter((group) => !group.escaped);
  const positions = groups.map((group) => group.position);
  const middle = Math.round((Math.min(...positions) + Math.max(...positions)) / 2);
  const sides = [...new Set(chase.groups.map((group) => group.side))];
  return html`
    <${Strip} label=${t("Chase track")} kind="track" follows=${middle}>
      ${chase.track.map((card, index) => {
        const position = chase.first_position + index;
        return html`
          <li class=${position === middle ? "here" : ""}>
            <small>${position === chase.goal ? t("Goal") : position}</small>
            <${Card} card=${card} />
            ${groups.filter((group) => group.position === position).map((group) => html`
              <span class="token side-${sides.indexOf(group.side) % 3}">
                ${groupName(group)}${group.evading > 0 && html`<i>${t("evading")}</i>`}${group.steady && html`<i>${t("steady")}</i>`}
                ${mishapsOf(group).map((words) => html`<i>${words}</i>`)}
                <${HiddenAmong} ids=${[group.leader, ...group.members, group.vehicle, group.mount]} />
              </span>`)}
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
      ${encounter.chase && html`<${Track} chase=${encounter.chase} />`}
      <${Order} encounter=${encounter} />
      <div class="buttons">
        <${CopyButton} route="round" query=${query}>${t("Copy the round")}<//>
        <${CopyButton} route="round" query=${{ ...query, brief: true }}>${t("Copy it in brief")}<//>
        ${encounter.chase && html`<${CopyButton} route="track" query=${query}>${t("Copy the track")}<//>`}
        ${isGm() && html`<${Button} kind="quiet" onClick=${() => openDialog(RunEncounter, { id: encounter.id })}>${t("Manage")}<//>`}
      </div>
    <//>
  `;
}
