// The HTTP load generator.
const autocannon = require("autocannon");

let keys = 0;

function requestsOf({ url, bodies, token, keyed, minimal }) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  if (minimal) headers.prefer = "return=minimal";
  const withKey = (request) => ({ ...request, headers: { ...headers, "idempotency-key": `key-${keys++}` } });
  const shared = { method: "POST", path: new URL(url).pathname, headers, ...(keyed && { setupRequest: withKey }) };
  return bodies.map((body) => ({ ...shared, body: JSON.stringify(body) }));
}

require("./answer.cjs")(async ({ targets, connections, seconds, requests }) => {
  const origins = [...new Set(targets.map(({ url }) => new URL(url).origin))];
  const latencies = [];
  const began = performance.now();
  let ended = began;
  const runs = origins.map((origin) => {
    const own = targets.filter(({ url }) => url.startsWith(`${origin}/`));
    const share = connections / origins.length;
    // A connection has one target, or with more targets than connections several, which it takes in turn.
    const hand = (place) => own.filter((_, index) => index % share === place % Math.min(share, own.length));
    let dealt = 0;
    const run = autocannon({
      url: origin,
      connections: share,
      ...(requests ? { amount: requests } : { duration: seconds }),
      sampleInt: 100,
      setupClient: (client) => client.setRequests(hand(dealt++).flatMap(requestsOf)),
    });
    run.on("response", (_client, _status, _bytes, milliseconds) => {
      latencies.push(milliseconds);
      ended = performance.now();
    });
    return run;
  });
  for (const { errors, non2xx, statusCodeStats } of await Promise.all(runs)) {
    if (errors || non2xx) throw new Error(`${errors} errors, and these statuses: ${JSON.stringify(statusCodeStats)}`);
  }
  latencies.sort((a, b) => a - b);
  return { rate: (1000 * latencies.length) / (ended - began), p99: latencies[Math.floor(0.99 * latencies.length)] };
});
