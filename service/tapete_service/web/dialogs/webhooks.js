// Where a seat is told of its table: this device, other devices, chat channels and programs.
import { once } from "../core/commands.js";
import { html, useEffect, useState } from "../core/html.js";
import { clockTime, t } from "../core/language.js";
import { canPush, ownPush, startPush } from "../core/push.js";
import { announce, openDialog, state, update } from "../core/store.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, confirmFirst, FormDialog, hint, select, text } from "../parts/form.js";
import { copy } from "../parts/prose.js";

/** @import { Schemas } from "../client/index.js" */
/** @typedef {Schemas["Webhook"]} Hook */
/** @typedef {{ url: string, format: Hook["format"], on: Hook["on"], mention?: string, secrets?: boolean, brief?: boolean }} Values */

/** @returns {Record<string, string>} */
const formatNames = () => ({
  discord: "Discord",
  slack: "Slack",
  text: t("Plain text (ntfy)"),
  events: t("A program"),
});

/** @returns {Record<string, string>} */
const occasionNames = () => ({ my_turn: t("My turns and decisions"), everything: t("All that happens") });

/** @param {Schemas["WebhookFailure"]} failure */
function why({ reason, status }) {
  /** @type {Record<string, string>} */
  const reasons = {
    status: t("It answered with error {status}.", { status }),
    timeout: t("It took too long to answer."),
    certificate: t("Its certificate is not valid."),
    address_refused: t("This server may not call that address."),
  };
  return reasons[reason] ?? t("It could not be reached.");
}

/** @param {{ secret: string }} props */
function SigningSecret({ secret }) {
  const footer = html`<${Button} kind="primary" onClick=${() => copy(secret)}>${t("Copy the secret")}<//>`;
  return html`
    <${Dialog} title=${t("Signing secret")} footer=${footer}>
      <p class="hint">${t("Your program checks each message with it. It is shown only now.")}</p>
      <textarea readonly rows="2" aria-label=${t("Signing secret")} value=${secret} />
    <//>
  `;
}

/** @param {Values} values */
const canMention = ({ format, on }) => on === "my_turn" && ["discord", "slack"].includes(format);

/** @param {Values} values */
const canBeBrief = ({ format, on }) => on === "everything" && format !== "events";

/** @param {Values} values */
const fieldsFor = (values) => [
  select("format", t("Send to"), Object.entries(formatNames())),
  select("on", t("What to send"), Object.entries(occasionNames())),
  text("url", t("Webhook address"), { required: true, wide: true, maxLength: 2000, inputMode: "url" }),
  canMention(values) && text("mention", t("User id to mention"), { wide: true, maxLength: 21 }),
  canBeBrief(values) && check("brief", t("Sum it up, with no dice"), { wide: true }),
  check("secrets", t("Include what only I can see"), { wide: true }),
  hint(values.secrets ? t("Everyone who reads it will see your secrets.") : t("It gets what a spectator sees.")),
];

/** @param {Values} values */
async function add(values) {
  const { url, format, on, secrets } = values;
  const mention = (canMention(values) && values.mention?.trim()) || null;
  /** @type {Hook["view"]} */
  const view = secrets ? "own" : "spectator";
  const asked = { url: url.trim(), format, on, mention, view, brief: canBeBrief(values) && Boolean(values.brief) };
  const added = await once(() => state.client.post("/webhooks", asked));
  if (added) openDialog(format === "events" ? SigningSecret : Webhooks, { secret: added.secret });
}

function askForOne() {
  const initial = { format: "discord", on: "my_turn" };
  openDialog(FormDialog, { title: t("Add a webhook"), initial, fields: fieldsFor, onSubmit: add });
}

/** @param {{ hook: Hook, isHere: boolean, reload: () => Promise<void> }} props */
function Row({ hook, isHere, reload }) {
  const [tried, setTried] = useState("");
  const route = `/webhooks/${hook.id}`;
  const isStopped = ["paused", "disabled"].includes(hook.status);
  const test = () =>
    once(async () => {
      const { failure } = await state.client.request("POST", `${route}/test`, { retries: [] });
      setTried(failure ? why(failure) : t("The test was delivered."));
    });
  const toggle = () => once(() => state.client.request("PATCH", route, { body: { paused: !isStopped } }).then(reload));
  const remove = () =>
    confirmFirst(t("Remove"), t("Nothing more will be sent there."), () =>
      once(() => state.client.request("DELETE", route).then(() => openDialog(Webhooks))),
    );
  /** @type {Record<string, string>} */
  const troubles = { failing: t("Failing"), paused: t("Paused"), disabled: t("Switched off") };
  const name = formatNames()[hook.format] ?? (isHere ? t("This device") : t("Another device"));
  const failure = hook.last_failure;
  return html`
    <li class="webhook">
      <div>
        <b>${name}</b> ${troubles[hook.status] && html`<span class="tag harm">${troubles[hook.status]}</span>`}
        ${hook.view === "own" && hook.format !== "push" && html` <span class="tag secret">${t("With secrets")}</span>`}
        <small>${occasionNames()[hook.on]} · ${new URL(hook.url).host}</small>
        ${failure && html`<small>${t("Last failure, {time}:", { time: clockTime(failure.at) })} ${why(failure)}</small>`}
        <small role="status">${tried}</small>
      </div>
      <span class="buttons">
        <${Button} kind="quiet" onClick=${test}>${t("Send a test")}<//>
        <${Button} kind="quiet" onClick=${toggle}>${isStopped ? t("Resume") : t("Pause")}<//>
        <${Button} kind="quiet danger" onClick=${remove}>${t("Remove")}<//>
      </span>
    </li>
  `;
}

/** @param {{ reload: () => Promise<void> }} props */
function ThisDevice({ reload }) {
  if (!canPush()) {
    return html`<p class="hint">${t("This browser cannot show notices here. On an iPhone or iPad, choose Share → Add to Home Screen, open Tapete from there, and paste your link.")}</p>`;
  }
  const start = () =>
    once(async () => {
      await startPush(state.client);
      await reload();
      announce(t("This device will tell you when it’s your turn."));
    });
  return html`<${Button} kind="primary" onClick=${start}>${t("Tell me when it’s my turn")}<//>`;
}

export function Webhooks() {
  const [found, setFound] = useState(null);
  const reload = async () => {
    const [{ webhooks }, here] = await Promise.all([state.client.get("/webhooks"), ownPush(state.client)]);
    setFound({ webhooks, here });
  };
  useEffect(() => {
    reload().catch((problem) => update({ problem }));
  }, []);
  /** @param {Hook} hook */
  const row = (hook) =>
    html`<${Row} key=${hook.id} hook=${hook} isHere=${hook.id === found.here?.id} reload=${reload} />`;
  const isOff = found && (!found.here || found.here.status === "disabled");
  return html`
    <${Dialog} title=${t("Notices and webhooks")} footer=${html`<${Button} onClick=${askForOne}>${t("Add a webhook")}<//>`}>
      <p class="hint">${t("These are your seat’s own. Nobody else can see them.")}</p>
      ${isOff && state.table.you.role !== "spectator" && html`<${ThisDevice} reload=${reload} />`}
      ${found?.webhooks.length > 0 && html`<ul class="notes">${found.webhooks.map(row)}</ul>`}
    <//>
  `;
}
