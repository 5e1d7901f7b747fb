// One request, with its retries.
import { TapeteError } from "./errors.js";

/** @import { Call } from "./types.js" */

const RETRIES_MS = [500, 1000, 2000, 4000, 8000];
const TIMEOUT_MS = 30_000;
const LONGEST_WAIT_SECONDS = 60;

/**
 * An id as a part of a path. Clients resolve `.` and `..` however they are encoded, so these take a mark after them.
 * @param {string | number} id
 */
export const inPath = (id) => encodeURIComponent(id).replace(/^\.\.?$/, "$&%7F");

/** `randomUUID` exists only on https, which a home server may not have. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * The params that the path names go in it, and the rest in the query.
 * @param {string} base
 * @param {string} path
 * @param {object} params
 */
function addressOf(base, path, params) {
  const unused = new Map(Object.entries(params).filter(([, value]) => value != null));
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => {
    const id = unused.get(name);
    // Without its last id, a path may be that of the whole table.
    if (!unused.delete(name) || id === "") throw new TypeError(`${path} needs the param "${name}".`);
    return inPath(id);
  });
  const address = new URL(base + filled);
  for (const [name, value] of unused) address.searchParams.set(name, value);
  return address;
}

/**
 * @param {string} method
 * @param {URL} address
 * @param {Call & { token?: string }} call
 */
async function attempt(method, address, { body, token, key, signal, timeout = TIMEOUT_MS }) {
  const isJson = body !== undefined && typeof body !== "string" && !(body instanceof Blob);
  const headers = new Headers({
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(key && { "Idempotency-Key": key }),
    ...(isJson && { "Content-Type": "application/json" }),
  });
  const sent = isJson ? JSON.stringify(body) : body;
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, timeout);
  signal?.addEventListener("abort", abort);
  let reply;
  let answer;
  try {
    reply = await fetch(address, { method, headers, body: sent, signal: stop.signal });
    const isPicture = reply.ok && reply.headers.get("Content-Type")?.startsWith("image/");
    answer = reply.status === 204 ? undefined : await (isPicture ? reply.blob() : reply.json());
  } catch (cause) {
    signal?.throwIfAborted();
    throw unreachable(reply, key, cause);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
  if (reply.ok) return answer;
  const isOurs = reply.headers.get("Content-Type")?.startsWith("application/problem+json");
  throw isOurs ? new TapeteError(answer, { headers: reply.headers, key }) : unreachable(reply, key);
}

/**
 * @param {Response | undefined} reply What a proxy said instead, or what was cut short.
 * @param {string | undefined} key
 * @param {unknown} [cause]
 */
function unreachable(reply, key, cause) {
  const problem = { status: reply?.status, detail: "The server does not answer." };
  return new TapeteError({ code: "unreachable", ...problem }, { cause, key, headers: reply?.headers });
}

/**
 * @param {TapeteError} error
 * @param {boolean} harmless Whether the request may arrive twice.
 */
function mayRepeat({ code, status, retryAfter = 0 }, harmless) {
  if (status === 429) return retryAfter <= LONGEST_WAIT_SECONDS;
  const refusedByProxy = status >= 400 && status < 500;
  return harmless && (code === "database_unavailable" || (code === "unreachable" && !refusedByProxy));
}

/**
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
function pause(ms, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
  });
}

/**
 * @param {string} method
 * @param {string} base
 * @param {string} path
 * @param {Call & { token?: string }} call
 */
export async function send(method, base, path, call) {
  const address = addressOf(base, path, call.params ?? {});
  const waits = [...(call.retries ?? RETRIES_MS)];
  for (;;) {
    call.signal?.throwIfAborted();
    try {
      return await attempt(method, address, call);
    } catch (error) {
      const wait = waits.shift();
      const harmless = method === "GET" || Boolean(call.key);
      if (wait === undefined || !(error instanceof TapeteError) || !mayRepeat(error, harmless)) throw error;
      await pause(Math.max(wait, 1000 * (error.retryAfter ?? 0)), call.signal);
    }
  }
}
