// A savage sheet's skills as rows of its form. No skill can be there twice, or one die would replace the other.
import { refusal } from "../core/api.js";
import { skillName, t, term } from "../core/language.js";
import { rows, select, text } from "../parts/form.js";
import { attributeOptions, byLabel, DICE } from "./fields.js";
import { reference } from "./scopes.js";
import "../spanish/editing.js";

/** @typedef {Record<string, any>} Values */
/** @typedef {{ name: string | null, die: string, typed?: string, attribute?: string | null }} Row With no name, it is `typed`. */

/** @param {string} name */
const bare = (name) =>
  name
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();

/** @param {string} name */
const listed = (name) =>
  reference().skills.find((skill) => [skill.name, ...skill.spanish].some((one) => bare(one) === bare(name)));

/** @type {(sheet: Values, all: Row[], kept?: string | null) => [string, string][]} */
function freeSkills(sheet, all, kept) {
  const names = new Set([...reference().skills.map((skill) => skill.name), ...Object.keys(sheet.skills)]);
  const free = [...names].filter((name) => name === kept || !all.some((row) => row.name === name));
  return byLabel(free.map((name) => [name, skillName(sheet, name)]));
}

/** @type {(sheet: Values, all: Row[]) => object} */
export function skillRows(sheet, all) {
  /** @param {Row} row */
  const fields = (row) => [
    select("name", t("Skill"), [...freeSkills(sheet, all, row.name), [null, t("Another…")]]),
    select("die", t("Die"), DICE),
    !row.name && text("typed", t("Its name"), { required: true }),
    !listed(row.name ?? "") && select("attribute", t("Attribute"), [[null, t("None")], ...attributeOptions()]),
  ];
  const free = freeSkills(sheet, all).map(([name]) => name);
  const next = free.includes("notice") ? "notice" : (free[0] ?? null);
  return rows("skills", term("field", "skills"), fields, t("Skill"), { name: next, die: "d6" });
}

/** @type {(sheet: Values) => Row[]} */
export const skillsAsRows = (sheet) =>
  Object.entries(sheet.skills).map(([name, die]) => ({ name, die, attribute: sheet.skill_attributes?.[name] }));

/** @type {(all: Row[]) => Values} */
export function rowsAsSkills(all) {
  const named = all.map((row) => ({ ...row, name: row.name ?? listed(row.typed ?? "")?.name ?? row.typed ?? "" }));
  const twice = named.find((row, place) => named.findIndex((one) => bare(one.name) === bare(row.name)) < place);
  if (twice) throw refusal(t("{skill} is on the sheet twice.", { skill: term("trait", twice.name) }));
  return {
    skills: Object.fromEntries(named.map((row) => [row.name, row.die])),
    skill_attributes: Object.fromEntries(named.filter((row) => row.attribute).map((row) => [row.name, row.attribute])),
  };
}
