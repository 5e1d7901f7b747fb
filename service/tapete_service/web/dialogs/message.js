// Words for the log and the round's post.
import { send } from "../core/commands.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { state } from "../core/store.js";
import { everyone, isGm, named, runs } from "../core/table.js";
import { check, FormDialog, hint, longText, select, several } from "../parts/form.js";
import "../spanish/story.js";

/** @typedef {{ text: string, character: string | null, whisper?: boolean, to?: string[] }} Message */

export const mayPost = () => ["gm", "player"].includes(state.table.you.role);

/** @param {Message} message */
const post = ({ text, character, whisper, to }) =>
  send("POST", "/messages", { text, character, ...(whisper && { visibility: "whisper", to }) });

export function PostMessage() {
  const { you, seats } = state.table;
  const voices = everyone().filter(runs);
  const myself = [null, t("Myself ({name})", { name: you.name })];
  const listeners = seats
    .filter((seat) => seat.id !== you.id && seat.role !== "gm")
    .map((seat) => [seat.id, seat.name]);
  /** @param {Message} message */
  const fields = ({ whisper }) => [
    longText("text", t("Message"), { required: true, autofocus: true, rows: 4, maxLength: 10_000 }),
    voices.length > 0 && select("character", t("Speaking as"), [myself, ...named(voices)]),
    check("whisper", t("Whisper")),
    whisper && several("to", t("Whisper to"), listeners),
    whisper && hint(t("A whisper always reaches the GM, and the player of the character who speaks.")),
  ];
  const initial = { character: !isGm() && voices.length === 1 ? voices[0] : null };
  return html`
    <${FormDialog} title=${t("Write a message")} submit=${t("Post")} fields=${fields} initial=${initial} onSubmit=${post} />
  `;
}
