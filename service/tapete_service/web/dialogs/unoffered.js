// What a character can do that the agenda does not offer, since only the player can say enough to try it.
import { read } from "../core/api.js";
import { once, send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { encounterOf, everyone, groupIn, isGm, isPlayers, isSavage, named, pieceOf, vehicleOf } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, FormDialog, group, hint, longText, number, select } from "../parts/form.js";
import { Advance } from "./advance.js";
import { LearnPower } from "./learn-power.js";
import { describeOffers } from "./offers.js";
import { requestOf } from "./overrides.js";
import { reference } from "./scopes.js";
import { company } from "./target-fields.js";
import "../spanish/options.js";

/** @typedef {Record<string, any>} Values */
/** @typedef {{ label: string, take: () => unknown, prominent?: boolean, kind?: string }} Entry */

/** @type {(sheet: Values, action: string, fields?: Values) => unknown} */
const act = (sheet, action, fields) => send("POST", "/actions", { action, character: sheet.id, ...fields });

/** @type {(label: string, props: Values) => Entry} */
const form = (label, props) => ({ label, take: () => openDialog(FormDialog, { title: label, ...props }) });

/** @type {(sheet: Values) => (Entry | false)[]} */
function boarding(sheet) {
  const aboard = vehicleOf(sheet.id);
  const vehicles = Object.keys(state.table?.vehicles ?? {}).filter((id) => id !== aboard);
  return [
    Boolean(aboard) && { label: t("Get out of the vehicle"), take: () => act(sheet, "board") },
    vehicles.length > 0 &&
      form(t("Get into a vehicle"), {
        fields: [select("vehicle", t("Vehicle"), named(vehicles)), check("drive", t("As its driver"))],
        initial: { vehicle: vehicles[0] },
        onSubmit: (/** @type {Values} */ values) => act(sheet, "board", values),
      }),
  ];
}

/** @type {(sheet: Values) => Entry | false} */
function nominating(sheet) {
  const others = everyone().filter((id) => id !== sheet.id && isPlayers(id));
  return (
    !isGm() &&
    others.length > 0 &&
    form(t("Nominate for a Benny"), {
      fields: [select("nominee", t("Who"), named(others), { wide: true }), longText("text", t("What they did"))],
      initial: { nominee: others[0] },
      onSubmit: (/** @type {Values} */ values) => act(sheet, "nominate", requestOf(values)),
    })
  );
}

/** @type {(sheet: Values) => Entry | false} */
function leading(sheet) {
  const own = (state.table?.rules.custom_edges ?? []).filter((edge) =>
    edge.effects.some((effect) => effect.for_followers),
  );
  const leadership = [...Object.values(reference().military_ranks).flat(), ...own.map((edge) => edge.name)];
  if (!leadership.some((edge) => sheet.derived.applied_edges.includes(edge))) return false;
  const allies = company(sheet).filter(([id]) => pieceOf(id).leaders);
  const followers = Object.fromEntries(allies.map(([id]) => [id, pieceOf(id).leaders[sheet.id] ?? null]));
  const distances = allies.map(([id, name]) => number(id, name, 0, 1e6, { step: "any" }));
  return form(t("Say where the followers are"), {
    fields: [
      hint(t("Squares away. Leave empty whoever is out of sight, or no follower.")),
      group("followers", null, distances),
    ],
    initial: { followers },
    onSubmit: (/** @type {Values} */ values) => act(sheet, "lead", values),
  });
}

/** @param {{ offers: ReturnType<typeof describeOffers> }} props */
function Forced({ offers }) {
  return html`
    <${Dialog} title=${t("Overrule the rules")}>
      <p class="hint">${t("These are carried out even if the rules refuse them now.")}</p>
      <div class="big-buttons">
        ${offers.map((/** @type {Entry} */ { label, take }) => html`<${Button} onClick=${() => take()}>${label}<//>`)}
      </div>
    <//>`;
}

/** @type {(sheet: Values) => Entry} */
const forcing = (sheet) => ({
  label: t("Overrule the rules"),
  take: () =>
    once(async () => {
      const { characters } = await read("/agenda", { character: sheet.id, force: true });
      openDialog(Forced, { offers: describeOffers(characters[0].offers, sheet) });
    }),
});

/** @type {(sheet: Values) => Entry[]} */
export function unoffered(sheet) {
  const advance = {
    label: t("Spend an advance"),
    take: () => openDialog(Advance, { sheet }),
    prominent: !encounterOf(sheet.id),
    kind: "gold",
  };
  const learn = { ...advance, label: term("action", "learn_power"), take: () => openDialog(LearnPower, { sheet }) };
  const savage = isSavage()
    ? [
        sheet.unspent_advances > 0 && advance,
        sheet.derived.arcana?.powers_to_learn > 0 && learn,
        ...(groupIn(sheet.id) ? [] : boarding(sheet)),
        leading(sheet),
        nominating(sheet),
      ]
    : [];
  return [...savage, isGm() && forcing(sheet)].filter((entry) => entry !== false);
}
