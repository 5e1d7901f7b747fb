// From pasted text and a file to characters: the form, and the preview that comes before anything is sent.
import { refusal, write } from "../core/api.js";
import { changeBy, once } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { closeDialog, state, update } from "../core/store.js";
import { nameOf } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { Fields, longText } from "../parts/form.js";
import { ImportedSheet, ImportWarnings } from "../parts/imported.js";

/**
 * @typedef {Record<string, any>} Values
 * @typedef {{ characters: any[], updates: string[], not_applied: Record<string, any[]>, warnings: string[] }} Preview
 * @typedef {{ source: string, body: Blob, preview: Preview }} Part
 */

const SHOWN_AT_FIRST = 20;

/** @param {Values} values */
function sourceFields({ file }) {
  // biome-ignore format: the check of the Spanish finds a phrase only right after its bracket
  const example = t("Tunnel rat\nAttributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6\nSkills: Fighting d6, Notice d8\nGear: Knife (Str+d4)");
  return [
    longText("pasted", t("Paste stat blocks"), { rows: 7, placeholder: example, required: !file }),
    { type: "file", name: "file", label: t("A file, too or instead: text, Foundry VTT or Savaged.us") },
  ];
}

/**
 * A refusal says which of the two it is about.
 * @param {Values} values
 * @param {object} params
 * @returns {Promise<Part[]>}
 */
async function previewed({ pasted, file }, params) {
  /** @type {[string, Blob][]} */
  const sources = file ? [[file.name, file]] : [];
  if (pasted?.trim() || !file) sources.unshift([t("Pasted text"), new Blob([pasted])]);
  const parts = [];
  for (const [source, body] of sources) {
    try {
      const preview = await state.client.request("POST", "/import/preview", { body, params, retries: [] });
      parts.push({ source, body, preview });
    } catch (problem) {
      if (sources.length > 1 && problem instanceof Error) problem.message = `${source}: ${problem.message}`;
      throw problem;
    }
  }
  return parts;
}

/** @param {{ part: Part, named: boolean }} props */
function PartPreview({ part: { source, preview }, named }) {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const sheet = (/** @type {any} */ one) => {
    const updates = preview.updates.includes(one.id) && nameOf(one.id);
    return html`<${ImportedSheet} sheet=${one} notApplied=${preview.not_applied[one.id]} updates=${updates} />`;
  };
  const more = preview.characters.length - shown;
  return html`
    ${named && html`<p class="hint">${source}</p>`}
    <${ImportWarnings} warnings=${preview.warnings} />
    ${preview.characters.slice(0, shown).map(sheet)}
    ${more > 0 && html`<${Button} kind="small" onClick=${() => setShown(Infinity)}>${t("Show {count} more", { count: more })}<//>`}
  `;
}

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.confirm The button under the preview.
 * @param {unknown} [props.above]
 * @param {(values: Values) => unknown[]} props.fields Those after the text and the file.
 * @param {(values: Values) => Record<string, unknown>} props.params
 * @param {(values: Values) => string | false} props.onlyOne Why these values need a single character, if they do.
 * @param {string | ((part: Part, values: Values) => Promise<unknown>)} props.to The route that takes each part.
 */
export function ImportDialog({ title, confirm, above, fields, params, onlyOne, to }) {
  const [values, setValues] = useState({});
  const [parts, setParts] = useState(/** @type {Part[]} */ ([]));
  const look = () =>
    once(async () => {
      const found = await previewed(values, params(values));
      const why = found.flatMap((part) => part.preview.characters).length > 1 && onlyOne(values);
      if (why) throw refusal(why);
      setParts(found);
    });
  const sendAll = async () => {
    // If the second is refused, it alone is left to try again.
    for (const [index, part] of parts.entries()) {
      await (typeof to === "string" ? write("POST", to, part.body, params(values)) : to(part, values));
      if (index + 1 < parts.length) setParts(parts.slice(index + 1));
    }
    return true;
  };
  const finish = async () => (await changeBy(sendAll)) && closeDialog();
  const back = () => {
    setParts([]);
    update({ problem: null });
  };
  const ready = parts.length > 0;
  const footer = html`
    <div class="buttons">
      ${ready && html`<${Button} kind="small" onClick=${back}>${t("Back")}<//>`}
      <${Button} key="submit" type="submit" kind="small primary">${ready ? confirm : t("Preview")}<//>
    </div>
  `;
  // The form is hidden and not removed, since a chosen file cannot be put back in its input.
  return html`
    <${Dialog} title=${title} footer=${footer} onSubmit=${ready ? finish : look}>
      <div hidden=${ready}>
        ${above}
        <${Fields} fields=${[...sourceFields(values), ...fields(values)]} values=${values} onChange=${setValues} />
      </div>
      <div aria-live="polite">
        ${parts.map((/** @type {Part} */ part) => html`<${PartPreview} key=${part.source} part=${part} named=${parts.length > 1} />`)}
      </div>
    <//>
  `;
}
