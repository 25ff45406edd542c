"""One settings class per method, and the table of methods. The panel builds itself from these."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Unpack

import msgspec
from msgspec import Meta

from vsvm_gui.data.values import Record
from vsvm_gui.errors import InputError
from vsvm_gui.scene.parameters import Misfits, Multiclass, ParameterName, Search, SettingChanges, SettingName
from vsvm_gui.solvers.interval.methods import KERNELS, LINF_KERNELS, SEARCHES, capped_nu

Positive = Annotated[float, Meta(ge=1e-12, le=1e12)]
NotNegative = Annotated[float, Meta(ge=0, le=1e12)]
Seed = Annotated[int, Meta(ge=0, lt=2**32)]
Degree = Annotated[int, Meta(ge=1, le=10)]

_KERNEL_PARAMETERS: dict[str, tuple[ParameterName, ...]] = {
    "linear": (),
    "poly": ("gamma", "degree", "coef0"),
    "rbf": ("gamma",),
    "triangular": ("sigma2",),
    "epanechnikov": ("sigma2",),
}
# Files and programs may give these to any method. One that has no use for them passes them over.
SHARED_NAMES = ("degree", "coef0", "sigma2", "epsilon", "search", "misfits", "positive", "multiclass")


class _PassingOver(msgspec.StructMeta):
    def __call__(cls, **fields: Any) -> Any:
        return super().__call__(**_own(cls.__struct_fields__, fields))


class Settings(Record, metaclass=_PassingOver, frozen=True, kw_only=True, tag_field="method"):
    """What all methods share. Every length is in the solvers' units, where each axis runs from −1 to 1."""

    title: ClassVar[str]
    summary: ClassVar[str]
    # The module of this name in solution/methods solves the method, and that in picture/methods draws it.
    family: ClassVar[str]
    estimator: ClassVar[str] = "IntervalSVC"  # the public class that fits the same model
    kernels: ClassVar[tuple[str, ...]]
    # Kernels that a switch to this method does not carry over, since saved lessons rely on that.
    only_on_request: ClassVar[tuple[str, ...]] = ()
    searches: ClassVar[tuple[str, ...]] = ()
    own_parameters: ClassVar[tuple[ParameterName, ...]] = ("C",)
    abstains: ClassVar[bool] = False  # on points too, and not only on boxes astride its boundary

    kernel: str = "rbf"
    gamma: Positive | None = None  # None: the kernel's default
    random_state: Seed = 0
    box_scale: Annotated[float, Meta(ge=0, le=1000)] = 1.0

    def __post_init__(self) -> None:
        if self.kernel not in self.kernels:
            allowed = ", ".join(self.kernels)
            raise ValueError(f"`kernel` of {self.method} must be one of {allowed}, not {self.kernel!r}")
        if self.searches and self.search not in self.usable_searches:
            allowed = ", ".join(self.usable_searches)
            raise ValueError(
                f"`search` of {self.method} with the {self.kernel} kernel must be one of {allowed}, "
                f"not {self.search!r}"
            )

    # How each of SHARED_NAMES reads where a method lacks the field.
    @property
    def degree(self) -> int:
        return 3

    @property
    def coef0(self) -> float:
        return 1.0

    @property
    def sigma2(self) -> float:
        return 1.0

    @property
    def epsilon(self) -> float:
        return 0.1

    @property
    def search(self) -> Search:
        return "ascent"

    @property
    def misfits(self) -> Misfits:
        return "keep"

    @property
    def positive(self) -> str | None:
        return None

    @property
    def multiclass(self) -> Multiclass:
        return "pairs"

    @property
    def method(self) -> str:
        return str(self.__struct_config__.tag)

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
        return self.search != "ascent"

    @property
    def parameters(self) -> tuple[ParameterName, ...]:
        """The numbers that apply to this method and kernel."""
        return (*self.own_parameters, *_KERNEL_PARAMETERS[self.kernel], "box_scale")

    def value(self, name: SettingName) -> Any:
        if name == "gamma" and self.gamma is None:
            return 1.0 if self.kernel == "poly" else 2.5
        return getattr(self, name)

    def changed(self, **changes: Unpack[SettingChanges]) -> "Model":
        """A validated copy. A new method or kernel keeps whichever choices still apply."""
        fields = {**msgspec.structs.asdict(self), "method": self.method}
        kind = METHODS.get(changes.get("method", self.method))
        if kind is None:
            raise InputError(f"The method must be one of {', '.join(METHODS)}, not {changes['method']!r}.")
        if kind is not type(self):
            fields = {name: value for name, value in fields.items() if name in kind.__struct_fields__}
            if self.kernel not in kind.kernels or self.kernel in kind.only_on_request:
                fields["kernel"] = kind.kernels[0]
        kernel = changes.get("kernel", fields["kernel"])
        if kind is not type(self) or self.search not in kind.searches_with(kernel):
            fields.pop("search", None)
        try:
            return msgspec.convert(own_fields({**fields, **changes}), Model)
        except msgspec.ValidationError as error:
            raise InputError(f"That setting cannot be used: {explain(error)}.") from error


