// Which names the referee would not understand, asked before they are saved.
import { server } from "./api.js";
import { state } from "./store.js";

/** @typedef {Record<string, any>} Values */

/** A stateless roll stores nothing, and gives the sheet back with what was made of it. @param {Values} sheet @param {Values} roll */
async function derivedOf(sheet, roll) {
  const body = { ...roll, character: { ...sheet, id: "draft" }, rules: state.table.rules };
  /** @type {any} */
  const reply = await server().request("POST", "/v1/roll", { body, retries: [] });
  return reply.characters.draft.derived;
}

/** @type {(edges: string[]) => Promise<string[]>} */
export const unknownEdges = async (edges) => (await derivedOf({ edges }, { trait: "smarts" })).unknown_edges ?? [];

/** @type {(tags: string[]) => Promise<string[]>} */
export async function unknownTags(tags) {
  const sheet = { system: "special", max_hp: 1, items: [{ id: "thing", tags }] };
  return (await derivedOf(sheet, { kind: "special", attribute: "luck" })).unknown_tags ?? [];
}
