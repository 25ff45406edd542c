"""One settings class per method. The panel builds itself from these."""

from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from vsvm_gui.errors import InputError

Positive = Annotated[float, Meta(ge=1e-12, le=1e12)]
NotNegative = Annotated[float, Meta(ge=0, le=1e12)]
Seed = Annotated[int, Meta(ge=0, lt=2**32)]

_KERNEL_PARAMETERS = {
    "linear": (),
    "poly": ("gamma", "degree", "coef0"),
    "rbf": ("gamma",),
    "triangular": ("sigma2",),
    "epanechnikov": ("sigma2",),
}


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of the scene file. A misspelt field is refused rather than ignored."""


class Settings(Record, frozen=True, kw_only=True, tag_field="method"):
    """What all methods share. Every length is in the solvers' units, where each axis runs from −1 to 1."""

    title: ClassVar[str]
    summary: ClassVar[str]
    kernels: ClassVar[tuple[str, ...]]
    searches: ClassVar[tuple[str, ...]] = ()
    own_parameters: ClassVar[tuple[str, ...]] = ("C",)

    kernel: str = "rbf"
    gamma: Positive | None = None  # None: the kernel's default
    degree: Annotated[int, Meta(ge=1, le=10)] = 3
    coef0: NotNegative = 1.0
    sigma2: Positive = 1.0
    epsilon: NotNegative = 0.1
    search: Literal["ascent", "published", "milp"] = "ascent"
    misfits: Literal["keep", "set-aside"] = "keep"
    random_state: Seed = 0
    positive: str | None = None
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

    @property
    def method(self) -> str:
        return str(self.__struct_config__.tag)

    @classmethod
    def searches_with(cls, kernel: str) -> tuple[str, ...]:
        return cls.searches

    @property
    def usable_searches(self) -> tuple[str, ...]:
        return self.searches_with(self.kernel)

    @property
    def is_long_search(self) -> bool:
        """Enumeration or MILP, which the window starts only when asked."""
        return bool(self.searches) and self.search != "ascent"

    @property
    def parameters(self) -> tuple[str, ...]:
        """The numbers that apply to this method and kernel."""
        return (*self.own_parameters, *_KERNEL_PARAMETERS[self.kernel], "box_scale")

    def value(self, name: str) -> Any:
        if name == "gamma" and self.gamma is None:
            return 1.0 if self.kernel == "poly" else 2.5
        return getattr(self, name)

    def changed(self, **changes: Any) -> "Model":
        """A validated copy. A new method or kernel keeps whichever choices still apply."""
        fields = {**msgspec.structs.asdict(self), "method": self.method}
        kind = METHODS.get(changes.get("method", self.method))
        if kind is None:
            raise InputError(f"The method must be one of {', '.join(METHODS)}, not {changes['method']!r}.")
        if kind is not type(self):
            fields = {name: value for name, value in fields.items() if name in kind.__struct_fields__}
            if self.kernel not in kind.kernels:
                fields["kernel"] = kind.kernels[0]
            if "C" in fields and fields["C"] == type(self)().value("C"):
                del fields["C"]  # an untouched C becomes the new method's default
            fields["search"] = "ascent"
        if fields["search"] not in kind.searches_with(changes.get("kernel", fields["kernel"])):
            fields["search"] = "ascent"
        try:
            return msgspec.convert({**fields, **changes}, Model)
        except msgspec.ValidationError as error:
            raise InputError(f"That setting cannot be used: {explain(error)}.") from error


class VersionSpace(Settings, frozen=True, kw_only=True, tag="version-space"):
    title = "Version space SVM"
    summary = "Answers only where no consistent SVM would say otherwise."
    kernels = ("rbf", "poly", "linear")

    C: Positive = 10.0


class Minimax(Settings, frozen=True, kw_only=True, tag="minimax"):
    title = "Minimax (worst case)"
    summary = "The SVM that does best on the worst point of every box."
    kernels = ("rbf", "linear")

    C: Positive = 10.0


class L2(Settings, frozen=True, kw_only=True, tag="l2"):
    title = "Algorithm 1 (L2)"
    summary = "Seeks the one point per box that makes the ordinary SVM's task hardest."
    kernels = ("triangular", "epanechnikov", "rbf", "linear")
    searches = ("ascent", "published")

    C: Positive = 1.0


class Linf(Settings, frozen=True, kw_only=True, tag="linf"):
    title = "Algorithm 2 (L∞)"
    summary = "Seeks the one point per box that makes the L∞ SVM's linear program hardest."
    kernels = ("triangular", "epanechnikov", "rbf", "linear")
    searches = ("ascent", "published", "milp")
    own_parameters = ("nu",)

    nu: Annotated[float, Meta(ge=1e-6, le=1)] = 0.5

    def usable_nu(self, n_minus: int, n_plus: int) -> float:
        """A larger ν would leave the set Z empty."""
        return min(self.nu, 2 * min(n_minus, n_plus) / (n_minus + n_plus))

    @classmethod
    def searches_with(cls, kernel: str) -> tuple[str, ...]:
        return cls.searches[: {"triangular": 3, "epanechnikov": 2}.get(kernel, 1)]


class Midpoint(Settings, frozen=True, kw_only=True, tag="midpoint"):
    title = "Midpoints"
    summary = "The ordinary SVM. A box counts as its centre."
    kernels = ("rbf", "poly", "linear", "triangular", "epanechnikov")

    C: Positive = 10.0


class Hausdorff(Settings, frozen=True, kw_only=True, tag="hausdorff"):
    title = "Hausdorff distance"
    summary = "An ordinary SVM whose kernel measures the distance between whole boxes."
    kernels = ("rbf",)

    C: Positive = 10.0


class Regression(Settings, frozen=True, kw_only=True, tag="regression"):
    title = "Interval regression"
    summary = "The curve whose ε-tube holds the boxes best, in the worst case."
    kernels = ("rbf", "linear")
    own_parameters = ("C", "epsilon")

    C: Positive = 10.0


Model = VersionSpace | Minimax | L2 | Linf | Midpoint | Hausdorff | Regression

METHODS: dict[str, type[Model]] = {str(kind.__struct_config__.tag): kind for kind in Model.__args__}


def explain(error: msgspec.ValidationError) -> str:
    """msgspec's message with the field first: "samples[3].x: Expected `float`…"."""
    problem, separator, path = str(error).rpartition(" - at `$")
    return f"{path.strip('.`')}: {problem}" if separator else str(error)
