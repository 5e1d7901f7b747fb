"""One client's feed: the backlog from its cursor, then live events, with no gap between."""

import asyncio
import contextlib
from collections.abc import Iterable

from pydantic import ValidationError
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Refusal
from tapete_engine.base.validation import describe
from tapete_engine.table.seats import Seat
from tapete_service.feed.channel import Channel, Follower, text_frame
from tapete_service.feed.frames import CaughtUp, Close, Heartbeat, Hello
from tapete_service.feed.hub import Hub
from tapete_service.settings import Settings
from tapete_service.store.access import Credentials
from tapete_service.store.positions import Position
from tapete_service.store.tables import TABLE_ID, Tables
from tapete_service.store.tokens import wrong_token
from tapete_service.store.visit import Visit
from tapete_service.telemetry.metrics import SOCKET_CLOSES, SOCKETS
from tapete_service.text import language_of, translated

# In a socket's scope, the server's own `send`. The layers over it add a tenth to a broadcast, and nothing to a frame.
SERVER_SEND = "tapete.send"
_FRAMES_IN_A_TURN = 10
# A close frame queues behind what a slow reader has not read, so it is given time to drain.
_CLOSE_SECONDS = 30
_MAX_REASON_BYTES = 120
_CLOSE_FOR = {
    "unauthenticated": Close.UNAUTHENTICATED,
    "database_unavailable": Close.RESUME,
    "storage_full": Close.RESUME,
}


class _Closing(Exception):
    def __init__(self, code: Close, reason: str) -> None:
        self.code = code
        self.reason = reason


def _log_replaced() -> _Closing:
    return _Closing(Close.LOG_REPLACED, Phrase("The log has lost events that you may have. Read the table afresh."))


def _check_cursor(visit: Visit, hello: Hello) -> None:
    if hello.after_at and hello.after and not visit.has_seen(Position(hello.after, hello.after_at)):
        raise _log_replaced()
    if hello.after > visit.seq:
        raise _Closing(Close.BAD_HELLO, Phrase("after: the log ends at {seq}.", seq=visit.seq))


async def close_socket(socket: WebSocket, code: Close, reason: str) -> None:
    SOCKET_CLOSES.labels(code.value).inc()
    fitting = translated(reason, language_of(socket.scope)).encode()[:_MAX_REASON_BYTES].decode(errors="ignore")
    # The last two: the client closed first.
    with contextlib.suppress(TimeoutError, RuntimeError, WebSocketDisconnect):
        await asyncio.wait_for(socket.close(code.value, fitting), _CLOSE_SECONDS)


