// The seats that this browser holds, with those that their table is waiting for first.
import { TapeteError } from "../client/index.js";
import { server } from "../core/api.js";
import { awaitedOf } from "../core/awaited.js";
import { html, useEffect, useState } from "../core/html.js";
import { fromNow, t } from "../core/language.js";
import { savedSeats, seatAddress } from "../core/saved.js";
import "../spanish/webhooks.js";

/** @import { SavedSeat } from "../core/store.js" */
/** @typedef {{ awaited?: ReturnType<typeof awaitedOf>, isGone?: boolean, isUnknown?: boolean }} Standing */

const REFRESH_MS = 60_000;

/**
 * @param {SavedSeat} seat
 * @returns {Promise<Standing>}
 */
async function standingOf(seat) {
  try {
    return { awaited: awaitedOf(await server().table(seat).request("GET", "/agenda", { retries: [] })) };
  } catch (error) {
    if (!(error instanceof TapeteError)) throw error;
    return [401, 404].includes(error.status) ? { isGone: true } : { isUnknown: true };
  }
}

/** @returns {Record<string, Standing>} By token. */
function useStandings() {
  const [standings, setStandings] = useState({});
  useEffect(() => {
    const refresh = async () => {
      if (document.hidden) return;
      const found = savedSeats().map(async (seat) => [seat.token, await standingOf(seat)]);
      setStandings(Object.fromEntries(await Promise.all(found)));
    };
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, []);
  return standings;
}

/** @param {Standing} standing */
function Mark({ awaited, isGone, isUnknown }) {
  if (isGone) return html`<span class="tag">${t("This seat is gone")}</span>`;
  if (isUnknown) return html`<span class="tag">${t("Could not be checked")}</span>`;
  if (!awaited) return null;
  const what = awaited.isDecision ? t("Waiting for your decision") : t("Waiting for your turn");
  return html`<span class="tag new">${what}${awaited.deadline && ` · ${fromNow(awaited.deadline)}`}</span>`;
}

/** @param {Standing} [standing] */
const urgency = (standing) => (standing?.awaited ? 1 / (standing.awaited.deadline ?? Number.MAX_SAFE_INTEGER) : 0);

export function MyTables() {
  const standings = useStandings();
  const seats = savedSeats().sort((a, b) => urgency(standings[b.token]) - urgency(standings[a.token]));
  if (!seats.length) return null;
  const items = seats.map(
    (seat) => html`
      <li key=${seat.token}>
        <a href=${seatAddress(seat)}>
          <b>${seat.name}</b> <small>${seat.role === "gm" ? t("GM") : seat.who}</small> <${Mark} ...${standings[seat.token]} />
        </a>
      </li>`,
  );
  return html`<h2>${t("Your tables")}</h2><ul class="saved">${items}</ul>`;
}
