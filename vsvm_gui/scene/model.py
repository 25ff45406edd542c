"""The Scene: an immutable value that holds everything the user has made."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from vsvm_gui.data.features import Cell, Feature
from vsvm_gui.data.values import Record, Span, Value, bounds, check_span, check_value, fitted_range
from vsvm_gui.limits import (
    FARTHEST,
    MAX_BOXES,
    MAX_CLASSES,
    MAX_FEATURES,
    MAX_SAMPLES,
    MAX_VALUES,
    check_limit,
)
from vsvm_gui.scene.annotations import MOST_ANNOTATIONS, Annotation, Note
from vsvm_gui.scene.automatic import MOST_CHOICES, AnyChoice, TrainOn
from vsvm_gui.scene.display import Extent, Overlays
from vsvm_gui.scene.figure import MOST_PANELS, FigureSettings
from vsvm_gui.scene.goals import Homework
from vsvm_gui.scene.locks import LOCK_TITLES
from vsvm_gui.scene.settings import Model, Regression, Seed, VersionSpace

Role = Literal["training", "test"]
Index = Annotated[int, Meta(ge=0)]


class Sample(Record, frozen=True, omit_defaults=True, gc=False):
    """A point or a box, in the user's units. Regression needs no label.

    `values` holds a cell for each of the scene's features, or nothing if all are gaps. `x` and `y` go before
    the cells of the features on the axes, so that moving a sample, or choosing other axes, copies no row.
    """

    x: Value
    y: Value
    label: str | None = None
    role: Role = "training"
    values: tuple[Cell, ...] = ()
    note: Note | None = None
    subject: Index | None = None  # samples of one subject stay together in every split

    def __post_init__(self) -> None:
        x, y = self.x, self.y
        # Thousands are made in one gesture, and nearly all are plain points.
        if not (type(x) is type(y) is float and abs(x) + abs(y) <= FARTHEST):
            check_value("x", x)
            check_value("y", y)

    def __hash__(self) -> int:
        """Without `values`, which may be hundreds."""
        return hash((self.x, self.y, self.label))

    @property
    def is_box(self) -> bool:
        x, y = self.x, self.y
        return (isinstance(x, tuple) and x[0] < x[1]) or (isinstance(y, tuple) and y[0] < y[1])


class Unplaced(Record, frozen=True, gc=False):
    """A row with a gap on one of the two axes that the model trains on. Other axes bring it back."""

    place: Index  # among all rows
    sample: Sample  # only its `values` say where it lies


class Axis(Record, frozen=True, omit_defaults=True):
    """Solvers see `range` as [−1, 1]."""

    name: str = ""
    range: Span = (-1.0, 1.0)
    log: bool = False
    dates: bool = False  # the numbers are days since 1970-01-01

    def __post_init__(self) -> None:
        check_span("range", self.range, self.log)


class Axes(Record, frozen=True):
    x: Axis = Axis("x1")
    y: Axis = Axis("x2")

    @property
    def log(self) -> tuple[bool, bool]:
        return self.x.log, self.y.log


def fitted_axis(name: str, values: Iterable[Value]) -> Axis:
    """An axis whose range holds the values, with a little room on both sides."""
    return Axis(name, fitted_range(end for value in values for end in bounds(value)))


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
    features: tuple[Feature, ...] = ()  # none: the axes are the only two
    # Which of `features` lie along x and y. Where numbers run out, categories or the one feature stand in.
    on_axes: tuple[str, str] | None = None
    train_on: TrainOn = "axes"  # the features on the axes always train
    own_units: bool = False  # solvers see the numbers as they are, and not their ranges as [−1, 1]
    classes: tuple[str, ...] = ("+1", "-1")
    samples: tuple[Sample, ...] = ()
    unplaced: tuple[Unplaced, ...] = ()
    model: Model = VersionSpace()
    imported: bool = False  # from a table, so that what counts is how it does on rows held out
    automatic: tuple[AnyChoice, ...] = ()  # what was chosen from the data, in order
    view: Extent | None = None  # None: the axes' ranges
    slice_through: Index | None = None  # a sample; None: the medians
    overlays: Overlays = Overlays()
    annotations: tuple[Annotation, ...] = ()
    figure: FigureSettings = FigureSettings()
    panels: tuple["Scene", ...] = ()  # if there are any, the figure shows them and not this scene
    origin: Origin | None = None
    task: str = ""
    locked: tuple[str, ...] = ()  # keys of LOCK_TITLES
    homework: Homework | None = None

    def __post_init__(self) -> None:
        check_limit(len(self.samples), MAX_SAMPLES, "samples")
        check_limit(len(self.classes), MAX_CLASSES, "classes")
        check_limit(len(self.annotations), MOST_ANNOTATIONS, "annotations")
        check_limit(len(self.automatic), MOST_CHOICES, "automatic choices")
        check_limit(len(self.panels), MOST_PANELS, "panels")
        if any(panel.panels for panel in self.panels):
            raise ValueError("a scene in `panels` cannot have panels of its own")
        if len(self.samples) > MAX_BOXES:
            check_limit(self.box_count, MAX_BOXES, "boxes")
        if len(set(self.classes)) < len(self.classes):
            raise ValueError(f"`classes` names a class twice: {list(self.classes)}")
        if not self.classes and not self.is_regression:
            raise ValueError("`classes` is empty")
        if (positive := self.model.value("positive")) not in (None, *self.classes):
            raise ValueError(f"`model.positive` is {positive!r}, which is not in `classes`")
        for name in self.locked:
            if name not in LOCK_TITLES:
                raise ValueError(f"`locked` takes {', '.join(LOCK_TITLES)}, not {name!r}")
        self._check_features()
        # One edit makes several scenes, so thousands of samples are first checked without a Python loop.
        labels = set(map(attrgetter("label"), self.samples))
        widths = set(map(len, map(attrgetter("values"), self.samples)))
        if not (labels <= self._allowed_labels and widths <= {0, len(self.features)}):
            self._check_samples("samples", self.samples)
        self._check_samples("unplaced", [row.sample for row in self.unplaced])
        if any(self.axes.log):
            self._check_positive()

    def _check_features(self) -> None:
        check_limit(len(self.features), MAX_FEATURES, "features")
        check_limit(len(self.features) * len(self.samples), MAX_VALUES, "values (samples × features)")
        names = {feature.name: feature for feature in self.features}
        if len(names) < len(self.features):
            raise ValueError("`features` names a feature twice")
        if bool(names) != bool(self.on_axes) or len(set(self.on_axes or ())) < min(2, len(names)):
            raise ValueError("`on_axes` must name two different ones of `features`")
        for name in (*(self.on_axes or ()), *(() if isinstance(self.train_on, str) else self.train_on)):
            if name not in names:
                raise ValueError(f"`features` has none named {name!r}")
        numbers = [name for name, feature in names.items() if not feature.categories]
        for name in self.on_axes or ():
            if names[name].categories and not set(numbers) <= set(self.on_axes or ()):
                raise ValueError(f"{name!r} holds categories, and an axis needs numbers")
        if self.is_regression and not self.numeric_axes[1]:
            raise ValueError("A regression needs numbers to predict, and the y axis has none")

    def _check_samples(self, field: str, samples: Iterable[Sample]) -> None:
        allowed, count = self._allowed_labels, len(self.features)
        for index, sample in enumerate(samples):
            if sample.label not in allowed:
                found = "missing" if sample.label is None else repr(sample.label)
                raise ValueError(f"`{field}[{index}].label` is {found}; `classes` has {list(self.classes)}")
            if sample.values and len(sample.values) != count:
                raise ValueError(
                    f"`{field}[{index}]` has {len(sample.values)} `values` for {count} `features`"
                )

    def _check_positive(self) -> None:
        for side, name in enumerate("xy"):
            axis, places = getattr(self.axes, name), [bounds(getattr(s, name))[0] for s in self.samples]
            places += [getattr(self.view, name)[0]] if self.view else []
            places += [self.overlays.probe[side]] if self.overlays.probe else []
            if axis.log and (least := min(places, default=1)) <= 0:
                raise ValueError(
                    f"A logarithmic axis needs values above 0, and {axis.name or name} has {least:g}"
                )

    @property
    def _allowed_labels(self) -> set[str | None]:
        return {*self.classes, None} if self.is_regression else set(self.classes)

    @property
    def box_count(self) -> int:
        return sum(s.is_box for s in self.samples if type(s.x) is tuple or type(s.y) is tuple)

    @property
    def trains_on_boxes(self) -> bool:
        """Along the axes, or in another feature that trains."""
        others = self.trained_places[2:]
        rows = (sample.values for sample in self.samples if others and tuple in map(type, sample.values))
        return self.box_count > 0 or any(type(row[place]) is tuple for row in rows for place in others)

    @property
    def is_regression(self) -> bool:
        return isinstance(self.model, Regression)

    @property
    def home(self) -> Extent:
        return Extent(self.axes.x.range, self.axes.y.range)

    @property
    def snap_step(self) -> float | None:
        """A logarithmic axis has no even grid."""
        return None if any(self.axes.log) else self.overlays.grid

    @property
    def groups(self) -> tuple[Group, ...]:
        """The positive class first, then each other class or all of them as one. Regression has one group."""
        if self.is_regression:
            return (Group("Samples", (*self.classes, None)),)
        chosen = self.model.value("positive")
        positive = self.classes[0] if chosen is None else chosen
        rest = tuple(name for name in self.classes if name != positive)
        if self.model.value("multiclass") == "pairs" or len(rest) < 2:
            return tuple(Group(name, (name,)) for name in (positive, *rest))
        return Group(positive, (positive,)), Group(f"not {positive}", rest)

    @property
    def has_rare_class(self) -> bool:
        """One with under a third as many training samples as another, which a plain SVM would give up."""
        labels = Counter(sample.label for sample in self.samples if sample.role == "training")
        sizes = [size for group in self.groups if (size := sum(labels[label] for label in group.labels))]
        return bool(sizes) and 3 * min(sizes) < max(sizes)

    @property
    def class_tolerances(self) -> dict[str, float]:
        """Of a tolerant model, by class. An infinite one is never ruled out."""
        own = dict(zip(self.classes, self.model.value("class_tolerances"), strict=False))
        given = {name: own.get(name, self.model.value("tolerance")) for name in self.classes}
        return {name: math.inf if tolerance is None else tolerance for name, tolerance in given.items()}

    @property
    def axis_places(self) -> tuple[int, int]:
        """Where the axes stand in `all_features`."""
        if not self.on_axes:
            return 0, 1
        names = [feature.name for feature in self.features]
        return names.index(self.on_axes[0]), names.index(self.on_axes[1])

    @property
    def all_features(self) -> tuple[Feature, ...]:
        """`features`, or else the two axes, with the scales that the axes have now."""
        features = list(self.features or (Feature(self.axes.x.name), Feature(self.axes.y.name)))
        for place, side in self.sides.items():
            axis = getattr(self.axes, side)
            features[place] = replace(features[place], range=axis.range, log=axis.log, dates=axis.dates)
        return tuple(features)

    @property
    def trained_places(self) -> tuple[int, ...]:
        """Where the model's features stand in `all_features`: x, y, and then the others in their order."""
        on_axes = tuple(dict.fromkeys(self.axis_places))
        if self.train_on == "axes":
            return on_axes
        chosen = (i for i, f in enumerate(self.features) if self.train_on == "all" or f.name in self.train_on)
        return *on_axes, *(place for place in chosen if place not in on_axes)

    @property
    def is_sliced(self) -> bool:
        """Whether the axes cannot show the whole model: it has more features, or they are not two numbers."""
        return len(self.trained_places) > 2 or not self.has_plane

    @property
    def has_score_view(self) -> bool:
        """The plane shows points' answers, and so not a model that goes by the sizes of a table's boxes."""
        return self.is_sliced or (self.imported and self.model.sees_sizes and self.box_count > 0)

    @property
    def is_by_score(self) -> bool:
        """Whether the picture places each sample by the model's score. Play needs the plane of a slice."""
        wants_slice = self.overlays.slice or self.overlays.is_at_a_step
        return self.has_score_view and not (wants_slice and self.has_plane)

    @property
    def numeric_axes(self) -> tuple[bool, bool]:
        """Whether x and y hold numbers. Along an axis that does not, every sample lies at 0."""
        if not self.on_axes:
            return True, True
        x, y = (self.features[place] for place in self.axis_places)
        return not x.categories, not y.categories and y is not x

    @property
    def has_plane(self) -> bool:
        return all(self.numeric_axes)

    @property
    def sides(self) -> dict[int, Literal["x", "y"]]:
        """By their places in `all_features`, the features whose values are a sample's `x` or `y`."""
        (ix, iy), (has_x, has_y) = self.axis_places, self.numeric_axes
        return ({ix: "x"} if has_x else {}) | ({iy: "y"} if has_y else {})  # type: ignore[return-value]
