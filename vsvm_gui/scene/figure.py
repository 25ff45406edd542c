"""How a scene is exported: the page, its style, and the sweep."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from vsvm_gui.data.values import Record
from vsvm_gui.errors import InputError
from vsvm_gui.scene.parameters import ParameterName

Font = Literal["sans", "serif"]
LegendPosition = Literal["auto", "below", "right", "upper-left", "upper-right", "lower-left", "lower-right"]
Mark = Literal[
    "up", "down", "square", "diamond", "pentagon", "left", "right", "star", "hexagon", "sparkle", "circle"
]
Swept = Literal[ParameterName, "method", "kernel"]

MOST_PANELS = 120
RANGES: dict[str, tuple[float, float]] = {
    "width_mm": (20, 2000),
    "height_mm": (20, 2000),
    "dpi": (30, 4800),
    "font_size": (3, 96),
    "aspect": (0.2, 10),
    "columns": (1, MOST_PANELS),
}
# The slide preset's type. It gives way to the next size while the plots would be cramped.
SLIDE_FONT_SIZES = (16.0, 14.0, 12.0, 11.0, 10.0, 9.0)
_PRINT = {"height_mm": None, "dpi": 600.0, "font_size": 8.0, "font": "serif", "legend_position": "below"}
PRESETS: dict[str, dict[str, Any]] = {
    "column": {"width_mm": 85.0, **_PRINT},
    "page": {"width_mm": 175.0, **_PRINT},
    "slide": {
        "width_mm": 254.0,
        "height_mm": 142.875,
        "dpi": 192.0,
        "font_size": SLIDE_FONT_SIZES[0],
        "font": "sans",
        "legend_position": "auto",
        "fill": True,
    },
}


class Sweep(Record, frozen=True):
    """Several values of one setting: side-by-side panels, or the frames of an animation."""

    parameter: Swept
    values: Annotated[tuple[float | str, ...], Meta(min_length=1, max_length=MOST_PANELS)]

    def __post_init__(self) -> None:
        takes_names = self.parameter in ("method", "kernel")
        for value in self.values:
            if isinstance(value, str) != takes_names:
                kind = "names" if takes_names else "numbers"
                raise ValueError(f"a sweep of `{self.parameter}` takes {kind}, not {value!r}")


def check_ranges(settings: Mapping[str, Any], spelt: Callable[[str], str]) -> None:
    """`spelt` gives a setting's name as the user knows it."""
    for name, (low, high) in RANGES.items():
        if (value := settings.get(name)) is not None and not low <= value <= high:
            raise InputError(f"{spelt(name)} must lie between {low:g} and {high:g}, not at {value:g}.")


def _within(name: str) -> Meta:
    low, high = RANGES[name]
    return Meta(ge=low, le=high)


class FigureSettings(Record, frozen=True, kw_only=True, omit_defaults=True):
    width_mm: Annotated[float, _within("width_mm")] = 120.0
    height_mm: Annotated[float, _within("height_mm")] | None = None  # None: as high as its plots need
    dpi: Annotated[float, _within("dpi")] = 300.0
    font_size: Annotated[float, _within("font_size")] = 8.0
    font: Font = "sans"
    aspect: Annotated[float, _within("aspect")] | None = None  # a plot's width over its height
    fill: bool = False  # the plots take the whole of a set height, unless `aspect` is set too
    title: str = ""
    axis_titles: tuple[tuple[str, str], ...] = ()  # an axis's name, and what the author writes in its place
    legend: bool = True
    legend_position: LegendPosition = "below"  # auto: beside a single plot of set height, and else below
    colours: tuple[str, ...] = ()  # "#rrggbb" for the first classes of the legend
    marks: tuple[Mark, ...] = ()  # likewise
    greyscale: bool = False
    transparent: bool = False
    embed_scene: bool | None = None  # None: only if the image shows all that the scene holds
    sweep: Sweep | None = None
    columns: Annotated[int, _within("columns")] | None = None  # None: as many as stay legible
    captions: tuple[str | None, ...] = ()  # panel by panel; None or no entry: automatic, and "": none

    @property
    def fills_page(self) -> bool:
        return self.fill and self.height_mm is not None and self.aspect is None

    def __post_init__(self) -> None:
        for colour in self.colours:
            if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
                raise ValueError(f"`colours` takes codes such as #0072b2, not {colour!r}")
        for mark in self.marks:
            if mark not in get_args(Mark):
                raise ValueError(f"`marks` takes {', '.join(get_args(Mark))}, not {mark!r}")
