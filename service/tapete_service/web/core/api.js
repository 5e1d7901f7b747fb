// Requests to the public API. Paths are relative, so the page also works behind a prefix.
import { state } from "./store.js";

const RETRY_MS = [500, 1000, 2000, 4000, 8000];

export class Problem extends Error {
  constructor({ code, detail, status }) {
    super(detail);
    Object.assign(this, { code, status });
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// randomUUID exists only on https, and a home server may not have that.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function request(method, path, { body, token, query, key } = {}) {
  const url = new URL(path, document.baseURI);
  for (const [name, value] of Object.entries({ lang: state.prefs.language, ...query })) {
    if (value != null) url.searchParams.set(name, value);
  }
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(key && { "Idempotency-Key": key }) };
  // A whole table can be a large file.
  const patience = /\/(export|restore)$/.test(path) ? 600_000 : 30_000;
  let response, text;
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    response = await fetch(url, { method, headers, body: sent, signal: AbortSignal.timeout(patience) });
    text = await response.text();
  } catch {
    throw new Problem({ code: "offline", status: 0 });
  }
  if (response.ok) return text ? JSON.parse(text) : null;
  const isOurs = response.headers.get("Content-Type")?.startsWith("application/problem+json");
  throw new Problem(isOurs ? JSON.parse(text) : { code: "offline", status: response.status });
}

const atTable = (seat, path) => `v1/tables/${encodeURIComponent(seat.table)}${path}`;

export function read(path, query, seat = state.seat) {
  return request("GET", atTable(seat, path), { token: seat.token, query });
}

/** A POST that changes nothing, such as asking for odds. */
export function ask(path, body) {
  return request("POST", atTable(state.seat, path), { token: state.seat.token, body });
}

/** Every retry has the same key, so a reply that was lost never rolls twice. */
export async function write(method, path, body, query, seat = state.seat) {
  const options = { token: seat.token, body, query, key: newKey() };
  for (const wait of RETRY_MS) {
    try {
      return await request(method, atTable(seat, path), options);
    } catch (problem) {
      if (problem.code !== "offline" && problem.status !== 503) throw problem;
      await pause(wait);
    }
  }
  return request(method, atTable(seat, path), options);
}

// A browser resolves `.` and `..` however they are encoded, so the server takes them with a mark after them.
const segment = (id) => encodeURIComponent(id).replace(/^\.\.?$/, "$&%7F");

/** A path with ids in it, each encoded. */
export const path = (parts, ...ids) => String.raw(parts, ...ids.map(segment));
