// A chase's track, and under it who is where, since a phone shows only a few cards.
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { bandName, groupName, isDown, pieceOf } from "../core/table.js";
import { Card } from "../parts/pictures.js";
import { HiddenAmong } from "../parts/secrets.js";
import { Strip } from "../parts/strip.js";
import "../spanish/news.js";

/** @typedef {{ id: string, side: string, position: number, leader: string, members: string[] } & Record<string, any>} Group */

/** @param {Group} group */
const crewOf = (group) => [group.leader, ...group.members];

/** @param {Group} group */
function mishapsOf(group) {
  const fallen = [...crewOf(group), group.mount].filter((id) => id && isDown(pieceOf(id)));
  return [
    group.vehicle && pieceOf(group.vehicle).wrecked && t("Wrecked"),
    group.left_behind && t("Left behind, on foot"),
    fallen.length > 0 && t("Down: {who}", { who: bandName(fallen) }),
  ].filter(Boolean);
}

/** @param {Group} group */
function nameWithCount(group) {
  const riders = crewOf(group).filter((id) => !isDown(pieceOf(id))).length;
  return groupName(group) + (group.one_each && riders > 1 ? ` ×${riders}` : "");
}

/** @param {{ group: Group, own?: Group }} props */
function Standing({ group, own }) {
  const gap = own && own !== group ? group.position - own.position : null;
  const count = Math.abs(gap ?? 0);
  const apart =
    gap === 0 ? t("same card") : gap && (gap > 0 ? t("{count} ahead", { count }) : t("{count} behind", { count }));
  const facts = [t("card {position}", { position: group.position }), apart, group.vehicle && bandName(crewOf(group))];
  return html`<li><b>${nameWithCount(group)}</b> ${facts.filter(Boolean).join(" · ")}</li>`;
}

/** @param {{ chase: { groups: Group[], track: string[], first_position: number, goal: number | null }, acting: string[] }} props */
export function Track({ chase, acting }) {
  const groups = chase.groups.filter((group) => !group.escaped);
  const escaped = chase.groups.filter((group) => group.escaped);
  /** @param {string[]} ids */
  const groupWith = (ids) => groups.find((group) => crewOf(group).some((id) => ids.includes(id)));
  const own = groupWith(state.table.you.characters);
  const followed = (own ?? groupWith(acting) ?? groups[0])?.position;
  const sides = [...new Set(chase.groups.map((group) => group.side))];
  /** @param {Group} group */
  const token = (group) => html`
    <span class="token side-${sides.indexOf(group.side) % 3} ${group === own ? "own" : ""}">
      ${nameWithCount(group)}${group.evading > 0 && html`<i>${t("evading")}</i>`}${group.steady && html`<i>${t("steady")}</i>`}
      ${mishapsOf(group).map((words) => html`<i>${words}</i>`)}
      <${HiddenAmong} ids=${[...crewOf(group), group.vehicle, group.mount]} />
    </span>`;
  return html`
    <${Strip} label=${t("Chase track")} kind="track" follows=${followed}>
      ${chase.track.map((card, index) => {
        const position = chase.first_position + index;
        return html`
          <li class=${position === followed ? "here" : ""}>
            <small>${position === chase.goal ? t("Goal") : position}</small>
            <${Card} card=${card} />
            ${groups.filter((group) => group.position === position).map(token)}
          </li>`;
      })}
    <//>
    <ul class="standings" aria-label=${t("Crews")}>
      ${[...groups].sort((a, b) => b.position - a.position).map((group) => html`<${Standing} group=${group} own=${own} />`)}
      ${escaped.length > 0 && html`<li>${t("Escaped: {who}", { who: escaped.map(groupName).join(", ") })}</li>`}
    </ul>
  `;
}
