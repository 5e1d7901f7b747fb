export { TapeteError } from "./errors.js";
export { inPath } from "./requests.js";
export { Table } from "./table.js";
export { Tapete } from "./tapete.js";

/** @typedef {import("./types.js").Schemas} Schemas */
/** @typedef {import("./types.js").TableState} TableState */
/** @typedef {import("./types.js").Agenda} Agenda */
/** @typedef {import("./types.js").TableEvent} TableEvent */
/** @typedef {import("./types.js").LogEntry} LogEntry */
/** @typedef {import("./types.js").ErrorCode} ErrorCode */
/** @typedef {import("./types.js").Status} Status */
