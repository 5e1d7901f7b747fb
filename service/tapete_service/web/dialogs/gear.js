// What a character carries, what lies within their reach, and money.
import { rule, send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t, term } from "../core/language.js";
import { openDialog, state } from "../core/store.js";
import { encounterOf, everyone, isDown, isGm, isSavage, likelyFirst, named, nameOf, pieceOf } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { FormDialog, number, select } from "../parts/form.js";
import { actionCount, gearName, moreOptions } from "./fields.js";
import { actionPointsField, overrideFields, requestOf } from "./overrides.js";
import "../spanish/gear.js";

/** @typedef {{id: string, name?: string, state?: string, quantity?: number, natural?: boolean}} Thing */
/** @typedef {{id: string, money?: number, weapons?: Thing[], items?: Thing[], dropped?: Thing[]}} Sheet */
/** @typedef {{action?: string, item?: string, owner?: string, money?: number}} Request */
/** @typedef {{request: Request, choices: string[]}} Offer */

const MOST_MONEY = 1e12;

/** @param {Sheet} sheet */
const thingsOf = (sheet) => [...(sheet.items ?? []), ...(sheet.weapons ?? []), ...(sheet.dropped ?? [])];

/** @param {number} amount */
export const moneyText = (amount) => new Intl.NumberFormat(state.prefs.language).format(amount);

/** @param {number} least @param {number} most */
const moneyField = (least, most) => number("money", t("How much"), least, most, { required: true, step: 0.01 });

/**
 * Whether it belongs in this dialog, and not among the buttons of a turn.
 * @param {Offer} offer @param {Sheet} sheet
 */
export function isGearOffer({ request: { action, item, owner } }, sheet) {
  if (owner || action === "give" || action === "spend_money") return true;
  return (
    isSavage() && (action === "drop" || action === "pick_up" || Boolean(sheet.items?.some(({ id }) => id === item)))
  );
}

/** @param {{thrown?: boolean, damage: string}} weapon @param {string | undefined} use */
export function useLabel(weapon, use) {
  if (!use) return undefined;
  if (use === "melee") return t("in melee");
  return (weapon.thrown ?? weapon.damage.includes("Str")) ? t("thrown") : t("at range");
}

/** @param {Request} request @param {Thing | undefined} thing */
const isFree = ({ action }, thing) =>
  action === "spend_money" || action === "put_away" || (action === "drop" && thing?.state === "equipped");

/**
 * It asks only what there is to choose, and with nothing to choose sends at once.
 * @param {Sheet} sheet @param {Offer} offer @param {Thing | undefined} thing
 */
function offerButton(sheet, { request, choices }, thing) {
  const verb = term("action", request.action);
  const title = `${verb}: ${thing ? gearName(thing) : term("field", "money")}`;
  const fight = encounterOf(sheet.id);
  const charged = Boolean(fight && (fight.system === "savage" || fight.uses_initiative)) && !isFree(request, thing);
  const cost = charged && (isSavage() ? t("1 action") : t("{count} AP", { count: 1 }));
  const receivers = likelyFirst(sheet, choices.filter(pieceOf), true);
  const pile = ["give", "drop", "pick_up"].includes(request.action ?? "") ? (thing?.quantity ?? 1) : 1;
  const asked = [
    receivers.length > 0 && select("target", t("To whom"), named(receivers), { wide: true }),
    pile > 1 && number("quantity", t("How many, of {count}", { count: pile }), 1, pile, { required: true }),
    !thing && moneyField(0.01, request.money ?? 0),
    charged && isSavage() && actionCount(sheet),
  ].filter(Boolean);
  /** @param {object} values */
  const onSubmit = (values) => send("POST", "/actions", { ...request, character: sheet.id, ...requestOf(values) });
  const taking = request.action === "pick_up";
  const initial = {
    target: receivers[0],
    quantity: pile > 1 ? (taking ? pile : 1) : null,
    money: taking ? request.money : null,
  };
  const fields = [...asked, moreOptions([!isSavage() && actionPointsField(), ...overrideFields()])];
  const take = () =>
    asked.length ? openDialog(FormDialog, { title, submit: verb, cost, fields, initial, onSubmit }) : onSubmit({});
  return html`<${Button} key=${request.action} kind="small" cost=${cost} onClick=${take}>${verb}<//>`;
}

