// What is written on a sheet and does nothing.
import { listed, t } from "./language.js";
import "../spanish/edges.js";

/** @typedef {Record<string, any>} Sheet */

const MOST_SHOWN = 3;

/**
 * @param {Sheet} sheet
 * @param {Sheet} [before] What it already had then is left out.
 * @returns {string[]}
 */
export function cautionsOf(sheet, before) {
  const [edges, tags, scopes] = ["unknown_edges", "unknown_tags", "unknown_scopes"].map((field) =>
    (sheet.derived?.[field] ?? []).filter((/** @type {string} */ one) => !before?.derived?.[field]?.includes(one)),
  );
  const names = [...edges, ...tags];
  return [
    names.length > 0 && t("Unknown to the referee, so with no effect: {names}.", { names: listed(names) }),
    scopes.length > 0 &&
      t("A modifier bears on something unknown, so it has no effect: {names}.", { names: listed(scopes) }),
  ].filter(Boolean);
}

/**
 * Those that a command brought about. Copies of one sheet are told once.
 * @param {Record<string, Sheet>} before
 * @param {Record<string, Sheet>} after
 */
export function newCautions(before, after) {
  const told = new Map();
  for (const [id, sheet] of Object.entries(after)) {
    for (const words of cautionsOf(sheet, before[id])) if (!told.has(words)) told.set(words, sheet.name ?? id);
  }
  const lines = [...told].map(([words, who]) => `${who} — ${words}`);
  const rest = lines.length - MOST_SHOWN;
  return rest > 0 ? [...lines.slice(0, MOST_SHOWN), t("And {count} more, on their sheets.", { count: rest })] : lines;
}
