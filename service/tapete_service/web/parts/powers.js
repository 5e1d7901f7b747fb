// A character's powers on their sheet, and those that they are keeping up.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { castablesOf, pointsText, powerName, runningName, summaryOf } from "../core/powers.js";
import { state } from "../core/store.js";
import { namesOf, runs } from "../core/table.js";
import { elapsed } from "../views/calendar.js";
import { Button } from "./controls.js";

/** @import { Castable } from "../core/powers.js" */
/** @typedef {Record<string, any>} Values */

/** @type {(count: number) => string} */
const roundsText = (count) => (count === 1 ? t("1 round") : t("{count} rounds", { count }));

/** Its range, area and duration. @param {Castable} power */
export function figuresOf({ range, template, rounds, seconds }) {
  const reaches = { self: t("On the caster"), touch: t("By touch"), cone: term("power_modifier", "cone") };
  const figures = [
    typeof range === "number" ? t("Range {squares}", { squares: range }) : reaches[range],
    template && template !== range && term("power_modifier", template),
    rounds ? roundsText(rounds) : seconds ? elapsed(seconds) : t("Instant"),
  ];
  return figures.filter(Boolean).join(" · ");
}

/** @param {Values} running */
function timeLeft({ rounds, until }) {
  if (rounds) return rounds === 1 ? t("last round") : roundsText(rounds);
  return until == null ? t("permanent") : elapsed(Math.max(0, until - state.table.clock));
}

/** Whoever runs the caster can maintain and end them at any moment. @param {{ sheet: Values }} props */
export function RunningPowers({ sheet }) {
  if (!sheet.running_powers?.length) return null;
  /** @type {(action: string, running: Values) => () => unknown} */
  const act = (action, running) => () => send("POST", "/actions", { action, character: sheet.id, power: running.id });
  /** @param {Values} running */
  const line = (running) => {
    const [name, { targets }] = [runningName(running), running];
    const lapses = running.rounds != null || running.until != null;
    return html`
      <div key=${running.id} role="group" aria-label=${name}>
        <span><b>${targets.length ? t("{power} on {who}", { power: name, who: namesOf(targets) }) : name}</b> <small>${timeLeft(running)}</small></span>
        ${runs(sheet.id) && lapses && html`<${Button} kind="small" cost=${pointsText(Math.max(1, targets.length))} onClick=${act("maintain_power", running)}>${t("Maintain it")}<//>`}
        ${runs(sheet.id) && html`<${Button} kind="small" onClick=${act("drop_power", running)}>${t("End it now")}<//>`}
      </div>`;
  };
  return html`<div class="running-powers" role="group" aria-label=${term("field", "running_powers")}>${sheet.running_powers.map(line)}</div>`;
}

/** @param {{ sheet: Values }} props */
export function KnownPowers({ sheet }) {
  const unknown = sheet.derived.arcana?.unknown_powers ?? [];
  /** @param {Castable} power */
  const line = (power) => {
    const [name, usual] = [powerName(power), term("power", power.power)];
    const { trappings = [], notes } = sheet.powers.find((/** @type {Values} */ one) => one.name === power.name) ?? {};
    const about = [name !== usual && usual, ...trappings, pointsText(power.cost), figuresOf(power)].filter(Boolean);
    return html`<details class="power"><summary><b>${name}</b> <small>${about.join(" · ")}</small></summary><p class="hint">${summaryOf(power.power)} ${notes}</p></details>`;
  };
  return html`
    ${castablesOf(sheet).length > 0 && html`<h3>${t("Powers")}</h3>`}
    ${castablesOf(sheet).map(line)}
    ${unknown.length > 0 && html`<p class="caution">${t("Unknown powers, which cannot be cast: {names}", { names: unknown.join(", ") })}</p>`}
    <${RunningPowers} sheet=${sheet} />
  `;
}
