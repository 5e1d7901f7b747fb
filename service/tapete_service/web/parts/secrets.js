// Marks on whatever this seat sees and the rest of the table does not.
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { isGlimpse, pieceOf } from "../core/table.js";

/** @type {Record<string, any>} */
const page = state;

/** @param {{ children?: string }} props */
export function Secret({ children = t("Secret") }) {
  return html`<span class="tag secret">${children}</span>`;
}

/** @param {{ ids: (string | null)[] }} props */
export function HiddenAmong({ ids }) {
  const pieces = ids.map(pieceOf).filter(Boolean);
  const hidden = pieces.filter((piece) => piece.hidden).length;
  return hidden > 0 && html`<${Secret}>${hidden === pieces.length ? t("Hidden") : t("Partly hidden")}<//>`;
}

/** @param {{ public_text: string | null }} entry */
export const hasSecrets = (entry) => entry.public_text !== null;

/** Whether a post written for this seat could say more than a spectator's. */
export function seesSecrets() {
  const pieces = Object.values({ ...page.table.characters, ...page.table.vehicles });
  const isSecretSheet = pieces.some((piece) => !isGlimpse(piece) && (piece.hidden || piece.secret_stats));
  return isSecretSheet || page.entries.some(hasSecrets);
}
