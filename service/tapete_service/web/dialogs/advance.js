// Spending an advance (S50). The server says what is not allowed, and why.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { skillName, t, term } from "../core/language.js";
import { state } from "../core/store.js";
import { FormDialog, hint, select, text } from "../parts/form.js";
import { attributeOptions, byLabel, skillOptions } from "./fields.js";
import { reference } from "./scopes.js";
import "../spanish/options.js";

/** @typedef {Record<string, any>} Values */

export const RANKS = ["novice", "seasoned", "veteran", "heroic", "legendary"];

/** @type {(rank: string) => string} */
export const rankName = (rank) =>
  ({
    novice: t("Novice"),
    seasoned: t("Seasoned"),
    veteran: t("Veteran"),
    heroic: t("Heroic"),
    legendary: t("Legendary"),
  })[rank] ?? rank;

/** @type {(sheet: Values, values: Values) => unknown[]} */
function edgeFields(sheet, { edge }) {
  const all = [...reference().edges, ...(state.table?.rules.custom_edges ?? [])];
  const open = all.filter((one) => one.kind === "edge" && !sheet.edges.includes(one.name));
  const known = reference().edges.find((one) => one.name === edge);
  const { rank, edge: before, ...dice } = known?.needs ?? {};
  const needs = [
    rank && rankName(rank),
    before && term("edge", before),
    ...Object.entries(dice).map(([trait, die]) => `${skillName(sheet, trait)} ${die}`),
  ];
  const options = byLabel(open.map((one) => [one.name, term("edge", one.name)]));
  return [
    select("edge", t("Edge"), [[null, t("Write its name…")], ...options], { wide: true }),
    !edge && text("typed", t("Name"), { required: true, wide: true }),
    hint(state.prefs.language === "es" ? known?.spanish_effect : known?.effect),
    needs.some(Boolean) && hint(t("It needs: {needs}.", { needs: needs.filter(Boolean).join(", ") })),
  ];
}

/** @type {(sheet: Values, values: Values) => unknown[]} */
function skillFields(sheet, { skill, second }) {
  const listed = (/** @type {string} */ name) =>
    sheet.skill_attributes[name] || reference().skills.some((one) => one.name === name);
  return [
    hint(t("One skill, or two that are below their attributes. A new skill may take both steps.")),
    select("skill", t("Skill"), [...skillOptions(sheet), [null, t("Another…")]], { wide: true }),
    !skill && text("typed", t("Its name"), { required: true }),
    select("second", t("Second step"), [[null, t("None")], ...skillOptions(sheet)], { wide: true }),
    (!listed(skill) || (second && !listed(second))) && select("linked_attribute", t("Attribute"), attributeOptions()),
  ];
}

/** @type {(sheet: Values) => string[]} */
const hindrancesOf = (sheet) =>
  sheet.edges.filter(
    (/** @type {string} */ name) =>
      (reference().edges.find((one) => one.name === name)?.kind ?? "hindrance") === "hindrance",
  );

/** @param {{ sheet: Values }} props */
export function Advance({ sheet }) {
  const hindrances = hindrancesOf(sheet);
  const kinds = [
    ["edge", t("A new Edge")],
    ["skills", t("Better skills")],
    ["attribute", t("A better attribute")],
    hindrances.length > 0 && ["hindrance", t("One Hindrance less")],
  ];
  const attributes = attributeOptions().map((/** @type {string[]} */ [name, label]) => [
    name,
    `${label} ${sheet.attributes[name]}`,
  ]);
  /** @param {Values} values */
  const fields = (values) => [
    select("buys", t("Spend it on"), kinds.filter(Boolean), { wide: true }),
    ...(values.buys === "edge" ? edgeFields(sheet, values) : []),
    ...(values.buys === "skills" ? skillFields(sheet, values) : []),
    values.buys === "attribute" && select("attribute", t("Attribute"), attributes, { wide: true }),
    values.buys === "hindrance" &&
      select(
        "hindrance",
        t("Hindrance"),
        hindrances.map((name) => [name, term("edge", name)]),
        { wide: true },
      ),
  ];
  /** @param {Values} values */
  const spend = ({ buys, edge, skill, second, typed, linked_attribute, attribute, hindrance }) => {
    /** @type {Values} */
    const bought = {
      edge: { edge: edge ?? typed },
      skills: { skills: [skill ?? typed, second].filter(Boolean), linked_attribute },
      attribute: { attribute },
      hindrance: { hindrance },
    };
    return send("POST", "/actions", { action: "advance", character: sheet.id, ...bought[buys] });
  };
  const initial = {
    buys: "edge",
    skill: skillOptions(sheet)[0][0],
    linked_attribute: "smarts",
    attribute: "agility",
    hindrance: hindrances[0],
  };
  return html`<${FormDialog} title=${t("Spend an advance")} fields=${fields} initial=${initial} onSubmit=${spend} />`;
}
