// The table's live feed. It only says that something happened; the page then reads the table again.

const PAST_THE_END = 4400;
const UNAUTHENTICATED = 4401;
const LOG_REPLACED = 4409;
const SILENCE_MS = 90_000;

/** Returns the function that stops it. The page has read up to the `seq` of `cursor()`, and shows up to `lastEntry()`. */
export function followFeed(seat, { cursor, lastEntry, onNews, onOnline, onRefused, onRewound }) {
  let socket, timer;
  let failures = 0;

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function connectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }

  function connect() {
    hangUp();
    const url = new URL(`v1/tables/${encodeURIComponent(seat.table)}/feed`, document.baseURI);
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    connectIn(SILENCE_MS);
    socket.onopen = () => {
      // By an event's time the server can tell whether its log is still the one that the page has read.
      const entry = lastEntry();
      socket.send(JSON.stringify({ token: seat.token, after: entry?.last_seq ?? cursor(), after_at: entry?.at }));
    };
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      // A phone that changes network leaves a socket that is open and dead. Heartbeats tell the two apart.
      connectIn(SILENCE_MS);
      if (frame.type === "caught_up") {
        failures = 0;
        onOnline(true);
      }
      if ((frame.seq ?? frame.next_after) > cursor()) onNews();
    };
    socket.onclose = ({ code }) => {
      socket = null;
      clearTimeout(timer);
      if (code === UNAUTHENTICATED) return onRefused();
      // After a failover or a restored backup, the page has events that the server does not.
      if (code === PAST_THE_END || code === LOG_REPLACED) onRewound();
      onOnline(false);
      connectIn(Math.min(15_000, 400 * 2 ** failures++) * (0.5 + Math.random() / 2));
    };
  }

  function wake() {
    if (document.hidden) return;
    // A phone kills the sockets of a page in the background, and may not say so.
    connect();
    onNews();
  }

  connect();
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  return () => {
    removeEventListener("online", wake);
    document.removeEventListener("visibilitychange", wake);
    hangUp();
  };
}
