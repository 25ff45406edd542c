"""How fine the first, coarse picture may be, so that a drag keeps up with the mouse on any machine."""

from dataclasses import replace

from vsvm_gui.picture.model import View

# The long and the short side. Maps start from a lattice of 21 points a side, which these refine evenly.
_GRIDS = ((161, 81), (81, 81), (81, 41), (41, 41), (29, 29), (29, 17))
# Half a frame at 60 Hz: painting takes the other half.
_TARGET_SECONDS = 0.008
_CROWD = 250  # samples


class Pace:
    def __init__(self) -> None:
        self._step = 0
        self._streak = 0  # of passes that were too slow, or below 0, that had time to spare

    def sketch(self, view: View, samples: int, dragging: bool) -> View:
        """Each vote costs in proportion to the samples, so a crowded scene starts more coarsely."""
        step = min(2, (samples - 1) // _CROWD) if samples else 0
        if dragging:
            # The last grids lose the islands round single samples, which a crowd has none of.
            step = min(max(step, self._step), len(_GRIDS) - 1 if samples > _CROWD else 2)
        columns, rows = _GRIDS[step][:: 1 if view.columns >= view.rows else -1]
        return replace(view, columns=min(columns, view.columns), rows=min(rows, view.rows))

    def note(self, seconds: float) -> None:
        """Of a pass in a drag. It takes a few alike to change the grid, or the outlines would shimmer."""
        if seconds > _TARGET_SECONDS:
            self._streak = max(self._streak, 0) + 1
        else:
            self._streak = min(self._streak, 0) - 1 if seconds < _TARGET_SECONDS / 2 else 0
        if self._streak >= 2 or self._streak <= -10:
            self._step = min(max(self._step + (1 if self._streak > 0 else -1), 0), len(_GRIDS) - 1)
            self._streak = 0