class Feed:
    def __init__(self, socket: WebSocket, table: str, tables: Tables, hub: Hub, settings: Settings) -> None:
        self._socket = socket
        self._table = table
        self._tables = tables
        self._hub = hub
        self._settings = settings
        self._last_sent = 0.0

    async def serve(self) -> None:
        with contextlib.suppress(WebSocketDisconnect):
            await self._socket.accept()
            try:
                await self._stream_until_disconnect(await self._hello())
            except Refusal as refusal:
                await close_socket(self._socket, _CLOSE_FOR.get(refusal.code, Close.FORBIDDEN), refusal.detail)
            except _Closing as closing:
                await close_socket(self._socket, closing.code, closing.reason)

    async def _hello(self) -> Hello:
        try:
            message = await asyncio.wait_for(self._socket.receive(), self._settings.feed_hello_seconds)
        except TimeoutError:
            raise _Closing(Close.NO_HELLO, Phrase('Send {{"token": ..., "after": 0}} first.')) from None
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        try:
            return Hello.model_validate_json(message.get("text") or message.get("bytes") or "")
        except ValidationError as error:
            raise _Closing(Close.BAD_HELLO, describe(error.errors())) from None

    async def _stream_until_disconnect(self, hello: Hello) -> None:
        """A handler that only sends would never learn that the client left, or that the server is stopping."""
        tasks = (asyncio.create_task(self._stream(hello)), asyncio.create_task(self._disconnected()))
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if tasks[1] not in done:
            tasks[0].result()

    async def _disconnected(self) -> None:
        while (await self._socket.receive())["type"] != "websocket.disconnect":
            pass

    async def _stream(self, hello: Hello) -> None:
        def greet(visit: Visit) -> tuple[Seat, Position]:
            _check_cursor(visit, hello)
            return visit.seat, visit.head

        credentials = Credentials(self._table, hello.token, hello.as_seat)
        if not TABLE_ID.fullmatch(self._table):
            raise wrong_token()
        seat, head = await self._tables.visit(credentials, greet)
        async with self._hub.watch(self._table, head) as channel:
            if channel.readers > (most := self._settings.max_sockets_per_table):
                raise _Closing(Close.TOO_MANY, Phrase("A table has at most {most} sockets.", most=most))
            with SOCKETS.track_inprogress():
                await self._relay(channel, credentials, seat, head, hello.after)

    async def _relay(self, channel: Channel, credentials: Credentials, seat: Seat, head: Position, cursor: int) -> None:
        """`seat` is as it was at `head`. The cursor never passes the channel, which so vouches for all that is sent."""
        roster, live = channel.roster if channel.position == head else None, False
        while True:
            if roster != channel.roster:
                roster = channel.roster
                seat = await self._current_seat(channel, credentials, head)
            elif cursor < channel.head:
                cursor = await self._send_after(cursor, channel, credentials, seat)
            elif not live:
                live = True
                await self._send(text_frame(CaughtUp(next_after=cursor).model_dump_json()))
            else:
                cursor = await self._follow(channel, seat, cursor)

    async def _current_seat(self, channel: Channel, credentials: Credentials, joined_at: Position) -> Seat:
        """The token comes first: a table that is gone has lost its log too, but that is not what to tell of it."""
        seat, head, same_log = await self._tables.visit(
            credentials, lambda visit: (visit.seat, visit.head, visit.log_has(joined_at))
        )
        if channel.head < head.seq:
            # Until it has come as far, the channel does not know that the seat may have changed.
            await self._hub.catch_up(self._table, channel, head)
        if channel.lost or not same_log:
            raise _log_replaced()
        return seat

    async def _send_after(self, cursor: int, channel: Channel, credentials: Credentials, seat: Seat) -> int:
        """Returns the new cursor."""
        if entries := channel.after(cursor):
            await self._send_in_turns(entry.frame_for(seat) for entry in entries)
            return entries[-1].event.seq
        if (stretch := await self._hub.backlog.after(cursor, channel, credentials, seat)) is None:
            raise _log_replaced()
        await self._send_in_turns(stretch.frames)
        return stretch.next_after

    async def _send_in_turns(self, frames: Iterable[Message | None]) -> None:
        for number, frame in enumerate(frames):
            if number % _FRAMES_IN_A_TURN == 0:
                await self._hub.backlog.take_turn()
            if frame:
                await self._send(frame)

    async def _follow(self, channel: Channel, seat: Seat, cursor: int) -> int:
        """Returns the new cursor."""
        follower = Follower(self._socket.scope.get(SERVER_SEND, self._socket.send), seat, cursor, self._last_sent)
        await channel.follow(follower, self._settings.feed_heartbeat_seconds)
        self._last_sent = follower.last_sent
        if not follower.released.done():
            await self._send(text_frame(Heartbeat(next_after=follower.cursor).model_dump_json()))
        return follower.cursor

    async def _send(self, frame: Message) -> None:
        try:
            async with asyncio.timeout(self._settings.feed_send_seconds):
                await self._socket.send(frame)
        except TimeoutError:
            raise _Closing(Close.RESUME, Phrase("You read too slowly. Connect again, after your last seq.")) from None
        except RuntimeError:
            # uvicorn has closed the socket itself, over a missed ping or an oversized frame.
            raise WebSocketDisconnect from None
        self._last_sent = asyncio.get_running_loop().time()
