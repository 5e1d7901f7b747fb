"""SVG as PNG, for the forums and chats that take nothing else."""

import asyncio
import hashlib
import subprocess
import sys
from pathlib import Path

from tapete_service.pictures.map_svg import Picture
from tapete_service.store.recent import Recent
from tapete_service.turns import Turns
from tapete_service.workload import client

MAX_PIXELS_A_SIDE = 3_000
_RASTER = Path(__file__).with_name("raster.py")
# Every reader of a forum post asks for the same picture.
_DRAWN: Recent[bytes] = Recent(8_000_000)
_CLIENTS, _SERVER = Turns(1), Turns(1)


async def as_png(picture: Picture) -> bytes:
    """One is drawn at a time, and no client has more than one in the queue."""
    key = hashlib.sha256(picture.svg.encode()).digest()
    if png := _DRAWN.get(key):
        return png
    async with _CLIENTS.at(client.get()), _SERVER.at(""):
        png = _DRAWN.get(key) or await asyncio.to_thread(_rasterized, picture)
        _DRAWN.put(key, png, len(png))
    return png


def _rasterized(picture: Picture) -> bytes:
    """In a process, since resvg keeps the interpreter's lock while it draws."""
    zoom = min(1.0, MAX_PIXELS_A_SIDE / max(picture.width, picture.height))
    command = [sys.executable, "-P", str(_RASTER), str(zoom)]
    return subprocess.run(command, input=picture.svg.encode(), stdout=subprocess.PIPE, check=True).stdout
