"""How each setting is named, explained and slid."""

from dataclasses import dataclass
from typing import Literal, TypedDict

Search = Literal["ascent", "published", "milp"]
Misfits = Literal["keep", "set-aside"]
ClassWeight = Literal["balanced"] | None  # balanced: all classes weigh the same in all
Multiclass = Literal["pairs", "rest"]  # one model per pair of classes, or the positive one against the rest
ParameterName = Literal[
    "C", "tolerance", "nu", "epsilon", "gamma", "sigma2", "degree", "coef0", "n_worlds", "box_scale"
]
SettingName = (
    ParameterName
    | Literal[
        "method",
        "kernel",
        "search",
        "misfits",
        "guard_far",
        "class_tolerances",
        "class_weight",
        "positive",
        "multiclass",
        "random_state",
    ]
    | Literal["coverage"]
)


class SettingChanges(TypedDict, total=False):
    """New values of some settings."""

    method: str
    kernel: str
    search: Search
    misfits: Misfits
    guard_far: bool
    class_weight: ClassWeight
    class_tolerances: tuple[float | None, ...]
    positive: str | None
    multiclass: Multiclass
    random_state: int
    C: float
    tolerance: float
    nu: float
    epsilon: float
    coverage: float
    gamma: float | None
    sigma2: float
    degree: int
    coef0: float
    n_worlds: int
    box_scale: float


@dataclass(frozen=True)
class Parameter:
    symbol: str
    explanation: str
    low: float  # the slider's ends; a typed value may lie beyond them
    high: float
    scale: Literal["log", "linear", "integer"] = "log"


PARAMETERS: dict[ParameterName, Parameter] = {
    "C": Parameter(
        "C",
        "The price of a sample inside the margin. A larger C fits the samples more closely, "
        "and makes a version space SVM answer less often.",
        0.01,
        1e4,
    ),
    "tolerance": Parameter(
        "Tolerance",
        "How much worse than the best SVM a rival may be: at 1, by the price of one more sample on the "
        "boundary. A larger tolerance gives fewer answers, and fewer wrong ones.",
        0.001,
        100,
    ),
    "nu": Parameter(
        "ν",
        "About the share of samples allowed inside the margin: ν = 1/(Cn). "
        "It cannot exceed twice the share of the smaller class.",
        0.02,
        1,
    ),
    "epsilon": Parameter(
        "ε", "The half-height of the tube in which errors are free. An axis runs from −1 to 1.", 0.005, 1
    ),
    "gamma": Parameter(
        "γ",
        "How quickly the kernel changes with distance. A larger γ allows a more winding boundary.",
        0.05,
        100,
    ),
    "sigma2": Parameter(
        "σ²",
        "The reach of the kernel: samples farther apart do not see each other. An axis runs from −1 to 1.",
        0.05,
        20,
    ),
    "degree": Parameter("Degree", "The degree of the polynomial: 1 gives lines, 2 conics.", 1, 7, "integer"),
    "coef0": Parameter("c₀", "The weight of the polynomial's lower powers.", 0, 5, "linear"),
    "n_worlds": Parameter(
        "Worlds",
        "How many times a point is drawn from every box. With N worlds, the SVM of the true points "
        "contradicts about 1 answer in N + 1 at most, if those points lie anywhere in their boxes alike.",
        1,
        199,
        "integer",
    ),
    "box_scale": Parameter(
        "Box size", "Grows or shrinks every box about its centre. 0 leaves the midpoints.", 0, 3, "linear"
    ),
}

SEARCH_TITLES = {
    "ascent": "Ascent over whole boxes",
    "published": "Enumeration, as published",
    "milp": "MILP, with proof",
}

# What a lesson's step can speak of.
CONTROL_TITLES: dict[str, str] = {
    "samples": "Samples",
    "method": "Method",
    "kernel": "Kernel",
    "search": "Search",
    "misfits": "Setting misfits aside",
    "positive": "Positive class",
    "layers": "Hidden layers",
    **{name: parameter.symbol for name, parameter in PARAMETERS.items()},
}
