"""An axis of the plot, with plain, logarithmic or date ticks."""

import math
from typing import Any

import pyqtgraph as pg

SECONDS_A_DAY = 86_400


class Ruler(pg.DateAxisItem):
    """Its range is in decades when logarithmic, and in seconds for dates."""

    def __init__(self, side: str) -> None:
        self.shows_dates = False
        super().__init__(orientation=side, utcOffset=0)

    @property
    def _kind(self) -> Any:
        return pg.DateAxisItem if self.shows_dates else pg.AxisItem

    def tickValues(self, *arguments: Any) -> Any:
        return self._kind.tickValues(self, *arguments)

    def tickStrings(self, *arguments: Any) -> Any:
        return self._kind.tickStrings(self, *arguments)

    def logTickStrings(self, values: Any, scale: float, spacing: float) -> list[str]:
        return [f"{10**value:.6g}" for value in values]

    def logTickValues(self, low: float, high: float, size: float, ticks: Any) -> Any:
        """Round numbers, however few or many decades there are."""
        if high - low > 4:
            return [(spacing, values) for spacing, values in ticks if spacing >= 1]
        if high - low < 0.8:
            round_ones = self._plain_ticks(10**low, 10**high, size)
        else:
            round_ones = [m * 10.0**power for power in range(int(low) - 1, int(high) + 1) for m in (1, 2, 5)]
        return [(None, [math.log10(value) for value in round_ones if 10**low <= value <= 10**high])]

    def _plain_ticks(self, low: float, high: float, size: float) -> list[float]:
        spacing = self.tickSpacing(low, high, size)[0][0]
        return [step * spacing for step in range(math.ceil(low / spacing), math.floor(high / spacing) + 1)]

    def linkToView(self, view: Any) -> None:
        """DateAxisItem would confine the view to the years 1 to 9999."""
        pg.AxisItem.linkToView(self, view)
