import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { CopyButton } from "./prose.js";
import "../spanish/news.js";

/** @param {{ encounter: string, round?: number }} query With no round, the last of an encounter that is over. */
export function CopyFinishedRound({ encounter, round }) {
  const label = round ? t("Copy round {round}", { round }) : t("Copy the last round");
  return html`<${CopyButton} route="round" query=${{ encounter, round }}>${label}<//>`;
}
