// The seats that this browser holds, and their addresses.
import { recall, remember, state, update } from "./store.js";

/** @import { SavedSeat } from "./store.js" */

/** @returns {SavedSeat[]} */
export const savedSeats = () => recall("seats", []);

/** @param {SavedSeat} seat */
const othersThan = (seat) => savedSeats().filter((one) => one.token !== seat.token);

/** @param {SavedSeat} seat */
export const forgetSeat = (seat) => remember("seats", othersThan(seat));

/**
 * The token is in the fragment, which a browser sends to no server.
 * @param {string} table
 * @param {string} token
 */
export const inviteLink = (table, token) => new URL(`#${new URLSearchParams({ table, token })}`, document.baseURI).href;

/** @param {SavedSeat} seat */
export const seatAddress = ({ table, id = "" }) => `#${new URLSearchParams({ table, seat: id })}`;

/** The seat that the address bar names, if it names a table. */
export function addressedSeat() {
  const { table, token = "", seat } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const saved = savedSeats().find((one) => one.table === table && (token ? one.token === token : one.id === seat));
  return table ? (saved ?? { table, token }) : undefined;
}

/** Once the token is stored it leaves the address bar, so that copying the address gives nobody the seat. */
export function keepSeat() {
  const { seat, table } = state;
  Object.assign(seat, { id: table.you.id, name: table.name, role: table.you.role, who: table.you.name });
  const others = othersThan(seat).filter((one) => one.table !== seat.table || one.id !== seat.id);
  if (remember("seats", [seat, ...others]) && location.hash !== seatAddress(seat)) {
    history.replaceState(history.state, "", seatAddress(seat));
  }
}

/**
 * What follows this stays marked as new, through any reload, until the seat acts or says that it has read it.
 * @param {number} seenSeq
 */
export function markSeen(seenSeq) {
  state.seat.seenSeq = seenSeq;
  keepSeat();
  update({ seenSeq, firstVisit: false });
}
