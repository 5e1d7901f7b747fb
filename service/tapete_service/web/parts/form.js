// Forms from a list of fields: {name, label, type, options: [[value, label]], wide, ...attributes of the input}.
import { TapeteError } from "../client/index.js";
import { html, useId, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog, update } from "../core/store.js";
import { Button, Dialog } from "./controls.js";

export const text = (name, label, more) => ({ type: "text", name, label, maxLength: 200, ...more });
export const longText = (name, label, more) => ({ type: "textarea", name, label, wide: true, ...more });
export const number = (name, label, min, max, more) => ({ type: "number", name, label, min, max, ...more });
export const select = (name, label, options, more) => ({ type: "select", name, label, options, ...more });
/** `usual` is what the server takes it for until it is touched. */
export const check = (name, label, more) => ({ type: "check", name, label, ...more });
/** Several of the options, in the order in which they were ticked. */
export const several = (name, label, options) => options.length > 0 && { type: "several", name, label, options };
/** A list of items, each with its own fields. `settle(items, changed, before)` may bring the others into line with one that changed. */
export const rows = (name, label, fields, add, blank, settle = (items, _changed, _before) => items) => ({ type: "rows", name, label, fields, add, blank, settle });
/** Fields whose values sit in an object of their own. */
export const group = (name, label, fields, more) => fields.some(Boolean) && { type: "group", name, label, fields, ...more };
/** A field that draws itself: `view` is a component of `{field, value, set}`. */
export const drawn = (name, view, more) => ({ type: "drawn", name, view, ...more });
export const heading = (label) => ({ type: "heading", name: label, label });
/** Fields that are seldom needed, folded away. Their values sit among the form's own. */
export const folded = (label, fields) => fields.some(Boolean) && { type: "folded", name: label, label, fields };
/** A line of explanation among the fields. */
export const hint = (words) => words && { type: "hint", name: words, label: words };

const labelled = (label, wide, control) => html`<label class="field ${wide ? "wide" : ""}"><span>${label}</span>${control}</label>`;

/** For a button that changes a form, so that its dialog knows that there is something to lose. */
export const touched = (change) => (event) => {
  event.currentTarget.dispatchEvent(new Event("input", { bubbles: true }));
  change();
};

function TextInput({ suggestions, ...input }) {
  const list = useId();
  return html`<input list=${suggestions && list} ...${input} />
    ${suggestions && html`<datalist id=${list}>${suggestions.map((one) => html`<option value=${one} />`)}</datalist>`}`;
}

// A select never shows one thing while it holds another.
const including = (options, value) => (value == null || options.some(([one]) => one === value) ? options : [...options, [value, String(value)]]);

const INPUTS = {
  drawn: (field, value, set) => html`<${field.view} field=${field} value=${value} set=${set} />`,
  group: ({ label, fields, boxed }, value, set) => html`
    <fieldset class="wide ${boxed ? "boxed" : ""}">${label && html`<legend>${label}</legend>`}
      <${Fields} fields=${fields} values=${value ?? {}} onChange=${set} />
    </fieldset>`,
  heading: ({ label }) => html`<h3 class="wide">${label}</h3>`,
  hint: ({ label }) => html`<p class="wide hint">${label}</p>`,
  text: ({ label, wide, ...input }, value, set) =>
    labelled(label, wide, html`<${TextInput} ...${input} value=${value ?? ""} onInput=${(event) => set(event.target.value)} />`),
  textarea: ({ label, wide, type, ...input }, value, set) =>
    labelled(label, wide, html`<textarea ...${input} value=${value ?? ""} onInput=${(event) => set(event.target.value)} />`),
  // Left uncontrolled, or a lone minus sign would be wiped while it is being typed.
  number: ({ label, wide, ...input }, value, set) =>
    labelled(label, wide, html`<input ...${input} defaultValue=${value ?? ""}
      onInput=${({ target }) => set(target.value === "" ? null : target.valueAsNumber)} />`),
  file: ({ label, wide, ...input }, _, set) =>
    labelled(label, true, html`<input ...${input} onChange=${(event) => set(event.target.files[0])} />`),
  select: ({ label, wide, options }, value, set) =>
    labelled(label, wide, html`
      <select onChange=${(event) => set(including(options, value)[event.target.selectedIndex][0])}>
        ${including(options, value).map(([one, words]) => html`<option selected=${one === (value ?? null)}>${words}</option>`)}
      </select>`),
  check: ({ label, wide, usual }, value, set) => html`
    <label class="check ${wide ? "wide" : ""}">
      <input type="checkbox" checked=${Boolean(value ?? usual)} onChange=${(event) => set(event.target.checked)} />${label}
    </label>`,
  several: ({ label, options }, value = [], set) => html`
    <fieldset class="wide chips"><legend>${label}</legend>
      ${options.map(([one, words]) => html`
        <label class="chip-check">
          <input type="checkbox" checked=${value.includes(one)}
            onChange=${(event) => set(event.target.checked ? [...value, one] : value.filter((other) => other !== one))} />
          ${words}
        </label>`)}
    </fieldset>`,
  rows: ({ label, fields, add, blank, settle }, value = [], set) => html`
    <fieldset class="wide rows"><legend>${label}</legend>
      ${value.map((row, index) => html`
        <div class="row" key=${`${index}/${value.length}`}>
          <${Fields} fields=${typeof fields === "function" ? fields(row) : fields} values=${row}
            onChange=${(changed) => set(settle(value.map((one) => (one === row ? changed : one)), changed, row))} />
          <button type="button" class="icon" aria-label=${t("Remove")} onClick=${touched(() => set(value.filter((one) => one !== row)))}>×</button>
        </div>`)}
      <button type="button" class="button small" onClick=${touched(() => set([...value, { ...blank }]))}>+ ${add}</button>
    </fieldset>`,
};
INPUTS.password = INPUTS.text;

