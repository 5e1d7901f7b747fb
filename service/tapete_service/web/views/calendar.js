// The chapter, the game's clock and the GM's counters.
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import "../spanish/rulings.js";

/** The clock starts when the table opens, so it is no time of day. @param {number} seconds */
export function elapsed(seconds) {
  const amounts = {
    day: seconds / 86_400,
    hour: (seconds / 3600) % 24,
    minute: (seconds / 60) % 60,
    second: seconds < 60 ? seconds : 0,
  };
  const parts = Object.entries(amounts).filter(([, amount]) => amount >= 1);
  /** @param {[string, number]} part */
  const worded = ([unit, amount]) =>
    Math.floor(amount).toLocaleString(state.prefs.language, { style: "unit", unit, unitDisplay: "short" });
  return (parts.length ? parts : [/** @type {[string, number]} */ (["minute", 0])]).map(worded).join(" ");
}

export function Calendar() {
  if (!state.table) return null;
  const { system, chapter, clock, counters } = state.table;
  const facts = [
    system === "savage" && t("Chapter {number}", { number: chapter }),
    t("Game time: {time}", { time: elapsed(clock) }),
    ...Object.entries(counters).map(([name, value]) => `${name}: ${value}`),
  ];
  return html`<p class="hint calendar">${facts.filter(Boolean).join(" · ")}</p>`;
}
