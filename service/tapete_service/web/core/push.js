// This browser's Web Push subscription. All its seats share one, and each seat adds it as a webhook of its own.
import { refusal, server } from "./api.js";
import { t } from "./language.js";
import { state } from "./store.js";
import "../spanish/webhooks.js";

/** @import { Table } from "../client/index.js" */

/** False over plain http, and on an iPhone until the page is on its home screen. */
export const canPush = () => "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

export const isPushBlocked = () => canPush() && Notification.permission === "denied";

const registered = async () =>
  canPush() && Notification.permission === "granted" ? navigator.serviceWorker.getRegistration() : undefined;

/** The page's policy takes no plain string as a script's address. */
function workerAddress() {
  const rules = { createScriptURL: () => "worker.js" };
  return Reflect.get(window, "trustedTypes")?.createPolicy("worker", rules).createScriptURL("") ?? "worker.js";
}

/**
 * The seat's webhook for this browser.
 * @param {Table} client
 */
export async function ownPush(client) {
  const subscription = await (await registered())?.pushManager.getSubscription();
  if (!subscription) return undefined;
  const { webhooks } = await client.get("/webhooks");
  return webhooks.find((one) => one.url === subscription.endpoint);
}

/** @param {Table} client */
async function subscribe(client) {
  const { key } = await server().get("/v1/push-key");
  await navigator.serviceWorker.register(workerAddress());
  const { pushManager } = await navigator.serviceWorker.ready;
  const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
  const earlier = await pushManager.getSubscription();
  const isForThisKey = String(new Uint8Array(earlier?.options.applicationServerKey ?? [])) === String(bytes);
  // A browser may hold on to one that its push service has dropped.
  if (!isForThisKey || (await ownPush(client))?.status === "disabled") await earlier?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
}

/**
 * The first time it has to be called straight from a tap, or Safari does not ask.
 * @param {Table} client
 */
export async function startPush(client) {
  if (Notification.permission !== "granted" && (await Notification.requestPermission()) !== "granted") {
    throw refusal(t("Allow notifications for this site in your browser’s settings."));
  }
  const subscription = await subscribe(client).catch((error) => {
    throw error instanceof DOMException ? refusal(t("This browser could not turn notifications on.")) : error;
  });
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  const lang = state.prefs.language;
  const keys = { p256dh, auth };
  const hook = await client.post("/webhooks", { url: subscription.endpoint, format: "push", keys, lang });
  // The worker needs this when the browser replaces the subscription, and cannot read the page's storage.
  const { table, token } = client.seat;
  const kept = new Response(JSON.stringify({ table, token, webhook: hook.id }));
  await (await caches.open("push")).put(`push/${hook.id}`, kept);
  return hook;
}

/** @param {string} address The seat's. */
export async function withdrawNotices(address) {
  for (const notice of (await (await registered())?.getNotifications({ tag: address })) ?? []) notice.close();
}
