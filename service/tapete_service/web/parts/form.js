// Forms from a list of fields: {name, label, type, options: [[value, label]], wide, ...attributes of the input}.
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { openDialog } from "../core/store.js";
import { Button, Dialog } from "./controls.js";

export const text = (name, label, more) => ({ type: "text", name, label, maxLength: 200, ...more });
export const longText = (name, label, more) => ({ type: "textarea", name, label, wide: true, ...more });
export const number = (name, label, min, max, more) => ({ type: "number", name, label, min, max, ...more });
export const select = (name, label, options, more) => ({ type: "select", name, label, options, ...more });
export const check = (name, label, more) => ({ type: "check", name, label, ...more });
/** Several of the options, in the order in which they were ticked. */
export const several = (name, label, options) => options.length > 0 && { type: "several", name, label, options };
/** A list of items, each with its own fields. `settle(items, changed)` may bring the others into line with one that changed. */
export const rows = (name, label, fields, add, blank, settle = (items) => items) => ({ type: "rows", name, label, fields, add, blank, settle });
export const heading = (label) => ({ type: "heading", name: label, label });
/** Fields that are seldom needed, folded away. Their values sit among the form's own. */
export const folded = (label, fields) => fields.some(Boolean) && { type: "folded", name: label, label, fields };
/** A line of explanation among the fields. */
export const hint = (words) => words && { type: "hint", name: words, label: words };

const labelled = (label, wide, control) => html`<label class="field ${wide ? "wide" : ""}"><span>${label}</span>${control}</label>`;

const INPUTS = {
  heading: ({ label }) => html`<h3 class="wide">${label}</h3>`,
  hint: ({ label }) => html`<p class="wide hint">${label}</p>`,
  text: ({ label, wide, ...input }, value, set) =>
    labelled(label, wide, html`<input ...${input} value=${value ?? ""} onInput=${(event) => set(event.target.value)} />`),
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
      <select onChange=${(event) => set(options[event.target.selectedIndex][0])}>
        ${options.map(([one, words]) => html`<option selected=${one === (value ?? null)}>${words}</option>`)}
      </select>`),
  check: ({ label, wide }, value, set) => html`
    <label class="check ${wide ? "wide" : ""}">
      <input type="checkbox" checked=${Boolean(value)} onChange=${(event) => set(event.target.checked)} />${label}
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
            onChange=${(changed) => set(settle(value.map((one) => (one === row ? changed : one)), changed))} />
          <button type="button" class="icon" aria-label=${t("Remove")} onClick=${() => set(value.filter((one) => one !== row))}>×</button>
        </div>`)}
      <button type="button" class="button small" onClick=${() => set([...value, { ...blank }])}>+ ${add}</button>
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
      : html`<${Field} key=${field.name} field=${field} value=${values[field.name]} set=${(value) => onChange({ ...values, [field.name]: value })} />`;
  return html`<div class="fields">${fields.filter(Boolean).map(draw)}</div>`;
}

/** `fields` may be a function of the values so far, and so may `above`, which is drawn before them. */
export function FormDialog({ title, fields, initial = {}, submit = title, cost, kind = "primary", above, onSubmit }) {
  const [values, setValues] = useState(initial);
  const footer = html`<${Button} type="submit" kind=${kind} cost=${cost}>${submit}<//>`;
  return html`
    <${Dialog} title=${title} footer=${footer} onSubmit=${() => onSubmit(values)}>
      ${typeof above === "function" ? above(values) : above}
      <${Fields} fields=${typeof fields === "function" ? fields(values) : fields} values=${values} onChange=${setValues} />
    <//>
  `;
}

/** Without what was left empty or unticked, so that the server's defaults apply. */
export const filled = (values) => Object.fromEntries(Object.entries(values).filter(([, one]) => one != null && one !== "" && one !== false));

/** Only what differs, so that saving a form does not overwrite what changed while it was open. */
export const changedFrom = (before, after) =>
  Object.fromEntries(Object.entries(after).filter(([name, one]) => JSON.stringify(one ?? null) !== JSON.stringify(before[name] ?? null)));

/** For what no undo brings back. */
export function confirmFirst(title, warning, onSubmit) {
  openDialog(FormDialog, { title, above: html`<p>${warning}</p>`, fields: [], kind: "danger", onSubmit });
}
