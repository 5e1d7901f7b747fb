// On an iPhone's home screen the page has no address bar, and none of the seats that Safari holds.
import { refusal } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { update } from "../core/store.js";
import { FormDialog, text } from "../parts/form.js";
import "../spanish/webhooks.js";

/** @param {{ link: string }} values */
function follow({ link }) {
  const { table, token } = Object.fromEntries(new URLSearchParams(link.trim().split("#")[1]));
  if (table && token) location.hash = String(new URLSearchParams({ table, token }));
  else update({ problem: refusal(t("That is not a seat’s link. Get yours from Preferences → Copy my link.")) });
}

export function PasteLink() {
  const fields = [text("link", t("Invitation link"), { required: true, wide: true, maxLength: 2000 })];
  return html`<${FormDialog} title=${t("Paste my link")} submit=${t("Continue")} fields=${fields} onSubmit=${follow} />`;
}