/** @param {string} name @param {string | false | undefined} detail @param {unknown[]} buttons */
const row = (name, detail, buttons) => html`
  <div role="group" aria-label=${name}>
    <p class="listing"><b>${name}</b>${detail && ` · ${detail}`}</p>
    <div class="buttons">${buttons}</div>
  </div>
`;

/** @param {Thing} thing */
function whereabouts(thing) {
  const places = {
    equipped: t("in hand or worn"),
    holstered: t("holstered"),
    stowed: t("stowed"),
    dropped: t("on the ground"),
  };
  const place = Object.entries(places).find(([name]) => name === (thing.state ?? "dropped"))?.[1];
  return [thing.quantity != null && `×${thing.quantity}`, place].filter(Boolean).join(" · ");
}

/** The agenda's one `give` stands for everything that is carried. @param {Sheet} sheet @param {Offer[]} offers */
function ownRows(sheet, offers) {
  const choices = offers.find(({ request }) => request.action === "give")?.choices;
  /** @param {Request} goods */
  const giving = (goods) => (choices ? [{ request: { action: "give", ...goods }, choices }] : []);
  const things = thingsOf(sheet).filter((thing) => !thing.natural && thing.state !== "destroyed");
  const { money } = sheet;
  const paying = [{ request: { action: "spend_money", money }, choices: [] }, ...giving({ money })];
  return [
    money
      ? row(
          term("field", "money"),
          moneyText(money),
          paying.map((offer) => offerButton(sheet, offer, undefined)),
        )
      : null,
    ...things.map((thing) => {
      const own = offers.filter(
        ({ request }) => request.item === thing.id && !request.owner && request.action !== "give",
      );
      const all = [...own, ...(thing.state === "dropped" || thing.quantity === 0 ? [] : giving({ item: thing.id }))];
      return row(
        gearName(thing),
        whereabouts(thing),
        all.map((offer) => offerButton(sheet, offer, thing)),
      );
    }),
  ];
}

/** @param {Sheet} sheet @param {Offer[]} offers */
function othersRows(sheet, offers) {
  const things = offers.flatMap((offer) => {
    const owner = offer.request.owner && pieceOf(offer.request.owner);
    const thing = owner && thingsOf(owner).find(({ id }) => id === offer.request.item);
    return thing
      ? [row(`${gearName(thing)} (${nameOf(owner.id)})`, whereabouts(thing), [offerButton(sheet, offer, thing)])]
      : [];
  });
  /** @type {Sheet[]} */
  const purses = everyone()
    .map(pieceOf)
    .filter((one) => one.money && one.id !== sheet.id && isDown(one));
  const money = purses.map(({ id, money = 0 }) => {
    const offer = { request: { action: "pick_up", owner: id, money }, choices: [] };
    return row(`${term("field", "money")} (${nameOf(id)})`, moneyText(money), [offerButton(sheet, offer, undefined)]);
  });
  return [...things, ...money];
}

/** @param {{sheet: Sheet, offers: Offer[]}} props */
function Gear({ sheet, offers }) {
  const [own, others] = [ownRows(sheet, offers).filter(Boolean), othersRows(sheet, offers)];
  return html`
    <${Dialog} title=${`${t("Gear")}: ${nameOf(sheet.id)}`} footer=${isGm() && isSavage() && html`<${AwardMoneyButton} id=${sheet.id} />`}>
      ${own.length ? own : html`<p class="hint">${t("Nothing is carried.")}</p>`}
      ${others.length > 0 && html`<h3>${t("There for the taking")}</h3>${others}`}
    <//>
  `;
}

/** @param {{sheet: Sheet, offers: Offer[]}} props */
export function GearButton({ sheet, offers }) {
  const open = () => openDialog(Gear, { sheet, offers: offers.filter((offer) => isGearOffer(offer, sheet)) });
  return html`<${Button} kind="small" onClick=${open}>${t("Gear")}<//>`;
}

/** For the GM. @param {{id: string}} props */
export function AwardMoneyButton({ id }) {
  const verb = term("action", "award_money");
  /** @param {{money: number}} values */
  const onSubmit = ({ money }) => rule("award_money", { characters: [id], money });
  const above = html`<p class="hint">${t("A negative amount takes money away.")}</p>`;
  const form = {
    title: `${verb}: ${nameOf(id)}`,
    submit: t("Apply"),
    fields: [moneyField(-MOST_MONEY, MOST_MONEY)],
    above,
    onSubmit,
  };
  return html`<${Button} kind="small" onClick=${() => openDialog(FormDialog, form)}>${verb}<//>`;
}
