import { Feed } from "./feed.js";
import { inPath, newKey } from "./requests.js";
import { Routes } from "./routes.js";
import { applyPatch } from "./vendor/fast-json-patch.js";

/** @import { Frame } from "./feed.js" */
/** @import { Agenda, Call, FeedOptions, MobOrder, MoveOptions, Notices, Options, PictureOptions, Schemas, Seat, Status, TablePaths, TableState } from "./types.js" */
/** @typedef {{ x: number, y: number }} Square */

// How long a command waits for the feed to bring its result, before the socket is taken for dead.
const FEED_PATIENCE_MS = 5000;

/**
 * One table, as one seat. Its paths are those under `/v1/tables/{table}`.
 * @extends {Routes<TablePaths>}
 */
export class Table extends Routes {
  /**
   * What this seat may see, once connected. Each change brings a new object, and leaves the old one as it was.
   * @type {TableState | undefined}
   */
  state;
  /**
   * What awaits this seat, and the requests that it could make now.
   * @type {Agenda | undefined}
   */
  agenda;
  /**
   * The open decisions in words, if connected with `words`.
   * @type {Schemas["DecisionsInWords"] | undefined}
   */
  questions;
  /** @type {Status} */
  status = "closed";

  #feedAddress;
  #options;
  /** @type {Feed | undefined} */
  #feed;
  /** @type {Map<string, Set<(value: never) => void>>} */
  #listeners = new Map();

  /**
   * @param {string} server
   * @param {Seat} seat
   * @param {Options} options
   */
  constructor(server, seat, options) {
    const base = `${server}/v1/tables/${inPath(seat.table)}`;
    const { lang, markup, retries, timeout } = options;
    super(base, { token: seat.token, params: { lang, markup, as_seat: seat.asSeat }, retries, timeout });
    /** What `tapete.table` needs to come back to it. */
    this.seat = seat;
    this.#feedAddress = `${base.replace(/^http/, "ws")}/feed`;
    this.#options = options;
  }

