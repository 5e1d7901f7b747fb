// The line from a character to a square, which is drawn only if no wall cuts it.
import { ask } from "../core/api.js";
import { usePresentAnswer } from "../core/asking.js";
import { html } from "../core/html.js";
import { Line } from "./drawing.js";

/** @import { Square } from "./squares.js" */

/** The server lays a blast only where there is a line. @param {{ character: string, from: Square, to: Square }} props */
export function SightLine({ character, from, to }) {
  const question = { character, at: { x: to.x, y: to.y }, template: "small" };
  const { reply } = usePresentAnswer(question, () => ask("/map/area", question));
  return reply ? html`<${Line} kind="sight" through=${[from, to]} />` : null;
}
