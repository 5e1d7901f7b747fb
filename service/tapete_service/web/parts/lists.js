// A list of names as chips, so that it is plain where each one ends.
import { useLatestAnswer } from "../core/asking.js";
import { html, useId, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { drawn, touched } from "./form.js";
import "../spanish/editing.js";

/**
 * @typedef {object} ListField
 * @property {string} label
 * @property {[string, string][]} [options] All that it may hold. Without them, names are typed.
 * @property {boolean} [repeats] An option may be picked again.
 * @property {string[]} [suggestions]
 * @property {string} [placeholder]
 * @property {(name: string) => string} [words]
 * @property {string[]} [unknown] Those that the referee does not understand.
 * @property {(names: string[]) => Promise<string[]>} [findUnknown] Finds them among typed names.
 */
/** @typedef {{ field: ListField, value?: string[], set: (names: string[]) => void }} Props */

const TYPING_MS = 400;

/**
 * A comma inside brackets, as in `Immunity (fire, cold)`, separates nothing.
 * @param {string | null | undefined} list
 */
export const split = (list) =>
  ((list ?? "").match(/(?:\([^()]*\)?|\[[^[\]]*\]?|[^,])+/g) ?? []).map((one) => one.trim()).filter(Boolean);

/** @param {{ field: ListField, names: string[], onRemove: (place: number) => void, onEdit?: (place: number) => void }} props */
function Chips({ field, names, onRemove, onEdit }) {
  /** @type {(name: string, place: number) => unknown} */
  const chip = (name, place) => {
    const words = field.options?.find(([one]) => one === name)?.[1] ?? field.words?.(name) ?? name;
    const unknown = field.unknown?.includes(name);
    const shown = html`${words}${unknown && html` <small>${t("no effect")}</small>`}`;
    return html`
      <li class="chip ${unknown ? "unknown" : ""}">
        ${onEdit ? html`<button type="button" onClick=${() => onEdit(place)}>${shown}</button>` : html`<span>${shown}</span>`}
        <button type="button" aria-label=${t("Take out {name}", { name: words })} onClick=${touched(() => onRemove(place))}>×</button>
      </li>`;
  };
  return names.length > 0 && html`<ul class="chips">${names.map(chip)}</ul>`;
}

/** What is still in the box counts as entered. @param {Props} props */
function Typed({ field, value = [], set }) {
  const [typed, setTyped] = useState("");
  const [box, suggested] = [useId(), useId()];
  const { findUnknown } = field;
  /** @type {ReturnType<typeof useLatestAnswer<string[]>>} */
  const { reply: unknown } = useLatestAnswer(
    findUnknown && value.length > 0 && value,
    async () => findUnknown?.(value),
    TYPING_MS,
  );
  const kept = value.slice(0, value.length - split(typed).length);
  /** @type {(names: string[], text: string) => void} */
  const put = (names, text) => {
    setTyped(text);
    set([...names, ...split(text)]);
  };
  /** @param {number} place */
  const without = (place) => value.filter((_, index) => index !== place);
  /** @param {KeyboardEvent} event */
  const enter = (event) => {
    if (event.key !== "Enter" || !typed) return;
    event.preventDefault();
    put(value, "");
  };
  return html`
    <div class="field wide list">
      <label for=${box}>${field.label}</label>
      <${Chips} field=${{ ...field, unknown }} names=${value} onRemove=${(/** @type {number} */ place) => put(without(place), "")}
        onEdit=${(/** @type {number} */ place) => put(without(place), value[place])} />
      <input id=${box} list=${field.suggestions && suggested} maxlength="5000" placeholder=${field.placeholder} value=${typed}
        onKeyDown=${enter} onInput=${(/** @type {{ target: HTMLInputElement }} */ { target }) => put(kept, target.value)} />
      ${field.suggestions && html`<datalist id=${suggested}>${field.suggestions.map((one) => html`<option value=${one} />`)}</datalist>`}
    </div>`;
}

/** @param {Props} props */
function Picked({ field, value = [], set }) {
  const box = useId();
  const left = (field.options ?? []).filter(([name]) => field.repeats || !value.includes(name));
  /** @param {{ target: HTMLSelectElement }} event */
  const pick = ({ target }) => {
    if (target.selectedIndex) set([...value, left[target.selectedIndex - 1][0]]);
    target.selectedIndex = 0;
  };
  return html`
    <div class="field wide list">
      <label for=${box}>${field.label}</label>
      <${Chips} field=${field} names=${value} onRemove=${(/** @type {number} */ place) => set(value.filter((_, index) => index !== place))} />
      <select id=${box} onChange=${pick}>
        <option>${(!value.length && field.placeholder) || t("Add…")}</option>
        ${left.map(([, words]) => html`<option>${words}</option>`)}
      </select>
    </div>`;
}

/** @type {(name: string, label: string, more?: Omit<ListField, "label">) => object} */
export const list = (name, label, more) => drawn(name, more?.options ? Picked : Typed, { label, ...more });
