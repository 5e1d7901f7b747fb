"""Ends a socket with a code and a reason."""

import asyncio
import contextlib

from starlette.websockets import WebSocket, WebSocketDisconnect

from tapete_engine.base.phrase import Phrase
from tapete_service.feed.frames import Close
from tapete_service.telemetry.metrics import SOCKET_CLOSES
from tapete_service.text import language_of, translated

# A close frame queues behind what a slow reader has not read, so it is given time to drain.
_CLOSE_SECONDS = 30
_MAX_REASON_BYTES = 120


class Closing(Exception):
    def __init__(self, code: Close, reason: str) -> None:
        self.code = code
        self.reason = reason


def log_replaced() -> Closing:
    return Closing(Close.LOG_REPLACED, Phrase("The log has lost events that you may have. Read the table afresh."))


def too_slow() -> Closing:
    return Closing(Close.RESUME, Phrase("You read too slowly. Connect again, after your last seq."))


async def close_socket(socket: WebSocket, code: Close, reason: str) -> None:
    SOCKET_CLOSES.labels(code.value).inc()
    fitting = translated(reason, language_of(socket.scope)).encode()[:_MAX_REASON_BYTES].decode(errors="ignore")
    # The last two: the client closed first.
    with contextlib.suppress(TimeoutError, RuntimeError, WebSocketDisconnect):
        await asyncio.wait_for(socket.close(code.value, fitting), _CLOSE_SECONDS)
