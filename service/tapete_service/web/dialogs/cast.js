// The form for casting a power, and the buttons that open it.
import { aimPower } from "../board/cast-aiming.js";
import { squareName } from "../board/squares.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { costOf } from "../core/power-modifiers.js";
import { castablesOf, improvisedBy, pointsText, powerName, summaryOf } from "../core/powers.js";
import { mustWait } from "../core/queue.js";
import { openDialog, state } from "../core/store.js";
import { encounterOf, isDown, pieceOf } from "../core/table.js";
import { CastOdds, PointsLeft, useCastOdds } from "../parts/cast-odds.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, Fields, refusing, select } from "../parts/form.js";
import { figuresOf } from "../parts/powers.js";
import { castFields } from "./cast-fields.js";
import { castRequest, isImprovised, settled, usualValues } from "./cast-request.js";
import { cast, waits } from "./cast-sending.js";
import { castingOf, needsASquare, takesASquare } from "./cast-targets.js";
import { labelField } from "./fields.js";
import { overrideFields } from "./overrides.js";

/** @import { Schemas } from "../client/index.js" */
/** @import { Castable } from "../core/powers.js" */
/** @typedef {Record<string, any>} Values */
/** @typedef {readonly Schemas["Offer"][]} Offers */

const MOST_BUTTONS = 6;

/** @type {(offers: Offers, power: Castable) => Offers} */
export const offersOf = (offers, power) =>
  offers.filter((one) => one.route === "cast" && one.request.power === power.send);

/** The form as it opens, aimed where the agenda aims it. @type {(sheet: Values, power: Castable, offers: Offers) => Values} */
function offeredValues(sheet, power, offers) {
  const own = offersOf(offers, power);
  const { at, force } = own[0]?.request ?? {};
  return {
    ...usualValues(
      sheet,
      power,
      own.flatMap((one) => one.choices),
    ),
    at,
    force,
  };
}

/** @param {{ id: string, power?: Castable, given?: Values, offers?: Offers }} props */
export function Cast({ id, power: first, given, offers = [] }) {
  const [sheetThen] = useState(pieceOf(id));
  const sheet = pieceOf(id) ?? sheetThen;
  const [known] = useState([...castablesOf(sheet), ...improvisedBy(sheet)]);
  const [power, setPower] = useState(known.find((/** @type {Castable} */ one) => one.send === first?.send) ?? known[0]);
  const [values, setValues] = useState({ ...offeredValues(sheet, power, offers), ...given });
  const casting = castingOf(sheet, power, values);
  const request = castRequest(sheet, power, values);
  const unaimed = needsASquare(casting) && !values.at;
  const answer = useCastOdds(!unaimed && request);
  const [queues, cost, encounter] = [waits(sheet, values), costOf(power, request, pieceOf), encounterOf(id)];
  /** @param {{ place: number }} picked */
  const switchTo = ({ place }) => {
    setPower(known[place]);
    setValues({ ...offeredValues(sheet, known[place], offers), label: values.label });
  };
  /** @param {Values} changed */
  const onChange = (changed) => setValues(settled(sheet, power, changed, values));
  const onMap = () => aimPower(sheet, power, values, Cast);
  const names = known.map((/** @type {Castable} */ one, /** @type {number} */ place) => {
    const name = isImprovised(sheet, one) ? t("Improvised: {power}", { power: powerName(one) }) : powerName(one);
    return [place, `${name} (${pointsText(one.cost)})`];
  });
  const fields = [
    ...castFields(sheet, power, values, queues, queues ? [labelField()] : overrideFields()),
    !queues && encounter?.acting.length && check("end_turn", t("Then end the turn"), { wide: true }),
  ];
  const verb = unaimed ? t("Aim on the map") : queues ? t("Queue it for my turn") : t("Cast");
  const footer = html`<${Button} type="submit" kind="primary" cost=${pointsText(cost)}>${verb}<//>`;
  return html`
    <${Dialog} title=${first ? powerName(power) : t("Cast a power")} footer=${footer} onSubmit=${() => (unaimed ? onMap() : refusing(() => cast(sheet, power, values)))}>
      ${!first && html`<${Fields} fields=${[select("place", t("Power"), names, { wide: true })]} values=${{ place: known.indexOf(power) }} onChange=${switchTo} />`}
      <p class="hint">${summaryOf(power.power)} ${figuresOf(casting.power)}</p>
      ${!unaimed && html`<${CastOdds} answer=${answer} />`}
      <${PointsLeft} sheet=${sheet} cost=${cost} />
      ${queues && html`<p class="hint">${state.table.plans.some((plan) => plan.character === id && plan.steps.length) ? t("It takes the place of the turn that is queued.") : t("It rolls when your turn comes, and then ends the turn.")}</p>`}
      ${
        takesASquare(casting) &&
        !unaimed &&
        html`<div class="buttons">
          <${Button} kind="small" cost=${values.at && squareName(values.at)} onClick=${onMap}>${t("Aim on the map")}<//>
        </div>`
      }
      <${Fields} key=${power.send} fields=${fields} values=${values} onChange=${onChange} />
    <//>
  `;
}

/** An area on a map is aimed first. @type {(sheet: Values, power: Castable, offers: Offers, given?: Values) => void} */
export function beginCasting(sheet, power, offers, given) {
  const values = { ...offeredValues(sheet, power, offers), ...given };
  if (needsASquare(castingOf(sheet, power, values))) aimPower(sheet, power, values, Cast);
  else openDialog(Cast, { id: sheet.id, power, offers, given });
}

/** A button for each power that the agenda offers. Too many would bury the other actions. @type {(offers: Offers, sheet: Values) => Values[]} */
export function describeCastings(offers, sheet) {
  const offered = castablesOf(sheet).filter((power) => offersOf(offers, power).length);
  return offered.map((power) => ({
    label: t("Cast: {power}", { power: powerName(power) }),
    cost: pointsText(power.cost),
    kind: "arcane",
    prominent: offered.length <= MOST_BUTTONS,
    take: (/** @type {string} */ label, /** @type {Values} */ overrides) =>
      beginCasting(sheet, power, offers, { ...overrides, label }),
  }));
}

/** For any power of the sheet: in another's turn, or with too few points. @param {{ sheet: Values, offers: Offers }} props */
export function CastButton({ sheet, offers }) {
  if (!castablesOf(sheet).length || isDown(sheet)) return null;
  return html`<${Button} kind="small" onClick=${() => openDialog(Cast, { id: sheet.id, offers })}>${mustWait(sheet.id) ? t("Queue a power") : t("Cast a power")}<//>`;
}
