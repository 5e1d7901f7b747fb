// The service worker. It shows pushes and opens their table; it caches nothing, so the page is never stale.

/**
 * The page is checked with a window's types, which cannot be loaded beside a worker's.
 * @typedef {{ waitUntil(work: Promise<unknown>): void }} Lasting
 * @typedef {{ title: string, body: string, lang: string, deadline: string | null, address: string }} Notice
 * @typedef {{ data: { json(): Notice }, notification: Notification }} Carried By a push, and by a click.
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

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (event) => event.waitUntil(showNotice(event.data.json())));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openSeat(event.notification.tag));
});
