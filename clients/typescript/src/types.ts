// The client's types. Whatever names a route, a field or an event follows from the generated ones.

import type { components, paths } from "../generated/api.js";
import type { TapeteError } from "./errors.js";

/** Every schema of the API by its name, as in `Schemas["Envelope"]`. */
export type Schemas = components["schemas"];
export type TableState = Schemas["TableView"];
export type Agenda = Schemas["Agenda"];
export type TableEvent = Schemas["TableEvent"];
export type LogEntry = Schemas["LogEntry"];

/** `unreachable` is the client's own: no answer came from Tapete. A later server may send codes that are not here. */
export type ErrorCode = Schemas["Problem"]["code"] | "unreachable";
export type Status = "closed" | "connecting" | "live" | "reconnecting";

export interface Options {
  /** The language of texts and refusals. */
  lang?: "en" | "es";
  /** The markup of texts. */
  markup?: "plain" | "markdown" | "bbcode";
  /** The server's `TAPETE_ADMIN_TOKEN`, if opening a table needs it. */
  adminToken?: string;
  /** The milliseconds to wait before each retry. With `[]` nothing is repeated. */
  retries?: readonly number[];
  /** The milliseconds that one attempt may take. */
  timeout?: number;
  /** Stands in for the global one. */
  WebSocket?: new (
    address: string,
  ) => unknown;
}

export interface CallOptions extends Pick<Options, "retries" | "timeout"> {
  /** The `Idempotency-Key`. By default each command at a table gets a new one, which all its retries share. */
  key?: string;
  signal?: AbortSignal;
}

export interface Seat {
  /** The table's id. */
  table: string;
  token: string;
  /** For the GM or a bot, the seat to see and act as. */
  asSeat?: string;
}

export interface FeedOptions {
  /** Also get the events after this `seq`; 0 for the whole log. By default they start now. */
  after?: number;
  /** False spares the traffic of events, for a client that needs only the state. */
  events?: boolean;
  /** Also get `entry` notices and `table.questions`, in the client's `lang` and `markup`. */
  words?: boolean;
  /** With `words`, each entry is summed up in a line. */
  brief?: boolean;
}

/** What `table.on` can listen to. Each type of event is also a notice of its own. */
export type Notices = { [Event in TableEvent as Event["type"]]: Event } & {
  /** `state`, `agenda` and `questions` are up to date again. It follows the events that led there. */
  change: TableState;
  event: TableEvent;
  /** An action in words. One that waited for a decision goes on in another entry with the same `action_id`. */
  entry: LogEntry;
  status: Status;
  /** The server lost the end of its log, as when a backup is restored. Events heard before may not have happened. */
  reset: undefined;
  /** The feed has ended for good, as when the seat is revoked. */
  error: TapeteError;
};

export type MoveOptions = Omit<
  Extract<Body<TablePaths["/actions"]["post"]>, { action: "move" }>,
  "action" | "character"
>;
export type MobOrder = Body<TablePaths["/mob-attack"]["post"]>;
export type PictureOptions = Omit<Params<TablePaths["/map.{format}"]["get"]>, "format">;

export type ServerPaths = { [P in keyof paths as P extends `/v1/tables/{table}${string}` ? never : P]: paths[P] };
export type TablePaths = { [P in keyof paths as P extends `/v1/tables/{table}${infer Rest}` ? Rest : never]: paths[P] };

type At<Thing, Key> = Key extends keyof Thing ? Thing[Key] : never;
type Given<Thing> = [NonNullable<Thing>] extends [never] ? unknown : NonNullable<Thing>;

type Body<Operation> = [NonNullable<At<Operation, "requestBody">>] extends [never]
  ? undefined
  : At<NonNullable<At<Operation, "requestBody">>, "content"> extends { "application/json": infer Json }
    ? Json
    : string | Blob;

/** The ids in the path, and the query. */
type Params<Operation> = Omit<Given<At<At<Operation, "parameters">, "path">>, "table"> &
  Given<At<At<Operation, "parameters">, "query">>;

type Reply<Operation> =
  At<At<Operation, "responses">, 200 | 201 | 202 | 204> extends infer Success
    ? Success extends { content: { "application/json": infer Json } }
      ? Json
      : Success extends { content: { "image/png": unknown } }
        ? Blob
        : undefined
    : never;

type Rest<Operation> =
  object extends Params<Operation>
    ? [params?: Params<Operation>, options?: CallOptions]
    : [params: Params<Operation>, options?: CallOptions];

type BodyAndRest<Operation> =
  undefined extends Body<Operation>
    ? object extends Params<Operation>
      ? [body?: undefined, params?: Params<Operation>, options?: CallOptions]
      : [body: undefined, ...Rest<Operation>]
    : [body: Body<Operation>, ...Rest<Operation>];

type PathsWith<Paths, Method> = {
  [P in keyof Paths]: At<Paths[P], Method> extends { responses: unknown } ? P : never;
}[keyof Paths] &
  string;

export type CallWithoutBody<Paths, Method> = <P extends PathsWith<Paths, Method>>(
  path: P,
  ...rest: Rest<At<Paths[P], Method>>
) => Promise<Reply<At<Paths[P], Method>>>;

export type CallWithBody<Paths, Method> = <P extends PathsWith<Paths, Method>>(
  path: P,
  ...rest: BodyAndRest<At<Paths[P], Method>>
) => Promise<Reply<At<Paths[P], Method>>>;

/** A request with no types, for a path that is only known as the program runs. */
export interface Call extends CallOptions {
  body?: unknown;
  params?: object;
}
