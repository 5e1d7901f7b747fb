// A proxy on loopback whose connections a test can break.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** @param {string} server */
export async function gatewayTo(server) {
  /** @type {Set<import("node:net").Socket>} */
  const open = new Set();
  const faults = { down: false, repliesToLose: 0 };
  const listener = createServer((near) => {
    if (faults.down) return near.destroy();
    const far = connect(Number(new URL(server).port), "127.0.0.1");
    open.add(near);
    near.pipe(far);
    far.on("data", (data) => {
      const isLost = data.toString().startsWith("HTTP/1.1 20") && faults.repliesToLose > 0;
      if (!isLost) return near.write(data);
      faults.repliesToLose--;
      near.destroy();
    });
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      one.on("error", () => {}).on("close", () => other.destroy());
    }
  });
  await once(listener.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (listener.address());
  const cut = () => {
    for (const socket of open) socket.destroy();
  };
  return { address: `http://127.0.0.1:${port}`, faults, cut };
}
