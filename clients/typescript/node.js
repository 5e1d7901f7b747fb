// The package as Node loads it. Node 20 has no WebSocket of its own.
import { WebSocket } from "ws";
import { Tapete as Anywhere } from "./src/index.js";

export * from "./src/index.js";

export class Tapete extends Anywhere {
  /** @param {ConstructorParameters<typeof Anywhere>} given */
  constructor(...[address, options]) {
    super(address, { WebSocket, ...options });
  }
}
