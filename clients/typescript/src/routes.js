import { send } from "./requests.js";

/** @import { Call, CallOptions, CallWithBody, CallWithoutBody } from "./types.js" */

/**
 * A method for each HTTP verb. The path is written as the API reference has it, and picks the types of the rest.
 * @template Paths
 */
export class Routes {
  #base;
  #usual;

  /**
   * @param {string} base
   * @param {Call & { token?: string }} usual What every request has, unless it says otherwise.
   */
  constructor(base, usual) {
    this.#base = base;
    this.#usual = usual;
  }

  /** @type {CallWithoutBody<Paths, "get">} */
  get = this.#withoutBody("GET");
  /** @type {CallWithoutBody<Paths, "delete">} */
  delete = this.#withoutBody("DELETE");
  /** @type {CallWithBody<Paths, "post">} */
  post = this.#withBody("POST");
  /** @type {CallWithBody<Paths, "put">} */
  put = this.#withBody("PUT");
  /** @type {CallWithBody<Paths, "patch">} */
  patch = this.#withBody("PATCH");

  /**
   * Any request, with no types: for a path that is only known as the program runs.
   * @param {string} method
   * @param {string} path
   * @param {Call} [call]
   */
  request(method, path, call = {}) {
    const params = { ...this.#usual.params, ...call.params };
    return send(method, this.#base, path, { ...this.#usual, ...call, params });
  }

  /** @param {string} method */
  #withoutBody(method) {
    return (/** @type {string} */ path, /** @type {unknown[]} */ ...rest) =>
      this.#withBody(method)(path, undefined, ...rest);
  }

  /** @param {string} method */
  #withBody(method) {
    return (/** @type {string} */ path, /** @type {unknown[]} */ ...rest) => {
      const [body, params, options] = /** @type {[unknown, object?, CallOptions?]} */ (rest);
      return this.request(method, path, { ...options, body, params });
    };
  }
}
