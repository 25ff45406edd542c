"""One settings class per method, and the table of methods. The panel builds itself from these."""

from typing import Annotated, Any, ClassVar, Unpack

import msgspec
from msgspec import Meta

from vsvm_gui.data.values import Record
from vsvm_gui.errors import InputError
from vsvm_gui.scene.parameters import (
    ClassWeight,
    Misfits,
    Multiclass,
    ParameterName,
    Search,
    SettingChanges,
    SettingName,
)
from vsvm_gui.solvers.interval.methods import KERNELS, LINF_KERNELS, SEARCHES, USUAL_NU, capped_nu
from vsvm_gui.solvers.kernel_traits import KERNEL_TRAITS

Positive = Annotated[float, Meta(ge=1e-12, le=1e12)]
NotNegative = Annotated[float, Meta(ge=0, le=1e12)]
Seed = Annotated[int, Meta(ge=0, lt=2**32)]
BoxSize = Annotated[float, Meta(ge=0, le=1000)]
Degree = Annotated[int, Meta(ge=1, le=10)]


# What a method takes a box to mean.
CENTRE = "A box counts as its centre"
WHOLE_BOX = "All of a box belongs to its class"
ONE_POINT = "One point in a box belongs to its class"
ONE_OBJECT = "A box is one object, with a size"


class _Choices(msgspec.Struct):
    """What a method does where it offers no such choice."""

    search: Search = "ascent"
    misfits: Misfits = "keep"
    positive: str | None = None
    class_weight: ClassWeight = None
    multiclass: Multiclass = "pairs"


