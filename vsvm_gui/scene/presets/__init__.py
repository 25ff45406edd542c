"""The ready-made scenes of the gallery."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.resources import files

from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits.blackboard import four_points
from vsvm_gui.scene.file import SUFFIX, parse_scene
from vsvm_gui.scene.generators import GENERATORS, generate
from vsvm_gui.scene.model import Origin, Scene
from vsvm_gui.scene.presets import papers
from vsvm_gui.scene.presets.opening import points_and_boxes

GENERATED, PAPERS, REAL = "Generated", "From the papers", "Real data"

_IRIS_CREDIT = "Measured by Edgar Anderson and published by R. A. Fisher (1936); from scikit-learn."
_CANCER_CREDIT = (
    "Breast Cancer Wisconsin (Diagnostic), by W. H. Wolberg, W. N. Street and O. L. Mangasarian (1995); "
    "from scikit-learn."
)
_SMIRNOV = "Smirnov, Sprinkhuizen-Kuyper, Nalbantov and Vanderlooy"
_UTKIN = "Utkin, Chekh and Zhuk"


@dataclass(frozen=True)
class Preset:
    key: str
    title: str
    section: str
    description: str
    scene: Callable[[], Scene]
    credit: str = ""
    origin: Origin | None = None  # set when the scene is a generator's own, and so can be varied


def _stored(key: str) -> Scene:
    name = f"{key}{SUFFIX}"
    return parse_scene((files("vsvm_gui.resources") / "examples" / name).read_bytes(), name)


def _real(key: str, title: str, description: str, credit: str) -> Preset:
    return Preset(key, title, REAL, description, partial(_stored, key), credit)


def _figure(key: str, title: str, description: str, scene: Callable[[], Scene], original: str) -> Preset:
    credit = f"In the spirit of {original}. The original data are not published."
    return Preset(key, title, PAPERS, description, scene, credit)


PRESETS = (
    *(
        Preset(
            key, made.title, GENERATED, made.description, partial(generate, made.origin), origin=made.origin
        )
        for key, made in GENERATORS.items()
    ),
    Preset(
        "points-and-boxes",
        "Points and boxes",
        GENERATED,
        "Both papers in one picture: a boundary, a volume, and each box's worst-case points.",
        points_and_boxes,
    ),
    Preset(
        "blackboard",
        "Blackboard",
        GENERATED,
        "Four points on a grid, in their own units: work out w, b and α by hand, and compare.",
        four_points,
    ),
    _figure(
        "two-volumes",
        "Two volumes",
        "The volume at C = 30 is hatched; at C = 1000 it reaches the dashed lines.",
        papers.two_volumes,
        f"Figure 2 of {_SMIRNOV}",
    ),
    _figure(
        "small-intervals",
        "Small intervals",
        "With small boxes the midpoints (dashed) do nearly as well as the worst case.",
        partial(papers.intervals, papers.SMALL_BOXES),
        f"Figure 1 of {_UTKIN}",
    ),
    _figure(
        "large-intervals",
        "Large intervals",
        "With large boxes the midpoints' boundary (dashed) cuts through them.",
        partial(papers.intervals, papers.LARGE_BOXES),
        f"Figure 1 of {_UTKIN}",
    ),
    _figure(
        "set-z",
        "Three boxes for Z",
        "Few enough samples to draw Algorithm 2's set: open Explore ▸ The Set Z.",
        papers.three_samples,
        f"Figure 3 of {_UTKIN}",
    ),
    _real("iris", "Iris petals", "Versicolor against virginica; the misfits are set aside.", _IRIS_CREDIT),
    _real("iris-species", "Iris, three species", "All 150 flowers, with one vote per pair.", _IRIS_CREDIT),
    _real("breast-cancer", "Breast cancer", "569 tumours as boxes: mean ± standard error.", _CANCER_CREDIT),
    _real(
        "breast-cancer-few",
        "Breast cancer, few",
        "Every eighth tumour, so that each box can be seen from the back row.",
        _CANCER_CREDIT,
    ),
)


def preset(key: str) -> Preset:
    for candidate in PRESETS:
        if candidate.key == key:
            return candidate
    raise InputError(f"`preset` must be one of {', '.join(each.key for each in PRESETS)}, not {key!r}.")


def opening_scene() -> Scene:
    return points_and_boxes()