  /**
   * Keeps `state` and `agenda` live until `close`, reconnecting as needed. It resolves with the first state, however
   * long the server is away, and rejects if the seat is refused or the table is closed first.
   * @param {FeedOptions} [options]
   * @returns {Promise<TableState>}
   */
  connect({ after, events = true, words = false, brief = false } = {}) {
    this.close();
    const { lang = "en", markup = "plain", WebSocket: Socket = WebSocket } = this.#options;
    const { token, asSeat } = this.seat;
    const asked = {
      after,
      events,
      state: true,
      agenda: true,
      ...(words && { words: { lang, markup, ...(brief && { brief }) } }),
    };
    const open = () => /** @type {WebSocket} */ (new Socket(this.#feedAddress));
    return new Promise((resolve, reject) => {
      this.#feed = new Feed(
        open,
        { token, as_seat: asSeat, ...asked },
        {
          onGroup: (frames, asOf) => this.#take(frames, asOf),
          onDrop: () => this.#become("reconnecting"),
          onReset: () => this.#tell("reset", undefined),
          onEnd: (error) => {
            reject(error);
            this.close();
            this.#tell("error", error);
          },
        },
      );
      const stop = this.on("status", (status) => {
        if (status === "live" && this.state) resolve(this.state);
        if (status === "closed") reject(new DOMException("The table was closed.", "AbortError"));
        if (status === "live" || status === "closed") stop();
      });
      this.#become("connecting");
    });
  }

  /** Ends the feed. Requests still work. */
  close() {
    this.#feed?.stop();
    this.#feed = undefined;
    this.#become("closed");
  }

  /**
   * Listens to a notice, or to one type of event. It returns the function that stops listening.
   * @template {keyof Notices} Name
   * @param {Name} name
   * @param {(value: Notices[Name]) => void} listener
   * @returns {() => void}
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * Sends one of the agenda's offers.
   * @param {Schemas["Offer"]} offer
   * @param {string} [choice] One of its `choices`; by default, the first.
   * @param {object} [more] Other fields of its request.
   * @returns {Promise<Schemas["Envelope"]>}
   */
  take({ route, request, choose }, choice, more) {
    const body = { ...request };
    if (choose && choice !== undefined) {
      const kind = Object.hasOwn(this.state?.vehicles ?? {}, choice) ? "vehicle" : "character";
      const item = choose === "targets" ? { [kind]: choice } : choice;
      body[choose] = Array.isArray(request[choose]) ? [item] : item;
    }
    return this.request("POST", `/${route}`, { body: { ...body, ...more } });
  }

  /**
   * Walks a character across the map.
   * @param {string} character
   * @param {Square | Square[]} where The end, or every square on the way. Only its `x` and `y` are sent.
   * @param {MoveOptions} [more]
   */
  move(character, where, more) {
    const bare = (/** @type {Square} */ { x, y }) => ({ x, y });
    const way = Array.isArray(where) ? { path: where.map(bare) } : { to: bare(where) };
    return this.post("/actions", { ...more, action: "move", character, ...way });
  }

  /**
   * The turn of all who share a card, with its `text` in brief.
   * @param {MobOrder} [order]
   */
  mobAttack(order = {}) {
    return this.post("/mob-attack", order, { brief: true });
  }

  /**
   * The map as this seat sees it. An `<img>` can send no token, so give it this through `URL.createObjectURL`.
   * @param {"svg" | "png"} [format]
   * @param {PictureOptions} [options]
   */
  picture(format = "svg", options) {
    return this.get("/map.{format}", { ...options, format });
  }

  /**
   * Any request, with no types. A command gets a key, and on a live table it resolves once `state` shows its result.
   * @param {string} method
   * @param {string} path
   * @param {Call} [call]
   */
  async request(method, path, call = {}) {
    if (method === "GET") return super.request(method, path, call);
    const reply = await super.request(method, path, { ...call, key: call.key ?? newKey() });
    if (reply?.seq) await this.#reach(reply.seq);
    return reply;
  }

  /**
   * @param {number} seq
   * @returns {Promise<void> | undefined}
   */
  #reach(seq) {
    const isOver = () => this.status !== "live" || (this.state?.seq ?? 0) >= seq;
    if (isOver()) return undefined;
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#feed?.retry(), FEED_PATIENCE_MS);
      const check = () => {
        if (!isOver()) return;
        clearTimeout(timer);
        for (const stop of stops) stop();
        resolve();
      };
      const stops = [this.on("change", check), this.on("status", check)];
    });
  }

  /**
   * @param {Frame[]} frames
   * @param {number} seq
   */
  #take(frames, seq) {
    let { state, agenda, questions } = this;
    let isSound = true;
    for (const frame of frames) {
      if (frame.type === "state") state = frame.table;
      if (frame.type === "agenda") [agenda, questions] = [frame.agenda, frame.words ?? undefined];
      try {
        if (frame.type === "patch") state = applyPatch(state, frame.ops, false, false).newDocument;
      } catch {
        // It refuses a path through `__proto__`, which is a valid id. A new socket starts with the whole state.
        isSound = false;
      }
    }
    if (isSound) Object.assign(this, { state: { ...state, seq }, agenda: { ...agenda, seq }, questions });
    else this.#feed?.reconnect();
    this.#become("live");
    for (const frame of frames) {
      if (frame.type === "words") for (const entry of frame.entries) this.#tell("entry", entry);
      if (!("seq" in frame)) continue;
      this.#tell("event", frame);
      this.#tell(frame.type, frame);
    }
    if (isSound) this.#tell("change", this.state);
  }

  /** @param {Status} status */
  #become(status) {
    if (status === this.status) return;
    this.status = status;
    this.#tell("status", status);
  }

  /**
   * A listener that throws is reported as any uncaught error is, and the others still hear.
   * @param {keyof Notices} name
   * @param {unknown} value
   */
  #tell(name, value) {
    for (const listener of [...(this.#listeners.get(name) ?? [])]) {
      try {
        listener(/** @type {never} */ (value));
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
