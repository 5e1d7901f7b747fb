// An imported sheet at a glance, with what is worth checking before it joins the table.
import { html } from "../core/html.js";
import { damageText, skillName, t, term } from "../core/language.js";
import "../spanish/importing.js";

/** @typedef {{ name: string, reason: string }} NotApplied */

/** @returns {Record<string, string>} */
const reasons = () => ({
  needs_all_edges: t("Only with every Edge turned on in Rules"),
  story: t("Left to the story"),
  incomplete: t("It does not say to what"),
  unknown_edge: t("Unknown Edge or ability"),
  unknown_power: t("Unknown power"),
  only_noted: t("Only in the notes"),
});

/**
 * @param {string} label
 * @param {string[]} parts
 */
const line = (label, parts) => parts.length > 0 && html`<p><b>${label}:</b> ${parts.join(", ")}</p>`;

/** @param {{ warnings: string[] }} props */
export function ImportWarnings({ warnings }) {
  if (!warnings.length) return null;
  return html`<h3>${t("Worth checking")}</h3><ul>${warnings.map((warning) => html`<li>${warning}</li>`)}</ul>`;
}

/** @param {{ name?: string, id?: string, quantity?: number }} thing */
const counted = ({ name, id, quantity = 1 }) => `${name ?? id}${quantity === 1 ? "" : ` ×${quantity}`}`;

/** @param {{ sheet: any, notApplied: NotApplied[], updates?: string | false }} props `updates` names whom it replaces. */
export function ImportedSheet({ sheet, notApplied, updates }) {
  const dice = (/** @type {Record<string, string>} */ traits) =>
    Object.entries(traits).map(([name, die]) => `${skillName(sheet, name)} ${die}`);
  const numbers = { ...sheet, ...sheet.derived };
  const figures = ["pace", "parry", "toughness", "armor", "bennies", "power_points", "wounds"]
    .filter((field) => numbers[field] && (sheet.derived || field !== "bennies"))
    .map((field) => `${term("field", field)} ${numbers[field]}`);
  const weapons = sheet.weapons.map((/** @type {any} */ one) => `${counted(one)} (${damageText(one.damage)})`);
  const edges = sheet.edges.map((/** @type {string} */ edge) => term("edge", edge));
  const left = Object.entries(reasons()).map(([reason, words]) => {
    const names = notApplied
      .filter((one) => one.reason === reason)
      .map((one) => (sheet.edges.includes(one.name) ? term("edge", one.name) : one.name));
    return names.length > 0 && html`<li>${words}: ${names.join("; ")}</li>`;
  });
  return html`
    <section class="imported">
      <h3>${sheet.name ?? sheet.id}${sheet.wild_card && html` <small>${term("field", "wild_card")}</small>`}</h3>
      ${updates && html`<p class="hint">${t("Updates {name}, who keeps wounds, conditions and seat.", { name: updates })}</p>`}
      <p>${dice(sheet.attributes).join(", ")}</p>
      <p>${figures.join(" · ")}</p>
      ${line(term("field", "skills"), dice(sheet.skills))}
      ${line(term("field", "edges"), edges)}
      ${line(term("field", "weapons"), weapons)}
      ${line(term("field", "powers"), (sheet.powers ?? []).map(counted))}
      ${line(term("field", "items"), (sheet.items ?? []).map(counted))}
      ${notApplied.length > 0 && html`<p><b>${t("The referee will not apply")}:</b></p><ul>${left}</ul>`}
      ${sheet.notes && html`<details><summary>${t("Notes, which the whole table can read")}</summary><p>${sheet.notes}</p></details>`}
    </section>
  `;
}
