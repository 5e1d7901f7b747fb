"""What one socket is sent: the backlog from its cursor, then what is live, with no gap between."""

import asyncio
from collections.abc import Iterable

from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from tapete_engine.base.phrase import Phrase
from tapete_engine.table.seats import Seat
from tapete_service.feed.channel import Channel
from tapete_service.feed.closing import Closing, log_replaced, too_slow
from tapete_service.feed.fanout import Fanout, Follower
from tapete_service.feed.frames import CaughtUp, Close, Heartbeat, frame_of
from tapete_service.feed.hub import Hub
from tapete_service.feed.stream import Stream, Wants
from tapete_service.settings import Settings
from tapete_service.store.access import Credentials
from tapete_service.store.positions import Position
from tapete_service.store.tables import Tables
from tapete_service.text import Style

# In a socket's scope, the server's own `send`. The layers over it add a tenth to a broadcast, and nothing to a frame.
SERVER_SEND = "tapete.send"
_FRAMES_IN_A_TURN = 10


async def send_in_time(socket: WebSocket, frame: Message, seconds: float) -> None:
    try:
        async with asyncio.timeout(seconds):
            await socket.send(frame)
    except TimeoutError:
        raise too_slow() from None
    except RuntimeError:
        # uvicorn has closed the socket itself, over a missed ping or an oversized frame.
        raise WebSocketDisconnect from None


class Relay:
    """Nothing is sent past the channel's head, and the channel has the token checked whenever a seat may change."""

    def __init__(
        self,
        socket: WebSocket,
        credentials: Credentials,
        channel: Channel,
        seat: Seat,
        head: Position,
        tables: Tables,
        hub: Hub,
        settings: Settings,
    ) -> None:
        """`seat` is as it was at `head`."""
        self._socket, self._credentials, self._channel, self._joined_at = socket, credentials, channel, head
        self._tables, self._hub, self._settings = tables, hub, settings
        self._roster = channel.roster if channel.position == head else None
        self._follower = Follower(socket.scope.get(SERVER_SEND, socket.send), seat, 0, 0.0)

    async def events(self, after: int) -> None:
        channel, follower, live = self._channel, self._follower, False
        follower.cursor = after
        while True:
            await self._check_seat()
            if entries := channel.after(follower.cursor):
                await self._send_in_turns(entry.frame_for(follower.seat) for entry in entries)
                follower.cursor = entries[-1].event.seq
            elif follower.cursor < channel.head:
                follower.cursor = await self._send_stretch(follower.cursor, channel.head)
            elif not live:
                live = True
                await self._send(frame_of(CaughtUp, next_after=follower.cursor))
            elif await self._is_quiet(channel):
                await self._send(frame_of(Heartbeat, next_after=follower.cursor))

    async def more_than_events(self, after: int | None, wants: Wants) -> None:
        projector = self._hub.projector(self._credentials.table, self._channel)
        async with projector.join(self._follower, wants, self._joined_at) as joined:
            if joined:
                for words in [None] * wants.events + [wants.words] * bool(wants.words):
                    cursor = joined.as_of if after is None else after
                    while cursor < joined.as_of:
                        await self._check_seat()
                        cursor = await self._send_stretch(cursor, joined.as_of, words)
                await self._check_seat()
                await self._send_in_turns([*joined.opening, frame_of(CaughtUp, next_after=joined.as_of)])
                await self._keep_up_with(joined.stream)
        self._roster = None
        await self._check_seat()
        raise Closing(Close.RESUME, Phrase("The table could not be followed. Connect again, after your last seq."))

    async def _keep_up_with(self, stream: Stream) -> None:
        """Until it is broken off."""
        follower = self._follower
        while True:
            await self._check_seat()
            if (due := stream.frames_after(follower.cursor, follower.seat)) is None:
                raise too_slow()
            if due:
                await self._send_in_turns(frame for _, frame in due)
                follower.cursor += len(due)
            elif stream.is_broken:
                return
            elif await self._is_quiet(stream) and follower.cursor == stream.head:
                await self._send(frame_of(Heartbeat, next_after=stream.as_of))

    async def _check_seat(self) -> None:
        """The token comes first: a table that is gone has lost its log too, but that is not what to tell of it."""
        channel = self._channel
        while self._roster != channel.roster:
            self._roster = channel.roster
            self._follower.seat, head, same_log = await self._tables.visit(
                self._credentials, lambda visit: (visit.seat, visit.head, visit.log_has(self._joined_at))
            )
            if channel.head < head.seq:
                # Until it has come as far, the channel does not know that the seat may have changed.
                await self._hub.catch_up(self._credentials.table, channel, head)
            if channel.lost or not same_log:
                raise log_replaced()

    async def _send_stretch(self, cursor: int, until: int, words: Style | None = None) -> int:
        """Returns the new cursor."""
        backlog, seat = self._hub.backlog, self._follower.seat
        if (stretch := await backlog.after(cursor, until, self._channel, self._credentials, seat, words)) is None:
            raise log_replaced()
        await self._send_in_turns(stretch.frames)
        return stretch.next_after

    async def _send_in_turns(self, frames: Iterable[Message | None]) -> None:
        for number, frame in enumerate(frames):
            if number % _FRAMES_IN_A_TURN == 0:
                await self._hub.backlog.take_turn()
            if frame:
                await self._send(frame)

    async def _is_quiet(self, fanout: Fanout) -> bool:
        """Lets the fanout send for this socket, until it is released or a heartbeat is due."""
        await fanout.follow(self._follower, self._settings.feed_heartbeat_seconds)
        return not self._follower.released.done()

    async def _send(self, frame: Message) -> None:
        await send_in_time(self._socket, frame, self._settings.feed_send_seconds)
        self._follower.last_sent = asyncio.get_running_loop().time()
