import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { signed, t } from "../core/language.js";
import { isGm } from "../core/table.js";
import { check, filled, FormDialog, number, select, text } from "../parts/form.js";
import { NotationPreview } from "../parts/notation.js";
import { attributeOptions, labelField, modifier, moreOptions, skillOptions } from "./fields.js";
import { rollSituations } from "./situations.js";

function form(sheet) {
  if (!sheet) return { initial: { notation: "2d6" }, fields: [text("notation", t("Dice"), { required: true, autocapitalize: "off", maxLength: 1000, wide: true })] };
  const shown = sheet.system === "savage" ? (name) => sheet.derived.attributes[name] : (name) => signed(sheet.attributes[name]);
  const attributes = attributeOptions().map(([name, label]) => [name, `${label} ${shown(name)}`]);
  if (sheet.system === "savage") {
    return {
      initial: { kind: "trait", character: sheet.id, trait: "notice" },
      fields: [
        select("trait", t("Trait"), [...attributes, ...skillOptions(sheet)], { wide: true }),
        modifier(),
        number("target_number", t("Difficulty"), -100, 1000, { placeholder: "4" }),
      ],
    };
  }
  return {
    initial: { kind: "special", character: sheet.id, attribute: "perception" },
    fields: [
      select("attribute", t("Attribute"), attributes),
      select("skill", t("Skill"), [[null, t("None")], ...sheet.skills.map((name) => [name, name])]),
      check("advantage", t("Advantage")),
      check("disadvantage", t("Disadvantage")),
      modifier(),
    ],
  };
}

function circumstances(sheet, { trait, situations }) {
  if (sheet?.system !== "savage") return [moreOptions([labelField()])];
  const social = ["intimidation", "performance", "persuasion", "taunt"].includes(trait);
  return [
    rollSituations(sheet, trait, "roll"),
    moreOptions([
      labelField(),
      social && check("wordless", t("Without a word"), { wide: true }),
      trait === "notice" && situations?.length > 0 && check("unprompted", t("Nobody else would get a roll"), { wide: true }),
    ]),
  ];
}

/** A character's trait, or with no `sheet` any dice. */
export function RollDialog({ sheet }) {
  const { initial, fields } = form(sheet);
  const audiences = [[null, t("Everyone")], isGm() ? ["gm", t("Only the GM")] : ["whisper", t("The GM and me")]];
  return html`
    <${FormDialog} title=${sheet ? t("Roll a trait") : t("Other dice")} submit=${t("Roll")} initial=${initial}
      above=${(values) => !sheet && html`<${NotationPreview} notation=${values.notation} />`}
      fields=${(values) => [...fields, select("visibility", t("Who sees it"), audiences), ...circumstances(sheet, values)]}
      onSubmit=${(values) => send("POST", "/roll", filled(values))} />
  `;
}
