// The service worker. It shows pushes, opens their table and renews their subscription. It serves no file, so the page is never stale.

/**
 * The page is checked with a window's types, which cannot be loaded beside a worker's.
 * @typedef {{ waitUntil(work: Promise<unknown>): void }} Lasting
 * @typedef {{ title: string, body: string, lang: string, deadline: string | null, address: string }} Notice
 * @typedef {{ data: { json(): Notice }, notification: Notification, newSubscription?: PushSubscription | null }} Carried
 * @typedef {object} Scope
 * @property {ServiceWorkerRegistration} registration
 * @property {{ matchAll(which: object): Promise<{ url: string, focus(): Promise<unknown> }[]>, openWindow(url: string): Promise<unknown> }} clients
 * @property {(type: string, listener: (event: Lasting & Carried) => void) => void} addEventListener
 * @property {() => void} skipWaiting
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));

/** @param {Notice} notice */
function showNotice({ title, body, lang, deadline, address }) {
  const until = deadline && new Date(deadline).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
  const options = {
    body: until ? `${body}\n⏳ ${until}` : body,
    lang,
    icon: "web/icon-192.png",
    // A seat's newer notice takes the place of its last, and still rings.
    tag: address,
    renotify: true,
  };
  return worker.registration.showNotification(title, options);
}

/** @param {string} address */
async function openSeat(address) {
  const url = new URL(address, worker.registration.scope).href;
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.find((one) => one.url === url)?.focus() ?? worker.clients.openWindow(url);
}

async function subscribeAgain() {
  const { key } = await (await fetch("v1/push-key")).json();
  return worker.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/**
 * Gives a seat's webhook the new subscription, unless the seat has since removed it.
 * @param {Cache} seats
 * @param {Request} entry
 * @param {PushSubscriptionJSON} subscription
 */
async function moveWebhook(seats, entry, { endpoint, keys }) {
  const { table, token, webhook } = await ((await seats.match(entry)) ?? Response.error()).json();
  /** @type {(method: string, path: string, body?: object) => Promise<Response>} */
  const call = (method, path, body) =>
    fetch(`v1/tables/${table}/webhooks${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
  const found = await call("GET", `/${webhook}`);
  if ([401, 404].includes(found.status)) await seats.delete(entry);
  if (!found.ok) return;
  const { lang, status } = await found.json();
  // The old one is dead already, and would count against the seat's limit.
  await call("DELETE", `/${webhook}`);
  await seats.delete(entry);
  const added = await call("POST", "", { url: endpoint, format: "push", keys, lang });
  if (!added.ok) return;
  const { id } = await added.json();
  await seats.put(`push/${id}`, new Response(JSON.stringify({ table, token, webhook: id })));
  if (status === "paused") await call("PATCH", `/${id}`, { paused: true });
}

/** @param {PushSubscription | null | undefined} given Some browsers leave the subscribing to the worker. */
async function renew(given) {
  const subscription = (given ?? (await subscribeAgain())).toJSON();
  const seats = await caches.open("push");
  await Promise.allSettled((await seats.keys()).map((entry) => moveWebhook(seats, entry, subscription)));
}

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event.newSubscription)));

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (event) => event.waitUntil(showNotice(event.data.json())));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openSeat(event.notification.tag));
});
