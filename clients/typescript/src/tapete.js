import { Routes } from "./routes.js";
import { Table } from "./table.js";

/** @import { Options, Schemas, Seat, ServerPaths } from "./types.js" */

/**
 * A server: its stateless routes, and the way to its tables.
 * @extends {Routes<ServerPaths>}
 */
export class Tapete extends Routes {
  #address;
  #options;

  /**
   * @param {string | URL} address Where the server is, with any sub-path that a proxy puts it under.
   * @param {Options} [options]
   */
  constructor(address, options = {}) {
    const { origin, pathname } = new URL(address);
    const base = origin + pathname.replace(/\/$/, "");
    const { lang, markup, adminToken, retries, timeout } = options;
    super(base, { token: adminToken, params: { lang, markup }, retries, timeout });
    this.#address = base;
    this.#options = options;
  }

  /**
   * A table, as one of its seats. Nothing is sent until it is used.
   * @param {Seat} seat
   */
  table(seat) {
    return new Table(this.#address, seat, this.#options);
  }

  /**
   * Opens a table, and gives it as its GM. Keep its `seat`: the server cannot show the token again.
   * Every Edge is applied, unless its `rules` say otherwise.
   * @param {Schemas["OpenTable"]} table
   */
  async openTable(table) {
    const { id, token } = await this.post("/v1/tables", { ...table, rules: { all_edges: true, ...table.rules } });
    return this.table({ table: id, token });
  }
}
