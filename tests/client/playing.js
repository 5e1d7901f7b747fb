// Run by test_package.py, on the installed package and the server at $TAPETE.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Tapete, TapeteError } from "../../clients/typescript/node.js";
import { gatewayTo } from "./gateway.js";

/** @import { TestContext } from "node:test" */
/** @import { Table } from "../../clients/typescript/src/index.js" */

const SERVER = process.env.TAPETE ?? "";
const tapete = new Tapete(SERVER);
const ROLL = { notation: "d6" };

/**
 * @param {Table} table
 * @param {"change" | "error" | "status"} name
 */
const next = (table, name) => new Promise((resolve) => table.on(name, resolve));

/** @param {Table} table */
const rollsAt = async (table) => (await table.get("/events")).events.filter((one) => one.type === "notation_rolled");

/** @param {TestContext} context */
async function seated(context, playersServer = tapete) {
  const gm = await tapete.openTable({});
  await gm.post("/characters", { id: "eva", wild_card: true, player: true });
  await gm.post("/characters", { id: "ork", weapons: [{ id: "axe", damage: "2d6" }] });
  const { id, token } = await gm.post("/seats", { name: "Ana", role: "player", characters: ["eva"] });
  const player = playersServer.table({ table: gm.seat.table, token });
  context.after(() => [gm, player].map((table) => table.close()));
  return { gm, player, seat: id };
}

test("after each command the state and the agenda are the server's", async (context) => {
  const { gm, player } = await seated(context);
  const first = await gm.connect({ words: true });
  const copy = structuredClone(first);
  /** @type {string[]} */
  const wounded = [];
  gm.on("wounds_changed", ({ character }) => wounded.push(character));
  const faces = { trait: [3], damage: [4, 5] };
  const commands = [
    () =>
      gm.post("/resolve-attack", { attacker: "ork", targets: [{ character: "eva" }], options: { modifier: 4 }, faces }),
    () => {
      const { id, options } = gm.questions?.decisions[0] ?? assert.fail("no question");
      const option = Object.keys(options).find((one) => /take the hit/i.test(options[one])) ?? "";
      return gm.post("/decisions/{decision}", { option }, { decision: id });
    },
    () => gm.post("/undo"),
    () => gm.patch("/characters/{character}", { hidden: true }, { character: "ork" }),
  ];
  for (const command of commands) {
    await command();
    assert.deepEqual([gm.state, gm.agenda], [await gm.get(""), await gm.get("/agenda")]);
  }
  assert.deepEqual(wounded, ["eva"]);
  assert.deepEqual(first, copy);
  assert.deepEqual(Object.keys((await player.connect()).characters), ["eva"]);
  assert.equal(first.rules.all_edges, true);
});

test("any id can be followed, and goes in a path", async (context) => {
  const { gm } = await seated(context);
  await gm.connect();
  for (const character of ["constructor", "__proto__", "a b?#%~1"]) {
    await gm.post("/characters", { id: character });
    await gm.patch("/characters/{character}", { name: "Odd" }, { character });
    assert.deepEqual(gm.state, await gm.get(""));
  }
  assert.equal("name" in {}, false);
  await assert.rejects(gm.delete("/characters/{character}", { character: "" }), TypeError);
});

test("an offer is taken with another of its choices", async (context) => {
  const { gm, player } = await seated(context);
  await gm.post("/characters", { id: "grot" });
  await player.connect();
  const offer = player.agenda?.characters[0].offers.find((one) => one.route === "resolve-attack") ?? assert.fail();
  assert.equal(offer.choices.length, 2);
  const { text } = await player.take(offer, offer.choices[1]);
  assert.match(text, new RegExp(`attacks ${offer.choices[1]}`));
});

test("a command whose replies are lost happens once", async (context) => {
  const { address, faults } = await gatewayTo(SERVER);
  const { gm, player } = await seated(context, new Tapete(address, { retries: [1, 1] }));
  faults.repliesToLose = 2;
  await player.post("/roll", ROLL);
  faults.repliesToLose = 3;
  const error = await player.post("/roll", ROLL).then(assert.ifError, (refused) => refused);
  assert.equal(error.code, "unreachable");
  await player.post("/roll", ROLL, {}, { key: error.key });
  assert.equal((await rollsAt(gm)).length, 2);
});

test("opening a table is not repeated", async () => {
  const { address, faults } = await gatewayTo(SERVER);
  faults.repliesToLose = 1;
  await assert.rejects(new Tapete(address, { retries: [1] }).openTable({}), { code: "unreachable" });
});

test("no event is lost or repeated across a broken connection", async (context) => {
  const { address, faults, cut } = await gatewayTo(SERVER);
  const { gm, player } = await seated(context, new Tapete(address));
  /** @type {unknown[]} */
  const heard = [];
  player.on("event", (event) => heard.push(event));
  await player.connect({ after: 0 });
  await player.post("/roll", ROLL);
  faults.down = true;
  cut();
  assert.equal(await next(player, "status"), "reconnecting");
  await gm.patch("/characters/{character}", { wounds: 2 }, { character: "eva" });
  faults.down = false;
  await next(player, "change");
  assert.deepEqual([player.status, player.state], ["live", await player.get("")]);
  assert.deepEqual(heard, (await player.get("/events")).events);
});

test("an event that has no words is not repeated either", async (context) => {
  const { address, cut } = await gatewayTo(SERVER);
  const { gm, player } = await seated(context, new Tapete(address));
  await gm.patch("", { meta: { scene: 1 } });
  /** @type {unknown[]} */
  const heard = [];
  player.on("event", (event) => heard.push(event));
  await player.connect({ after: 0, words: true });
  cut();
  await next(player, "change");
  assert.deepEqual(heard, (await player.get("/events")).events);
});

test("a refusal has its code, in the language asked for", async (context) => {
  const { player } = await seated(context, new Tapete(SERVER, { lang: "es" }));
  const error = await player.post("/undo").catch((refused) => refused);
  assert.ok(error instanceof TapeteError && error.requestId);
  assert.deepEqual([error.status, error.code], [403, "gm_only"]);
  assert.match(error.message, /^Solo/);
  await assert.rejects(player.get("", {}, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("a revoked seat ends the feed for good", async (context) => {
  const { gm, player, seat } = await seated(context);
  await player.connect();
  const [error] = await Promise.all([next(player, "error"), gm.delete("/seats/{seat}", { seat })]);
  assert.deepEqual([error.code, player.status], ["unauthenticated", "closed"]);
  await assert.rejects(player.connect(), { code: "unauthenticated" });
});

test("a move, a mob's turn and a picture of the map", async (context) => {
  const { gm, player } = await seated(context);
  const map = { width: 9, height: 2, pieces: { eva: { x: 0, y: 0 }, ork: { x: 8, y: 0 } } };
  await gm.post("/encounters", { combatants: ["eva", "ork"], next_cards: ["AS", "KS"], map });
  await player.connect();
  await player.move("eva", [{ x: 1, y: 1 }]);
  const { destinations } = player.agenda?.characters[0] ?? assert.fail("no agenda");
  await player.move("eva", destinations?.find(({ x }) => x === 4) ?? assert.fail("no way"), { end_turn: true });
  assert.equal(player.state?.encounters[0].map?.pieces?.eva.x, 4);
  const { text } = await gm.mobAttack({ options: { approach: true }, faces: { trait: [2] } });
  assert.equal(text, "ork attacks eva: no hit.");
  assert.match(await (await player.picture()).text(), /<svg/);
  await assert.rejects(player.picture("png", { encounter: "none" }), { code: "unknown_encounter" });
});
