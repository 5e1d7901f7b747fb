"""Lets the workers of one server tell each other of commits, which SQLite cannot do."""

import asyncio
import contextlib
import socket
from typing import NamedTuple, Self

from tapete_service.store.backends.base import Wake

_LONGEST_ID_BYTES = 256


class Siblings(NamedTuple):
    inbox: socket.socket
    others: tuple[socket.socket, ...]

    @classmethod
    def group_of(cls, count: int) -> list[Self]:
        pairs = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(count)]
        return [cls(own, tuple(outbox for inbox, outbox in pairs if inbox is not own)) for own, _ in pairs]

    def announce(self, table: str) -> None:
        for other in self.others:
            # One whose inbox is full finds out when it polls.
            with contextlib.suppress(OSError):
                other.send(table.encode(), socket.MSG_DONTWAIT)

    async def listen(self, wake: Wake) -> None:
        self.inbox.setblocking(False)
        while True:
            wake((await asyncio.get_running_loop().sock_recv(self.inbox, _LONGEST_ID_BYTES)).decode())
