// The page's own words are in ../spanish/, a file for each area. The game's words come from the server.
import { state } from "./store.js";

const SPANISH = {};

/** Adds phrases, by their English. */
export const inSpanish = (phrases) => Object.assign(SPANISH, phrases);

const inThisGame = (text) => (state.table?.system === "special" ? text.replaceAll("máster", "Narrador") : text);

export function t(english, values = {}) {
  const text = (state.prefs.language === "es" && SPANISH[english]) || english;
  return inThisGame(text).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const bare = (name) => String(name).normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** The table's own Edge, condition or tag of that name. */
function houseTerm(kind, name) {
  const found = state.table?.rules[`custom_${kind}s`]?.find((one) => bare(one.name) === bare(name));
  return found && ((state.prefs.language === "es" && found.spanish) || found.name);
}

/** A name that a user made up is shown as written. */
export const term = (kind, name) => capital(inThisGame(houseTerm(kind, name) ?? state.terms[`${kind}.${name}`] ?? String(name).replaceAll("_", " ")));

export const skillName = (sheet, name) => sheet.skill_names?.[name] ?? term("trait", name);

export const damageText = (formula) => (state.prefs.language === "es" ? formula.replace("Str", "Fue") : formula);

export const listed = (parts) => new Intl.ListFormat(state.prefs.language).format(parts);

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

export const percent = (share) =>
  new Intl.NumberFormat(state.prefs.language, { style: "percent", maximumFractionDigits: share < 0.01 ? 1 : 0 }).format(share);

export const clockTime = (time) =>
  new Date(time).toLocaleString(state.prefs.language, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

export function fromNow(time) {
  const minutes = Math.round((new Date(time) - Date.now()) / 60_000);
  const words = new Intl.RelativeTimeFormat(state.prefs.language, { numeric: "auto" });
  if (Math.abs(minutes) < 90) return minutes ? words.format(minutes, "minute") : words.format(0, "second");
  return Math.abs(minutes) < 2880 ? words.format(Math.round(minutes / 60), "hour") : words.format(Math.round(minutes / 1440), "day");
}
