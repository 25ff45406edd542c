"""The Scene: an immutable value that holds everything the user has made."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from vsvm_gui.limits import MAX_BOXES, MAX_CLASSES, MAX_SAMPLES, check_limit
from vsvm_gui.scene.display import (
    FARTHEST,
    Extent,
    FigureSettings,
    Overlays,
    Span,
    check_coordinates,
    check_span,
)
from vsvm_gui.scene.parameters import CONTROL_TITLES
from vsvm_gui.scene.settings import Model, Record, Regression, Seed, VersionSpace

Value = float | Span


def bounds(value: Value) -> Span:
    return value if isinstance(value, tuple) else (value, value)


def between(a: float, b: float) -> Value:
    """The interval between two numbers, or the number if they are the same."""
    return float(a) if a == b else (float(min(a, b)), float(max(a, b)))


class Sample(Record, frozen=True, omit_defaults=True, gc=False):
    """A point or a box, in the user's units. Regression needs no label."""

    x: Value
    y: Value
    label: str | None = None

    def __post_init__(self) -> None:
        for name, value in (("x", self.x), ("y", self.y)):
            low, high = bounds(value)
            check_coordinates(name, (low, high))
            if low > high:
                raise ValueError(f"`{name}` has its lower bound {low:g} above its upper bound {high:g}")

    @property
    def is_box(self) -> bool:
        x, y = self.x, self.y
        return (isinstance(x, tuple) and x[0] < x[1]) or (isinstance(y, tuple) and y[0] < y[1])


class Axis(Record, frozen=True):
    """Solvers see `range` as [−1, 1]."""

    name: str = ""
    range: Span = (-1.0, 1.0)

    def __post_init__(self) -> None:
        check_span("range", self.range)


class Axes(Record, frozen=True):
    x: Axis = Axis("x1")
    y: Axis = Axis("x2")


def fitted_axis(name: str, values: Iterable[Value]) -> Axis:
    """An axis whose range holds the values, with a little room on both sides."""
    ends = [end for value in values for end in bounds(value)] or [0.0]
    low, high = min(ends), max(ends)
    size = max(abs(low), abs(high))
    room = 0.08 * (high - low) if high - low > max(1e-90, 1e-10 * size) else max(0.1 * size, 1.0)
    return Axis(name, (max(float(low - room), -FARTHEST), min(float(high + room), FARTHEST)))


class Origin(Record, frozen=True, kw_only=True):
    """The generator that made the samples, and so knows their true concept."""

    generator: str
    size: Annotated[int, Meta(ge=2, le=MAX_SAMPLES)] = 40
    noise: Annotated[float, Meta(ge=0, le=1)] = 0.1
    box_width: Annotated[float, Meta(ge=0, le=2)] = 0.0
    label_noise: Annotated[float, Meta(ge=0, le=0.5)] = 0.0
    seed: Seed = 0


@dataclass(frozen=True)
class Group:
    """A class as the present method sees it."""

    name: str
    labels: tuple[str | None, ...]


class Scene(Record, frozen=True, kw_only=True):
    axes: Axes = Axes()
    classes: tuple[str, ...] = ("+1", "-1")
    samples: tuple[Sample, ...] = ()
    model: Model = VersionSpace()
    view: Extent | None = None  # None: the axes' ranges
    overlays: Overlays = Overlays()
    figure: FigureSettings = FigureSettings()
    origin: Origin | None = None
    task: str = ""
    locked: tuple[str, ...] = ()  # keys of CONTROL_TITLES

    def __post_init__(self) -> None:
        check_limit(len(self.samples), MAX_SAMPLES, "samples")
        check_limit(len(self.classes), MAX_CLASSES, "classes")
        if len(self.samples) > MAX_BOXES:
            check_limit(sum(sample.is_box for sample in self.samples), MAX_BOXES, "boxes")
        if len(set(self.classes)) < len(self.classes):
            raise ValueError(f"`classes` names a class twice: {list(self.classes)}")
        if not self.classes and not self.is_regression:
            raise ValueError("`classes` is empty")
        if self.model.positive not in (None, *self.classes):
            raise ValueError(f"`model.positive` is {self.model.positive!r}, which is not in `classes`")
        for name in self.locked:
            if name not in CONTROL_TITLES:
                raise ValueError(f"`locked` takes {', '.join(CONTROL_TITLES)}, not {name!r}")
        allowed = {*self.classes, None} if self.is_regression else set(self.classes)
        for index, sample in enumerate(self.samples):
            if sample.label not in allowed:
                found = "missing" if sample.label is None else repr(sample.label)
                raise ValueError(f"`samples[{index}].label` is {found}; `classes` has {list(self.classes)}")

    @property
    def is_regression(self) -> bool:
        return isinstance(self.model, Regression)

    @property
    def home(self) -> Extent:
        return Extent(self.axes.x.range, self.axes.y.range)

    @property
    def groups(self) -> tuple[Group, ...]:
        """The positive class first. Two-class methods set it against the rest; regression has one group."""
        if self.is_regression:
            return (Group("Samples", (*self.classes, None)),)
        positive = self.classes[0] if self.model.positive is None else self.model.positive
        rest = tuple(name for name in self.classes if name != positive)
        if isinstance(self.model, VersionSpace) or len(rest) < 2:
            return tuple(Group(name, (name,)) for name in (positive, *rest))
        return Group(positive, (positive,)), Group(f"not {positive}", rest)
