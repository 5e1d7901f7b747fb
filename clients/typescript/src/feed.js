// The socket: it keeps connected, and hands over frames in whole groups, none lost and none repeated.
import { TapeteError } from "./errors.js";

/** @import { ErrorCode, Schemas, TableEvent } from "./types.js" */
/** @typedef {Extract<Schemas[keyof Schemas], { as_of: number }> | TableEvent} Frame */

/**
 * @typedef {object} Hearer
 * @property {(frames: Frame[], asOf: number) => void} onGroup
 * @property {() => void} onDrop
 * @property {() => void} onReset
 * @property {(error: TapeteError) => void} onEnd
 */

const BAD_HELLO = 4400;
const LOG_REPLACED = 4409;
/** @type {Record<number, { code: ErrorCode, status: number }>} */
const FOR_GOOD = {
  [BAD_HELLO]: { code: "invalid_request", status: 422 },
  4401: { code: "unauthenticated", status: 401 },
  4403: { code: "gm_only", status: 403 },
};
// Several heartbeats. A phone that changes network leaves a socket that is open and dead.
const SILENCE_MS = 90_000;
const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 15_000;

export class Feed {
  #open;
  #hello;
  #hearer;
  /** @type {{ after: number | null, after_at?: string | null }} */
  #cursor;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #failures = 0;

  /**
   * @param {() => WebSocket} open
   * @param {Schemas["HelloFrame"]} hello
   * @param {Hearer} hearer
   */
  constructor(open, hello, hearer) {
    this.#open = open;
    this.#hello = hello;
    this.#hearer = hearer;
    this.#cursor = { after: hello.after ?? null };
    this.reconnect();
    globalThis.addEventListener?.("online", this.#wake);
    globalThis.document?.addEventListener("visibilitychange", this.#wake);
  }

  stop() {
    globalThis.removeEventListener?.("online", this.#wake);
    globalThis.document?.removeEventListener("visibilitychange", this.#wake);
    this.#hangUp();
  }

  reconnect() {
    this.#hangUp();
    const socket = this.#open();
    /** @type {Frame[]} */
    const group = [];
    this.#socket = socket;
    this.#after(SILENCE_MS, () => this.retry());
    socket.onopen = () => socket.send(JSON.stringify({ ...this.#hello, ...this.#cursor, synced: true }));
    // A close follows every error, but under Node an error that nobody hears ends the process.
    socket.onerror = () => {};
    socket.onclose = ({ code, reason }) => this.#closed(code, reason);
    socket.onmessage = ({ data }) => {
      this.#after(SILENCE_MS, () => this.retry());
      const frame = JSON.parse(data);
      if (frame.type === "synced") this.#handOver(group.splice(0), frame.as_of);
      else if (!["heartbeat", "caught_up"].includes(frame.type)) group.push(frame);
    };
  }

  /** Gives this socket up, and tries another after a wait that grows. */
  retry() {
    this.#hangUp();
    const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** this.#failures++);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.reconnect());
    this.#hearer.onDrop();
  }

  /** A phone kills the sockets of a page in the background, and may not say so. */
  #wake = () => {
    if (!globalThis.document?.hidden) this.reconnect();
  };

  /**
   * @param {Frame[]} frames
   * @param {number} asOf
   */
  #handOver(frames, asOf) {
    const events = frames.flatMap((frame) => {
      if (frame.type === "words") return frame.entries.flatMap((entry) => entry.events);
      return "seq" in frame ? [frame] : [];
    });
    // By an event's time, the server can tell whether its log is still the one that was heard.
    // Words come after events but skip bookkeeping, so theirs may end earlier.
    const last = events.sort((one, other) => one.seq - other.seq).at(-1);
    if (last) this.#cursor = { after: last.seq, after_at: last.at };
    else if (!this.#cursor.after_at) this.#cursor = { after: asOf };
    this.#failures = 0;
    this.#hearer.onGroup(frames, asOf);
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #closed(code, reason) {
    if (code === LOG_REPLACED || (code === BAD_HELLO && this.#cursor.after)) {
      this.#cursor = { after: null };
      this.retry();
      this.#hearer.onReset();
    } else if (code in FOR_GOOD) {
      this.#hearer.onEnd(new TapeteError({ ...FOR_GOOD[code], detail: reason }));
    } else {
      this.retry();
    }
  }

  /**
   * @param {number} ms
   * @param {() => void} task
   */
  #after(ms, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
