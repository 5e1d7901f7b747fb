// Any dice, as people type them.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { FormDialog, onlyShown, text } from "../parts/form.js";
import { NotationPreview } from "../parts/notation.js";
import { audienceFields } from "./character-roll.js";
import { labelField, moreOptions } from "./fields.js";
import { enteredDice, requestOf } from "./overrides.js";

const fields = (values) => [
  text("notation", t("Dice"), { required: true, autocapitalize: "off", maxLength: 1000, wide: true }),
  ...audienceFields(values),
  moreOptions([labelField(), enteredDice("notation")]),
];

export function RollDialog() {
  return html`
    <${FormDialog} title=${t("Other dice")} submit=${t("Roll")} initial=${{ notation: "2d6" }} fields=${fields}
      above=${(values) => html`<${NotationPreview} notation=${values.notation} />`}
      onSubmit=${(values) => send("POST", "/roll", requestOf(onlyShown(fields(values), values)))} />
  `;
}
