// What can be done with the picked square, under the map.
import { html, useLayoutEffect, useRef } from "../core/html.js";

/**
 * While the map has the focus, the page scrolls just enough to show all of it.
 * @param {{ about: unknown, label?: string, children: unknown }} props `about` is what was picked, if anything.
 */
export function Tray({ about, label, children }) {
  const tray = useRef();
  useLayoutEffect(() => {
    if (!about) return;
    const watcher = new ResizeObserver(() => {
      if (tray.current?.parentElement.querySelector(".map-view:focus"))
        tray.current.scrollIntoView({ block: "nearest" });
    });
    watcher.observe(tray.current);
    return () => watcher.disconnect();
  }, [about]);
  return html`<div class="tray-of-map" ref=${tray} role="group" aria-label=${label}>${children}</div>`;
}
