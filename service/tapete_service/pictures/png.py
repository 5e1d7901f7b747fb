"""A picture as PNG, for the forums and chats that take no SVG."""

from pathlib import Path

from tapete_service.pictures.map_svg import Picture

MAX_PIXELS_A_SIDE = 3_000
# The server may have no fonts, and every replica has to draw the same picture.
_FONT = Path(__file__).parent / "font" / "Roboto-Medium.ttf"


def as_png(picture: Picture) -> bytes:
    from resvg_py import svg_to_bytes

    zoom = min(1.0, MAX_PIXELS_A_SIDE / max(picture.width, picture.height))
    return svg_to_bytes(picture.svg, zoom=zoom, skip_system_fonts=True, font_files=[str(_FONT)])