class Settings(Record, frozen=True, kw_only=True, tag_field="method"):
    """What all methods share. Every length is in the solvers' units, where each axis runs from −1 to 1."""

    title: ClassVar[str]
    summary: ClassVar[str]
    box_meaning: ClassVar[str]  # the panel's list is grouped by it
    # The module of this name in solution/methods solves the method, and that in picture/methods draws it.
    family: ClassVar[str]
    solver: ClassVar[str]  # the folder of `solvers` whose `warm_up` compiles what it needs
    estimator: ClassVar[str]  # the public class that fits the same model
    estimator_method: ClassVar[str | None] = None  # that class's `method`, if it is not this one's name
    kernels: ClassVar[tuple[str, ...]]  # the default first
    searches: ClassVar[tuple[str, ...]] = ()
    own_parameters: ClassVar[tuple[ParameterName, ...]] = ("C",)
    abstains: ClassVar[bool] = False  # on points too, and not only on boxes astride its boundary
    # Or else f rests on plain support vectors. Overlapping boxes can make the worst case hopeless.
    seeks_worst_points: ClassVar[bool] = True
    has_unit_margin: ClassVar[bool] = True  # at f = ±1, so that on points it is the ordinary SVM
    has_adversary: ClassVar[bool] = False  # it is made of the ordinary SVM on points of the boxes, with its C

    kernel: str = "rbf"
    gamma: Positive | None = None  # None: the kernel's default
    random_state: Seed = 0
    box_scale: BoxSize = 1.0

    def __post_init__(self) -> None:
        if self.kernel not in self.kernels:
            allowed = ", ".join(self.kernels)
            raise ValueError(f"`kernel` of {self.method} must be one of {allowed}, not {self.kernel!r}")
        if self.searches and self.value("search") not in self.usable_searches:
            allowed = ", ".join(self.usable_searches)
            raise ValueError(
                f"`search` of {self.method} with the {self.kernel} kernel must be one of {allowed}, "
                f"not {self.value('search')!r}"
            )

    @property
    def method(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def sees_sizes(self) -> bool:
        """Whether a box is one query, whose answer need not be that of any point in it."""
        return self.box_meaning == ONE_OBJECT

    @classmethod
    def has(cls, name: SettingName) -> bool:
        return name in cls.__struct_fields__

    @classmethod
    def searches_with(cls, kernel: str) -> tuple[str, ...]:
        return cls.searches

    @property
    def usable_searches(self) -> tuple[str, ...]:
        return self.searches_with(self.kernel)

    @property
    def is_long_search(self) -> bool:
        """Enumeration or MILP, which the window starts only when asked."""
        return bool(self.value("search") != "ascent")

    @property
    def parameters(self) -> tuple[ParameterName, ...]:
        """The numbers that apply to this method and kernel."""
        return (*self.own_parameters, *KERNEL_TRAITS[self.kernel].parameters, "box_scale")

    def value(self, name: SettingName) -> Any:
        if name == "gamma" and self.gamma is None:
            return KERNEL_TRAITS[self.kernel].usual_gamma
        is_implied = name in _Choices.__struct_fields__ and not self.has(name)
        return getattr(_Choices() if is_implied else self, name)

    def changed(self, **changes: Unpack[SettingChanges]) -> "Model":
        """A validated copy. A new method or kernel keeps whichever settings still apply.

        Any method may be asked for one of `_Choices`, and one that does not offer it goes its own way.
        """
        fields = {**msgspec.structs.asdict(self), "method": self.method}
        kind = METHODS.get(changes.get("method", self.method))
        if kind is None:
            raise InputError(f"The method must be one of {', '.join(METHODS)}, not {changes['method']!r}.")
        if kind is not type(self):
            fields = {name: value for name, value in fields.items() if name in kind.__struct_fields__}
            if self.kernel not in kind.kernels:
                fields["kernel"] = kind.kernels[0]
        kernel = changes.get("kernel", fields["kernel"])
        if kind is not type(self) or self.value("search") not in kind.searches_with(kernel):
            fields.pop("search", None)
        if "tolerance" in changes:  # one for all
            fields.pop("class_tolerances", None)
        not_offered = set(_Choices.__struct_fields__) - set(kind.__struct_fields__)
        fields |= {name: value for name, value in changes.items() if name not in not_offered}
        if lacking := sorted(set(fields) - {"method", *kind.__struct_fields__}):
            raise InputError(f"{kind.title} has no setting `{lacking[0]}`.")
        try:
            msgspec.convert(changes, _Choices)
            return msgspec.convert(fields, Model)
        except msgspec.ValidationError as error:
            raise InputError(f"That setting cannot be used: {explain(error)}.") from error


class Svm(Settings, frozen=True, kw_only=True, tag="svm"):
    title = "Ordinary SVM"
    summary = "The boundary with the widest margin. C is the price of a sample inside it."
    box_meaning = CENTRE
    family = solver = "svm"
    seeks_worst_points = False
    estimator, estimator_method = "IntervalSVC", "midpoint"
    has_adversary = True
    kernels = ("rbf", "poly", "linear")

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0
    positive: str | None = None
    class_weight: ClassWeight = None
    multiclass: Multiclass = "pairs"


class VersionSpace(Settings, frozen=True, kw_only=True, tag="version-space"):
    title = "Version space SVM"
    summary = "Answers only where no consistent SVM would say otherwise."
    box_meaning = WHOLE_BOX
    family = solver = "version_space"
    abstains = True
    estimator = "VersionSpaceSVC"
    kernels = ("rbf", "poly", "linear")

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0
    misfits: Misfits = "keep"
    positive: str | None = None
    class_weight: ClassWeight = None


class Tolerant(Settings, frozen=True, kw_only=True, tag="tolerant"):
    title = "Tolerant version space"
    summary = "Answers only where no nearly as good SVM would say otherwise. Noise never empties it."
    box_meaning = WHOLE_BOX
    family = "tolerant"
    solver = "version_space"
    abstains = True
    estimator = "TolerantSVC"
    kernels = ("rbf", "poly", "linear")
    own_parameters = ("C", "tolerance")

    C: Positive = 10.0
    tolerance: NotNegative = 1.0
    # In the order of the scene's `classes`, in place of `tolerance`. None: that class is never ruled out.
    class_tolerances: tuple[NotNegative | None, ...] = ()
    guard_far: bool = True
    degree: Degree = 3
    coef0: NotNegative = 1.0
    positive: str | None = None
    class_weight: ClassWeight = None


class IntervalSettings(Settings, frozen=True, kw_only=True):
    """What the interval SVMs share."""

    family = solver = "interval"
    estimator = "IntervalSVC"
    optimum: ClassVar[str] = ""  # the name of an optimum, where that is not of the worst case

    positive: str | None = None
    class_weight: ClassWeight = None
    multiclass: Multiclass = "rest"


class Minimax(IntervalSettings, frozen=True, kw_only=True, tag="minimax"):
    title = "Minimax (worst case)"
    summary = "The SVM that does best on the worst point of every box."
    box_meaning = WHOLE_BOX
    kernels = KERNELS["minimax"]
    has_adversary = True

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0


class Worlds(Settings, frozen=True, kw_only=True, tag="worlds"):
    title = "Possible worlds"
    summary = "Draws a point from each box many times over, and answers where all those SVMs agree."
    box_meaning = ONE_POINT
    family = solver = "worlds"
    seeks_worst_points = False
    abstains = True
    estimator = "IntervalSVC"
    kernels = KERNELS["worlds"]
    has_adversary = True
    own_parameters = ("C", "n_worlds")

    C: Positive = 10.0
    n_worlds: Annotated[int, Meta(ge=1, le=9999)] = 99
    degree: Degree = 3
    coef0: NotNegative = 1.0
    positive: str | None = None
    class_weight: ClassWeight = None


class L2(IntervalSettings, frozen=True, kw_only=True, tag="l2"):
    title = "Algorithm 1 (L2)"
    summary = "Seeks the one point per box that makes the ordinary SVM's task hardest."
    box_meaning = ONE_POINT
    kernels = KERNELS["l2"]
    searches = SEARCHES["l2"]
    has_adversary = True

    C: Positive = 1.0
    sigma2: Positive = 1.0
    search: Search = "ascent"


class Linf(IntervalSettings, frozen=True, kw_only=True, tag="linf"):
    title = "Algorithm 2 (L∞)"
    summary = "Seeks the one point per box that makes the L∞ SVM's linear program hardest."
    box_meaning = ONE_POINT
    kernels = KERNELS["linf"]
    searches = SEARCHES["linf"]
    optimum = "Least Q proved"
    has_unit_margin = False
    own_parameters = ("nu",)

    nu: Annotated[float, Meta(ge=1e-6, le=1)] = USUAL_NU
    sigma2: Positive = 1.0
    search: Search = "ascent"

    def usable_nu(self, n_minus: int, n_plus: int) -> float:
        return capped_nu(self.nu, n_minus, n_plus)

    @classmethod
    def searches_with(cls, kernel: str) -> tuple[str, ...]:
        return tuple(search for search in cls.searches if kernel in LINF_KERNELS[search])


class Midpoint(IntervalSettings, frozen=True, kw_only=True, tag="midpoint"):
    title = "Midpoints"
    summary = "The ordinary SVM on the boxes' centres, judged by the whole boxes."
    box_meaning = CENTRE
    kernels = KERNELS["midpoint"]
    has_adversary = True
    seeks_worst_points = False
    optimum = "Optimal for the midpoints"

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0
    sigma2: Positive = 1.0


class Endpoints(IntervalSettings, frozen=True, kw_only=True, tag="endpoints"):
    title = "Endpoints"
    summary = "An ordinary SVM that takes the two ends of each interval as two features."
    box_meaning = ONE_OBJECT
    kernels = KERNELS["endpoints"]
    seeks_worst_points = False
    optimum = "Optimal for the endpoints"

    C: Positive = 10.0


class Hausdorff(IntervalSettings, frozen=True, kw_only=True, tag="hausdorff"):
    title = "Hausdorff distance"
    summary = "An ordinary SVM whose kernel measures the distance between whole boxes."
    box_meaning = ONE_OBJECT
    kernels = KERNELS["hausdorff"]
    seeks_worst_points = False
    optimum = "Optimal for this distance"

    C: Positive = 10.0


class Regression(Settings, frozen=True, kw_only=True, tag="regression"):
    title = "Interval regression"
    summary = "The curve whose ε-tube holds the boxes best, in the worst case."
    box_meaning = "The curve should fit all of a box"
    family = "regression"
    solver = "interval"
    estimator = "IntervalSVR"
    kernels = KERNELS["regression"]
    own_parameters = ("C", "epsilon")

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0
    epsilon: NotNegative = 0.1
    coverage: Annotated[float, Meta(ge=0, lt=1)] = 0.9  # of the predicted intervals; 0 gives the ε-tube


# The table of methods, in the order of the panel.
Model = (
    Svm
    | VersionSpace
    | Tolerant
    | Minimax
    | Worlds
    | L2
    | Linf
    | Midpoint
    | Endpoints
    | Hausdorff
    | Regression
)

METHODS: dict[str, type[Model]] = {str(kind.__struct_config__.tag): kind for kind in Model.__args__}


def explain(error: msgspec.ValidationError) -> str:
    """msgspec's message with the field first: "samples[3].x: Expected `float`…"."""
    problem, separator, path = str(error).rpartition(" - at `$")
    return f"{path.strip('.`')}: {problem}" if separator else str(error)
