// The one tap that turns on this browser's notices for the seat. It is shown until they are on.
import { TapeteError } from "../client/index.js";
import { awaitedOf } from "../core/awaited.js";
import { once } from "../core/commands.js";
import { html, useEffect, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { canPush, isPushBlocked, ownPush, startPush, withdrawNotices } from "../core/push.js";
import { seatAddress } from "../core/saved.js";
import { announce, openDialog, state } from "../core/store.js";
import { Webhooks } from "../dialogs/webhooks.js";
import { Button } from "../parts/controls.js";

/** Notices that are on are also brought into the page's language. */
async function areOff() {
  if (!state.client) return false;
  const { client } = state;
  try {
    const hook = await ownPush(client);
    if (hook?.status === "active" && hook.lang !== state.prefs.language) await startPush(client);
    return !hook || hook.status === "disabled";
  } catch (error) {
    if (error instanceof TapeteError) return false;
    throw error;
  }
}

export function TellMe() {
  const [isOffered, offer] = useState(false);
  const isAwaited = Boolean(awaitedOf(state.agenda));
  const isEditing = state.dialog?.view === Webhooks;
  useEffect(() => {
    if (!isEditing) areOff().then(offer);
  }, [state.seat.token, state.prefs.language, isEditing]);
  useEffect(() => {
    if (!isAwaited && state.seat) withdrawNotices(seatAddress(state.seat));
  }, [state.seat.token, isAwaited]);
  if (!isOffered || isPushBlocked() || state.table.you.role === "spectator") return null;
  const start = async () => {
    if (!canPush()) return openDialog(Webhooks);
    if (!(await once(() => startPush(state.client)))) return;
    offer(false);
    announce(t("This device will tell you when it’s your turn."));
    document.getElementById("now")?.focus({ preventScroll: true });
  };
  return html`<${Button} kind="quiet" onClick=${start}>${t("Tell me when it’s my turn")}<//>`;
}
