// A phone's Back button closes the dialog, because a dialog has an entry of its own in the browser's history.
// The entry stays when the dialog closes in another way: going back by script would race with whatever comes next.
import { dismissDialog, state } from "./store.js";

/** @type {string | null} The address, while the browser is on a dialog's entry. */
let marked = null;

export function markDialogInHistory() {
  if (state.dialog && !history.state?.dialog) history.pushState({ dialog: true }, "");
  marked = history.state?.dialog ? location.href : null;
}

export function wentBack() {
  const leftTheEntry = marked === location.href && !history.state?.dialog;
  marked = history.state?.dialog ? location.href : null;
  if (!leftTheEntry) return;
  if (state.dialog) dismissDialog();
  else history.back();
}
