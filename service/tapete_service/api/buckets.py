"""Where the rate limiter keeps its token buckets."""

import secrets
from hashlib import blake2b
from multiprocessing.sharedctypes import RawArray
from typing import Protocol

Bucket = tuple[float, float]
"""The tokens that were left, and when."""

_SLOTS = 2**18


class Buckets(Protocol):
    def get(self, key: str, /) -> Bucket | None: ...

    def put(self, key: str, bucket: Bucket, /) -> None: ...


class SharedBuckets:
    """In memory that the workers of a server share. A key that falls on another's slot takes it over.

    There is no lock, which a killed worker would keep for ever. So two requests at one instant may count as one.
    """

    def __init__(self) -> None:
        self._cells = RawArray("d", 3 * _SLOTS)
        # So that nobody can choose addresses that take over each other's slot.
        self._salt = secrets.token_bytes(16)

    def get(self, key: str) -> Bucket | None:
        start, fingerprint = self._place(key)
        owner, left, then = self._cells[start : start + 3]
        return (left, then) if owner == fingerprint else None

    def put(self, key: str, bucket: Bucket) -> None:
        start, fingerprint = self._place(key)
        self._cells[start : start + 3] = (fingerprint, *bucket)

    def _place(self, key: str) -> tuple[int, int]:
        # Six bytes fit a float exactly.
        fingerprint = int.from_bytes(blake2b(key.encode(), digest_size=6, salt=self._salt).digest())
        return 3 * (fingerprint % _SLOTS), fingerprint
