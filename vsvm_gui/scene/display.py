"""The parts of a scene that change what is shown, and never the model."""

from typing import Annotated, Literal

from msgspec import Meta

from vsvm_gui.data.features import Cell
from vsvm_gui.data.values import Record, Span, check_coordinates, check_span
from vsvm_gui.limits import FARTHEST, MAX_SAMPLES, check_limit
from vsvm_gui.scene.settings import Model, Positive

BoxStyle = Literal["auto", "outlines", "crosses"]

LAYERS = {
    "regions": "Answered regions",
    "volume": "Volume",
    "boundary": "Boundary",
    "margins": "Margins, slack and tube",
    "band": "Predicted band",
    "samples": "Samples",
    "support": "Support vectors",
    "worst": "Worst-case points",
    "misfits": "Misfits and overlaps",
}


class Extent(Record, frozen=True):
    """A rectangle of the plane, in the user's units."""

    x: Span
    y: Span

    def __post_init__(self) -> None:
        check_span("x", self.x)
        check_span("y", self.y)


class OwnLine(Record, frozen=True):
    """A student's line through two points, with a margin whose width is in the solvers' units."""

    start: tuple[float, float]
    end: tuple[float, float]
    width: Positive

    def __post_init__(self) -> None:
        check_coordinates("start", self.start)
        check_coordinates("end", self.end)
        if self.start == self.end:
            raise ValueError("`start` and `end` must be different points")


class Overlays(Record, frozen=True, kw_only=True, omit_defaults=True):
    hidden: tuple[str, ...] = ()  # keys of LAYERS
    probe: tuple[float, float] | None = None
    probe_size: Span = (0.0, 0.0)  # half-widths that make it a box; in decades along a logarithmic axis
    new_rows: tuple[
        tuple[Cell, ...], ...
    ] = ()  # of an applied table: a cell for each of the scene's features
    probed_row: Annotated[int, Meta(ge=0)] | None = None  # which of those is explained
    slice: bool = False  # a model of more features is shown as a slice, and not by score
    reliability_map: bool = False
    check_assumption: bool = False
    concept: bool = False
    fan: bool = False  # of a version space's members
    adversary: bool = False
    # For each sample, where its true point is put: as fractions of its sides, in the solvers' columns.
    true_points: tuple[tuple[float, ...], ...] = ()
    compare: Model | None = None  # a second model; it shares the first one's box size and positive class
    round: Annotated[int, Meta(ge=1)] | None = None  # show the step that ends this round of the search
    step: Annotated[int, Meta(ge=1)] | None = None  # show this step of Play, not the result
    boxes: BoxStyle = "auto"  # crosses where outlines would be a thicket
    w: bool = False  # the arrow w and the margin's width, of a linear SVM
    shading: bool = False  # by the value of f
    bump: Annotated[int, Meta(ge=0)] | None = None  # the sample whose share of f is drawn
    line: OwnLine | None = None
    grid: Annotated[float, Meta(gt=0, le=FARTHEST)] | None = None  # its step; drawn samples snap to it

    @property
    def probed(self) -> int | None:
        """`probed_row`, unless the new rows have gone."""
        return self.probed_row if (self.probed_row or 0) < len(self.new_rows) else None

    @property
    def hides_boundary(self) -> bool:
        return "boundary" in self.hidden

    @property
    def is_at_a_step(self) -> bool:
        return bool(self.step or self.round)

    def __post_init__(self) -> None:
        if self.probe:
            check_coordinates("probe", self.probe)
        if not all(0 <= size <= FARTHEST for size in self.probe_size):
            raise ValueError(f"`probe_size` takes two numbers of at least 0, not {list(self.probe_size)}")
        check_limit(len(self.new_rows), MAX_SAMPLES, "new rows")
        if not all(0 <= share <= 1 for placed in self.true_points for share in placed):
            raise ValueError("`true_points` takes fractions of each box's sides, from 0 to 1")
        for layer in self.hidden:
            if layer not in LAYERS:
                raise ValueError(f"`hidden` takes {', '.join(LAYERS)}, not {layer!r}")
