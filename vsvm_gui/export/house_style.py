"""The matplotlib settings under which every figure is made."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib

from vsvm_gui.scene.figure import Font
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# These come with matplotlib, so they are the same everywhere.
FAMILIES: dict[Font, str] = {"sans": "DejaVu Sans", "serif": "STIXGeneral"}
MATH_FONTS: dict[Font, str] = {"sans": "dejavusans", "serif": "stix"}

_STYLE: dict[str, Any] = {
    "text.parse_math": False,
    # Hinting and snapping would move things in the PNG alone.
    "text.hinting": "no_hinting",
    "path.snap": False,
    "path.simplify": False,
    "pdf.fonttype": 42,
    "svg.hashsalt": "VSVM Lab",
    "timezone": "UTC",  # which `rcdefaults` leaves alone
}
# matplotlib's settings, its formula parser and its caches are shared, so one thread draws at a time.
_turn = threading.RLock()


@contextmanager
def house_style(
    font_size: float = 8.0, monitor: Monitor = unmonitored, font: Font = "sans"
) -> Iterator[None]:
    """Build and save a figure inside this, whatever the user's matplotlibrc says. Solve before it."""
    while not _turn.acquire(timeout=0.02):
        monitor(Progress(stage="Waiting for another figure"))
    try:
        settings: dict[Any, Any] = {
            **_STYLE,
            "font.size": font_size,
            "font.family": FAMILIES[font],
            "mathtext.fontset": MATH_FONTS[font],
        }
        with matplotlib.rc_context():
            matplotlib.rcdefaults()
            matplotlib.rcParams.update(settings)
            yield
    finally:
        _turn.release()
