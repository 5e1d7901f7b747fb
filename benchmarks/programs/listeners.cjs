// The audience of a broadcast. Both servers get the same plain WebSocket clients.
const WebSocket = require("ws");

const audiences = {};

function listen(audience, { url, hello, type }) {
  const socket = new WebSocket(url.replace("http", "ws"));
  return new Promise((ready, failed) => {
    socket.on("error", failed).on("open", () => hello && socket.send(JSON.stringify(hello)));
    socket.on("message", (frame) => {
      const text = frame.toString();
      if (text.includes(type)) {
        if (--audience.waiting === 0) audience.delivered();
      } else if (text.startsWith("40") || text.includes("caught_up")) ready();
      // Engine.IO's greeting and its ping.
      else if (text.startsWith("0")) socket.send("40");
      else if (text === "2") socket.send("3");
    });
  });
}

async function gather(audience, join) {
  audience.sockets += join.sockets;
  for (let count = 0; count < join.sockets; count++) await listen(audience, join);
  return audience;
}

async function secondsToDeliver(audience, { url, body, token }) {
  audience.waiting = audience.sockets;
  const delivered = new Promise((resolve) => (audience.delivered = () => resolve(performance.now())));
  const began = performance.now();
  const reply = await fetch(url, { method: "POST", body: JSON.stringify(body), headers: { authorization: `Bearer ${token}` } });
  if (!reply.ok) throw new Error(await reply.text());
  await reply.text();
  return ((await delivered) - began) / 1000;
}

require("./answer.cjs")(async ({ audience, join, publish }) => {
  if (publish) return secondsToDeliver(audiences[audience], publish);
  audiences[audience] = await gather(audiences[audience] ?? { sockets: 0 }, join);
  return null;
});
