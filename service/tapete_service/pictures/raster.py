"""A script that reads SVG and writes PNG, at a given zoom. To start quickly, it imports nothing else."""

import sys
from pathlib import Path

from resvg_py import svg_to_bytes

# The server may have no fonts, and every replica has to draw the same picture.
_FONT = Path(__file__).parent / "font" / "Roboto-Medium.ttf"

if __name__ == "__main__":
    svg, zoom = sys.stdin.buffer.read().decode(), float(sys.argv[1])
    sys.stdout.buffer.write(svg_to_bytes(svg, zoom=zoom, skip_system_fonts=True, font_files=[str(_FONT)]))
