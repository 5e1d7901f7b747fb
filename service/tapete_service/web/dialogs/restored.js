// A restored table is a new one, so nobody's link opens it.
import { path, write } from "../core/api.js";
import { changeBy } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { inviteLink } from "../core/saved.js";
import { state } from "../core/store.js";
import { Button, Dialog } from "../parts/controls.js";
import { copy } from "../parts/prose.js";
import "../spanish/rulings.js";

export function Restored() {
  const [tokens, setTokens] = useState(/** @type {Record<string, string>} */ ({}));
  const { table, seat } = state;
  if (!table || !seat) return null;
  /** @type {Record<string, string>} */
  const known = { ...tokens, [table.you.id]: seat.token };
  const lacking = table.seats.filter(({ id }) => !known[id]);
  const issue = () =>
    changeBy(async () => {
      for (const { id } of lacking) {
        const { token } = await write("POST", path`/seats/${id}/token`);
        setTokens((/** @type {Record<string, string>} */ before) => ({ ...before, [id]: token }));
      }
    });
  /** @param {{ id: string, name: string }} one */
  const line = ({ id, name }) => html`
    <li>
      <b>${id === table.you.id ? t("Your own link") : name}</b>
      ${known[id] && html`<${Button} kind="small" onClick=${() => copy(inviteLink(seat.table, known[id]))}>${t("Copy the link")}<//>`}
    </li>`;
  const footer =
    lacking.length > 0 && html`<${Button} kind="primary" onClick=${issue}>${t("Make new links for everyone")}<//>`;
  return html`
    <${Dialog} title=${t("The table is restored")} footer=${footer}>
      <p>${t("It is a new table: no earlier link opens it, and notices have to be turned on again.")}</p>
      <ul class="notes">${table.seats.map(line)}</ul>
      <p class="hint">${t("Send each link in private. They are shown only now, and Invite can make others.")}</p>
    <//>`;
}
