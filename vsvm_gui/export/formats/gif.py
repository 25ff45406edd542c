"""Frames as an animated GIF."""

from collections.abc import Iterator, Sequence
from io import BytesIO

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from vsvm_gui.errors import LimitError
from vsvm_gui.export.formats.png import bands
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# The encoder holds every frame at once, twice over.
MAX_ANIMATION_PIXELS = 300_000_000
MAX_FRAME_PIXELS = 16_000_000

_PASS_MS = 4000
_PAUSE_MS = 1000


def check_animation(columns: int, rows: int, frames: int) -> None:
    if columns * rows > MAX_FRAME_PIXELS or columns * rows * frames > MAX_ANIMATION_PIXELS:
        raise LimitError(
            f"An animation {columns:,} pixels wide with {frames} frames is too large: the limit is "
            f"{MAX_FRAME_PIXELS // 10**6} million pixels a frame and {MAX_ANIMATION_PIXELS // 10**6} million "
            "in all. Lower the dpi, the width or the number of frames."
        )


def frame_times(frames: int, each: float | None = None) -> list[int]:
    """In milliseconds, with a rest on the last frame. Unless `each` is given, about four seconds in all."""
    each = each or min(max(round(_PASS_MS / frames, -1), 60), _PAUSE_MS)
    return [int(each)] * (frames - 1) + [int(each) + _PAUSE_MS]


def gif_frame(figure: Figure, dpi: float) -> Image.Image:
    pixels = np.concatenate([band[..., :3].copy() for band in bands(figure, dpi, unmonitored)])
    # Dithering would make flat regions shimmer.
    return Image.fromarray(pixels).quantize(method=Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)


def gif_bytes(frames: Sequence[Image.Image], times: list[int], monitor: Monitor) -> bytes:
    def later_frames() -> Iterator[Image.Image]:
        for index in range(1, len(frames)):
            monitor(Progress(index, len(frames), stage="Packing the frames"))
            yield frames[index]

    file = BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=later_frames(), duration=times, loop=0)
    return file.getvalue()
