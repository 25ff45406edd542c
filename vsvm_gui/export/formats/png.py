"""A matplotlib figure as pixels, a band at a time, so that memory does not grow with the image."""

import struct
import zlib
from collections.abc import Iterator, Mapping
from io import BytesIO

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from PIL.PngImagePlugin import putchunk

from vsvm_gui.errors import LimitError
from vsvm_gui.limits import MAX_IMAGE_SIDE
from vsvm_gui.solvers.monitor import Monitor, Progress

BAND_PIXELS = 6_000_000


def pixel_size(width: float, height: float, dpi: float) -> tuple[int, int]:
    """Columns and rows of an image measured in inches."""
    columns = max(1, round(width * dpi))
    rows = max(1, round(height * columns / width))
    if max(columns, rows) > MAX_IMAGE_SIDE:
        size = f"{columns:,} pixels wide" if columns >= rows else f"{rows:,} pixels high or more"
        raise LimitError(
            f"The image would be {size}: the limit is {MAX_IMAGE_SIDE:,} pixels a side. "
            "Lower the dpi or the width, or export SVG or PDF."
        )
    return columns, rows


def bands(figure: Figure, dpi: float, monitor: Monitor) -> Iterator[np.ndarray]:
    """RGBA rows from the top down, each band of shape (rows, columns, 4) and valid until the next."""
    width, height = figure.get_size_inches()
    columns, rows = pixel_size(width, height, dpi)
    dpi = columns / width
    step = min(rows, max(1, BAND_PIXELS // columns))
    renderer = RendererAgg(columns, step, dpi)
    figure.dpi = dpi
    try:
        for top in range(0, rows, step):
            monitor(Progress(top, rows, stage="Drawing"))
            # The figure slides past the renderer's window.
            bottom = top + step - rows
            figure.bbox_inches.set_points(np.array([(0, bottom), (columns, bottom + rows)]) / dpi)
            renderer.clear()
            figure.draw(renderer)
            yield np.asarray(renderer.buffer_rgba())[: rows - top]
    finally:
        figure.bbox_inches.set_points(np.array([(0, 0), (width, height)]))


def png_bytes(figure: Figure, dpi: float, texts: Mapping[str, str], monitor: Monitor) -> bytes:
    """Written chunk by chunk, because Pillow's encoder needs the whole image: 1 GB at the limit."""
    width, height = figure.get_size_inches()
    channels = 4 if to_rgba(figure.get_facecolor())[3] < 1 else 3
    file = BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    colour_type = 6 if channels == 4 else 2
    putchunk(file, b"IHDR", struct.pack(">2I5B", *pixel_size(width, height, dpi), 8, colour_type, 0, 0, 0))
    putchunk(file, b"pHYs", struct.pack(">2IB", *[round(dpi / 0.0254)] * 2, 1))
    for key, text in texts.items():
        putchunk(file, b"iTXt", key.encode() + bytes(5) + text.encode())
    packer = zlib.compressobj()
    for band in bands(figure, dpi, monitor):
        lines = np.zeros(
            (len(band), 1 + band.shape[1] * channels), dtype=np.uint8
        )  # each opens with filter 0
        for channel in range(channels):
            lines[:, 1 + channel :: channels] = band[..., channel]
        putchunk(file, b"IDAT", packer.compress(lines.data))
    putchunk(file, b"IDAT", packer.flush())
    putchunk(file, b"IEND")
    return file.getvalue()
