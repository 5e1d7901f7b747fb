// Templates make DOM nodes and never HTML strings, so a user's text is always text.
import { useState } from "../vendor/hooks.js";
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { render } from "../vendor/preact.js";
export { useEffect, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";

let ids = 0;

/** Preact's own starts again at each draw of the root, and so gives two elements one id. */
export const useId = () => useState(() => `id-${++ids}`)[0];

// Without its cache of static nodes, htm lets components that take no props redraw from the shared state.
export const html = htm.bind(function (type, props, ...children) {
  this[0] = 3;
  return h(type, props, ...children);
});
