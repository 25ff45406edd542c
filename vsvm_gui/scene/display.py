"""The parts of a scene that change what is shown, and never the model."""

from typing import Annotated, Literal

from msgspec import Meta

from vsvm_gui.limits import FARTHEST
from vsvm_gui.scene.settings import Model, Positive, Record

Span = tuple[float, float]

LAYERS = {
    "regions": "Answered regions",
    "volume": "Volume",
    "boundary": "Boundary",
    "margins": "Margins and tube",
    "samples": "Samples",
    "support": "Support vectors",
    "worst": "Worst-case points",
    "misfits": "Misfits and overlaps",
}


def check_coordinates(name: str, numbers: tuple[float, float]) -> None:
    # Not a msgspec constraint: one on a float in a union with a tuple crashes the interpreter.
    for number in numbers:
        if not abs(number) <= FARTHEST:
            raise ValueError(f"`{name}` must lie between -{FARTHEST:g} and {FARTHEST:g}, not at {number:g}")


def check_span(name: str, span: Span) -> None:
    check_coordinates(name, span)
    low, high = span
    if not high - low > max(1 / FARTHEST, 1e-12 * max(abs(low), abs(high))):
        raise ValueError(f"`{name}` must run from a lower to a clearly higher number, not {list(span)}")


class Extent(Record, frozen=True):
    """A rectangle of the plane, in the user's units."""

    x: Span
    y: Span

    def __post_init__(self) -> None:
        check_span("x", self.x)
        check_span("y", self.y)


class Overlays(Record, frozen=True, kw_only=True, omit_defaults=True):
    hidden: tuple[str, ...] = ()  # keys of LAYERS
    probe: tuple[float, float] | None = None
    pinned_C: Positive | None = None
    reliability_map: bool = False
    check_assumption: bool = False
    concept: bool = False
    compare: Model | None = None  # a second method; it shares the first one's box size and positive class
    round: Annotated[int, Meta(ge=1)] | None = None  # show this round of the search, not its result

    def __post_init__(self) -> None:
        if self.probe:
            check_coordinates("probe", self.probe)
        for layer in self.hidden:
            if layer not in LAYERS:
                raise ValueError(f"`hidden` takes {', '.join(LAYERS)}, not {layer!r}")


class Sweep(Record, frozen=True):
    """Several values of one parameter: side-by-side panels, or the frames of an animation."""

    parameter: Literal["C", "nu", "epsilon", "gamma", "sigma2", "degree", "coef0", "box_scale"]
    values: Annotated[tuple[float, ...], Meta(min_length=1, max_length=120)]


class FigureSettings(Record, frozen=True, kw_only=True, omit_defaults=True):
    width_mm: Annotated[float, Meta(ge=20, le=2000)] = 120.0
    dpi: Annotated[float, Meta(ge=30, le=4800)] = 300.0
    font_size: Annotated[float, Meta(ge=3, le=96)] = 8.0
    title: str = ""
    legend: bool = True
    greyscale: bool = False
    transparent: bool = False
    embed_scene: bool = True
    sweep: Sweep | None = None
