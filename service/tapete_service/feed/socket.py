"""One client's socket, from its first frame to its close."""

import asyncio
import contextlib

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Refusal
from tapete_engine.base.validation import describe
from tapete_engine.table.seats import Seat
from tapete_service.feed.closing import Closing, close_socket, log_replaced
from tapete_service.feed.frames import Close, ErrorFrame, Hello, frame_of
from tapete_service.feed.hub import Hub
from tapete_service.feed.relay import Relay, send_in_time
from tapete_service.feed.stream import Wants
from tapete_service.settings import Settings
from tapete_service.store.access import Credentials
from tapete_service.store.positions import Position
from tapete_service.store.tables import TABLE_ID, Tables
from tapete_service.store.tokens import wrong_token
from tapete_service.store.visit import Visit
from tapete_service.telemetry.metrics import SOCKETS
from tapete_service.text import Language, Style, language_of, translated

_CLOSE_FOR = {
    "unauthenticated": Close.UNAUTHENTICATED,
    "database_unavailable": Close.RESUME,
    "storage_full": Close.RESUME,
}


def _check_cursor(visit: Visit, hello: Hello) -> None:
    if hello.after_at and hello.after and not visit.has_seen(Position(hello.after, hello.after_at)):
        raise log_replaced()
    if hello.after and hello.after > visit.seq:
        raise Closing(Close.BAD_HELLO, Phrase("after: the log ends at {seq}.", seq=visit.seq))


class Feed:
    def __init__(self, socket: WebSocket, table: str, tables: Tables, hub: Hub, settings: Settings) -> None:
        self._socket = socket
        self._table = table
        self._tables = tables
        self._hub = hub
        self._settings = settings

    async def serve(self) -> None:
        with contextlib.suppress(WebSocketDisconnect):
            await self._socket.accept()
            try:
                await self._stream_until_disconnect(await self._hello())
            except Refusal as refusal:
                await close_socket(self._socket, _CLOSE_FOR.get(refusal.code, Close.FORBIDDEN), refusal.detail)
            except Closing as closing:
                await close_socket(self._socket, closing.code, closing.reason)

    async def _hello(self) -> Hello:
        try:
            message = await asyncio.wait_for(self._socket.receive(), self._settings.feed_hello_seconds)
        except TimeoutError:
            raise Closing(Close.NO_HELLO, Phrase('Send {{"token": ..., "after": 0}} first.')) from None
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        try:
            return Hello.model_validate_json(message.get("text") or message.get("bytes") or "")
        except ValidationError as error:
            raise Closing(Close.BAD_HELLO, describe(error.errors())) from None

    async def _stream_until_disconnect(self, hello: Hello) -> None:
        """A handler that only sends would never learn that the client left, or that the server is stopping."""
        tasks = (asyncio.create_task(self._stream(hello)), asyncio.create_task(self._disconnected(hello)))
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        tasks[1 if tasks[1] in done else 0].result()

    async def _disconnected(self, hello: Hello) -> None:
        while (await self._socket.receive())["type"] != "websocket.disconnect":
            detail = Phrase("The feed reads only your first frame. Send commands over HTTP.")
            error = frame_of(ErrorFrame, detail=translated(detail, self._language(hello)))
            await self._hub.backlog.take_turn()
            await send_in_time(self._socket, error, self._settings.feed_send_seconds)

    def _language(self, hello: Hello) -> Language:
        return (hello.words and hello.words.lang) or language_of(self._socket.scope)

    async def _stream(self, hello: Hello) -> None:
        def greet(visit: Visit) -> tuple[Seat, Position]:
            _check_cursor(visit, hello)
            return visit.seat, visit.head

        words = Style(self._language(hello), hello.words.markup, hello.words.brief) if hello.words else None
        wants = Wants(hello.events, words, hello.state, hello.agenda, hello.synced)
        credentials = Credentials(self._table, hello.token, hello.as_seat)
        if not TABLE_ID.fullmatch(self._table):
            raise wrong_token()
        seat, head = await self._tables.visit(credentials, greet)
        async with self._hub.watch(self._table, head) as channel:
            if channel.readers > (most := self._settings.max_sockets_per_table):
                raise Closing(Close.TOO_MANY, Phrase("A table has at most {most} sockets.", most=most))
            with SOCKETS.track_inprogress():
                relay = Relay(self._socket, credentials, channel, seat, head, self._tables, self._hub, self._settings)
                if wants == Wants():
                    await relay.events(head.seq if hello.after is None else hello.after)
                else:
                    await relay.more_than_events(hello.after, wants)
