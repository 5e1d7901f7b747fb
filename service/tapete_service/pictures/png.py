"""SVG as PNG, for the forums and chats that take nothing else."""

import hashlib
from functools import partial

from tapete_service.pictures.map_svg import Picture
from tapete_service.pictures.raster import rasterized
from tapete_service.store.recent import Recent
from tapete_service.workload import WORKLOAD, clients_account

MAX_PIXELS_A_SIDE = 3_000
# Every reader of a forum post asks for the same picture.
_DRAWN: Recent[bytes] = Recent(8_000_000)


async def as_png(picture: Picture) -> bytes:
    key = hashlib.sha256(picture.svg.encode()).digest()
    if (png := _DRAWN.get(key)) is None:
        zoom = min(1.0, MAX_PIXELS_A_SIDE / max(picture.width, picture.height))
        # resvg keeps the interpreter's lock while it draws, so a thread would stop the server.
        png = await WORKLOAD.in_a_process(clients_account("png"), partial(rasterized, picture.svg, zoom))
        _DRAWN.put(key, png, len(png))
    return png