class Svm(Settings, frozen=True, kw_only=True, tag="svm"):
    title = "Ordinary SVM"
    summary = "The boundary with the widest margin. C is the price of a sample inside it."
    family = "svm"
    kernels = ("rbf", "poly", "linear")

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0
    positive: str | None = None
    multiclass: Multiclass = "pairs"


class VersionSpace(Settings, frozen=True, kw_only=True, tag="version-space"):
    title = "Version space SVM"
    summary = "Answers only where no consistent SVM would say otherwise."
    family = "version_space"
    abstains = True
    estimator = "VersionSpaceSVC"
    kernels = ("rbf", "poly", "linear")

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0
    misfits: Misfits = "keep"
    positive: str | None = None


class Tolerant(Settings, frozen=True, kw_only=True, tag="tolerant"):
    title = "Tolerant version space"
    summary = "Answers only where no nearly as good SVM would say otherwise. Noise never empties it."
    family = "tolerant"
    abstains = True
    estimator = "TolerantSVC"
    kernels = ("rbf", "poly", "linear")
    own_parameters = ("C", "tolerance")

    C: Positive = 10.0
    tolerance: NotNegative = 1.0
    guard_far: bool = False
    degree: Degree = 3
    coef0: NotNegative = 1.0
    positive: str | None = None


class IntervalSettings(Settings, frozen=True, kw_only=True):
    """What the interval SVMs share."""

    family = "interval"

    positive: str | None = None
    multiclass: Multiclass = "rest"


class Minimax(IntervalSettings, frozen=True, kw_only=True, tag="minimax"):
    title = "Minimax (worst case)"
    summary = "The SVM that does best on the worst point of every box."
    kernels = KERNELS["minimax"]
    only_on_request = ("poly",)

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0


class L2(IntervalSettings, frozen=True, kw_only=True, tag="l2"):
    title = "Algorithm 1 (L2)"
    summary = "Seeks the one point per box that makes the ordinary SVM's task hardest."
    kernels = KERNELS["l2"]
    searches = SEARCHES["l2"]

    C: Positive = 1.0
    sigma2: Positive = 1.0
    search: Search = "ascent"


class Linf(IntervalSettings, frozen=True, kw_only=True, tag="linf"):
    title = "Algorithm 2 (L∞)"
    summary = "Seeks the one point per box that makes the L∞ SVM's linear program hardest."
    kernels = KERNELS["linf"]
    searches = SEARCHES["linf"]
    own_parameters = ("nu",)

    nu: Annotated[float, Meta(ge=1e-6, le=1)] = 0.5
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
    kernels = KERNELS["midpoint"]

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0
    sigma2: Positive = 1.0


class Hausdorff(IntervalSettings, frozen=True, kw_only=True, tag="hausdorff"):
    title = "Hausdorff distance"
    summary = "An ordinary SVM whose kernel measures the distance between whole boxes."
    kernels = KERNELS["hausdorff"]

    C: Positive = 10.0


class Regression(Settings, frozen=True, kw_only=True, tag="regression"):
    title = "Interval regression"
    summary = "The curve whose ε-tube holds the boxes best, in the worst case."
    family = "regression"
    estimator = "IntervalSVR"
    kernels = KERNELS["regression"]
    only_on_request = ("poly",)
    own_parameters = ("C", "epsilon")

    C: Positive = 10.0
    degree: Degree = 3
    coef0: NotNegative = 1.0
    epsilon: NotNegative = 0.1


# The table of methods, in the order of the panel.
Model = Svm | VersionSpace | Tolerant | Minimax | L2 | Linf | Midpoint | Hausdorff | Regression

METHODS: dict[str, type[Model]] = {str(kind.__struct_config__.tag): kind for kind in Model.__args__}


def own_fields(written: Any) -> Any:
    """A model as a file gives it, without the shared names that its method has no use for."""
    method = written.get("method") if isinstance(written, dict) else None
    kind = METHODS.get(method) if isinstance(method, str) else None
    return _own(kind.__struct_fields__, written) if kind else written


def _own(names: tuple[str, ...], fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name in names or name not in SHARED_NAMES}


def explain(error: msgspec.ValidationError) -> str:
    """msgspec's message with the field first: "samples[3].x: Expected `float`…"."""
    problem, separator, path = str(error).rpartition(" - at `$")
    return f"{path.strip('.`')}: {problem}" if separator else str(error)
