// Requests to the public API, through the client library, in the page's language.
import { inPath, Tapete, TapeteError } from "../client/index.js";
import { state } from "./store.js";

/** @typedef {{ table: string, token: string }} Seat */

// A whole table can be a large file.
export const PATIENT = { timeout: 600_000 };

/**
 * Its address is the page's, so the page also works behind a prefix.
 * @param {ConstructorParameters<typeof Tapete>[1]} [options]
 */
export const server = (options) =>
  new Tapete(new URL(".", document.baseURI), { lang: state.prefs.language, ...options });

/**
 * A refusal of the page's own, which is shown as the server's are.
 * @param {string} detail
 */
export const refusal = (detail) => new TapeteError({ code: "not_applicable", detail });

/**
 * @param {string} path Under the table's own.
 * @param {object} [params]
 */
export const read = (path, params) => state.client.request("GET", path, { params });

/**
 * A POST that changes nothing, such as asking for odds.
 * @param {string} path
 * @param {unknown} body
 */
export const ask = (path, body) => state.client.request("POST", path, { body, retries: [] });

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {object} [params]
 */
export const write = (method, path, body, params) => state.client.request(method, path, { body, params });

/**
 * A path with ids in it, each encoded.
 * @param {TemplateStringsArray} parts
 * @param {(string | number)[]} ids
 */
export const path = (parts, ...ids) => String.raw(parts, ...ids.map(inPath));
