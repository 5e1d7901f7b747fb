// Compiled against the packed library. Each mistake must be an error, or its `@ts-expect-error` is one.
import { type Schemas, Tapete, TapeteError } from "../../clients/typescript/src/index.js";

const tapete = new Tapete("http://127.0.0.1:8000");
const table = await tapete.openTable({ name: "Tunnels" });

const reply: Schemas["Envelope"] = await table.post("/resolve-attack", {
  attacker: "ork",
  targets: [{ character: "eva" }],
});
const { token } = await table.post("/seats", { name: "Ana", role: "player" });
await table.post("/undo");
await table.post("/decisions/{decision}", { option: "soak" }, { decision: reply.decisions[0].id });
await table.post("/import", "Rat", { hidden: true }, { key: token });
await table.delete("/characters/{character}", { character: "ork" });
(await table.get("")).characters satisfies object;
(await table.picture("png")) satisfies Blob;
table.on("wounds_changed", (event) => event.character satisfies string);

// @ts-expect-error
await table.post("/resolve-atack", {});
// @ts-expect-error
await table.post("/seats", { name: "Ana", role: "dragon" });
// @ts-expect-error
await table.delete("/characters/{character}");
// @ts-expect-error
await table.get("/undo");
// @ts-expect-error
(await tapete.post("/v1/roll", { notation: "d6" })).totl;
// @ts-expect-error
table.on("wounds_changed", (event) => event.card);
// @ts-expect-error
table.on("wound_changed", () => {});
// @ts-expect-error
(error: unknown) => error instanceof TapeteError && error.code === "out_of_trun";