function Field({ field, value, set }) {
  return INPUTS[field.type](field, value, set);
}

function Folded({ field, values, onChange }) {
  // A browser cannot point at a mistake that is out of sight.
  const unfold = (event) => {
    event.currentTarget.open = true;
  };
  return html`
    <details class="wide" onInvalidCapture=${unfold}>
      <summary>${field.label}</summary>
      <${Fields} fields=${field.fields} values=${values} onChange=${onChange} />
    </details>
  `;
}

export function Fields({ fields, values, onChange }) {
  const draw = (field) =>
    field.type === "folded"
      ? html`<${Folded} key=${field.name} field=${field} values=${values} onChange=${onChange} />`
      : html`<${Field} key=${field.name} field=${field} value=${Object.hasOwn(values, field.name) ? values[field.name] : undefined} set=${(value) => onChange({ ...values, [field.name]: value })} />`;
  return html`<div class="fields">${fields.filter(Boolean).map(draw)}</div>`;
}

/** Shows a refusal that the page itself throws while it reads a form. */
export function refusing(task) {
  try {
    return task();
  } catch (problem) {
    if (!(problem instanceof TapeteError)) throw problem;
    return update({ problem });
  }
}

/**
 * `fields` may be a function of the values so far, and so may `above`, which is drawn before them.
 * `settle(values, before)` may bring other values into line with a change. `onSubmit` may throw a refusal.
 */
export function FormDialog({ title, fields, initial = {}, submit = title, cost, kind = "primary", above, settle = (values) => values, onSubmit }) {
  const [values, setValues] = useState(initial);
  const footer = html`<${Button} type="submit" kind=${kind} cost=${cost}>${submit}<//>`;
  return html`
    <${Dialog} title=${title} footer=${footer} onSubmit=${() => refusing(() => onSubmit(values))}>
      ${typeof above === "function" ? above(values) : above}
      <${Fields} fields=${typeof fields === "function" ? fields(values) : fields} values=${values} onChange=${(changed) => setValues(settle(changed, values))} />
    <//>
  `;
}

/** Without what was left empty or unticked, so that the server's defaults apply. */
export const filled = (values) => Object.fromEntries(Object.entries(values).filter(([, one]) => one != null && one !== "" && one !== false));

/** The values of the fields that are on the form, so that one that has left it sends nothing unseen. */
export function onlyShown(fields, values) {
  const names = (some) => some.filter(Boolean).flatMap((field) => (field.type === "folded" ? names(field.fields) : field.name));
  return Object.fromEntries(names(fields).filter((name) => Object.hasOwn(values, name)).map((name) => [name, values[name]]));
}

/** Only what differs, so that saving a form does not overwrite what changed while it was open. */
export const changedFrom = (before, after) =>
  Object.fromEntries(Object.entries(after).filter(([name, one]) => JSON.stringify(one ?? null) !== JSON.stringify(before[name] ?? null)));

/** For what no undo brings back. */
export function confirmFirst(title, warning, onSubmit) {
  openDialog(FormDialog, { title, above: html`<p>${warning}</p>`, fields: [], kind: "danger", onSubmit });
}
