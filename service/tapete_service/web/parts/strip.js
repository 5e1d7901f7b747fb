import { html, useEffect, useRef } from "../core/html.js";

/**
 * A row that scrolls sideways, and keeps its `.here` in sight.
 * @param {{ label: string, kind: string, follows: unknown, children: unknown }} props
 */
export function Strip({ label, kind, follows, children }) {
  const strip = useRef();
  useEffect(() => {
    const here = strip.current.querySelector(".here");
    if (here) strip.current.scrollLeft = here.offsetLeft - (strip.current.clientWidth - here.clientWidth) / 2;
  }, [follows]);
  return html`<ol class="strip ${kind}" ref=${strip} tabindex="0" aria-label=${label}>${children}</ol>`;
}
