"""Draws SVG. A process is started for it, so it imports little."""

from pathlib import Path

# The server may have no fonts, and every replica has to draw the same picture.
_FONT = Path(__file__).parent / "font" / "Roboto-Medium.ttf"


def rasterized(svg: str, zoom: float) -> bytes:
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg, zoom=zoom, skip_system_fonts=True, font_files=[str(_FONT)])
