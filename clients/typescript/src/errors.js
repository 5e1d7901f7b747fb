/** @import { ErrorCode, Schemas } from "./types.js" */

/** A refusal, or a request that got no answer. Its `message` is the server's `detail`, fit to show to a user. */
export class TapeteError extends Error {
  /**
   * @param {{ code: ErrorCode, detail: string, status?: number, errors?: Schemas["Problem"]["errors"] }} problem
   * @param {{ cause?: unknown, headers?: Headers, key?: string }} [circumstances]
   */
  constructor({ code, detail, status = 0, errors = [] }, { cause, headers, key } = {}) {
    super(detail, cause ? { cause } : {});
    this.name = "TapeteError";
    /** The cause, for programs. */
    this.code = code;
    /** The HTTP status, or 0 if there was none. */
    this.status = status;
    /** For a malformed request, what is wrong with each field. */
    this.errors = errors;
    /** Finds the request in the server's log. */
    this.requestId = headers?.get("X-Request-Id") ?? undefined;
    /** The seconds that the server asks to be left alone. */
    this.retryAfter = Number(headers?.get("Retry-After")) || undefined;
    /** The command's `Idempotency-Key`. Sent again with it, the command cannot happen twice. */
    this.key = key;
  }
}
