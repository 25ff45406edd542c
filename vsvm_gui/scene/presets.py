"""The ready-made scenes of the gallery and the Examples menu."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.resources import files

from vsvm_gui.errors import InputError
from vsvm_gui.scene.file import SUFFIX, parse_scene
from vsvm_gui.scene.generators import GENERATORS, generate
from vsvm_gui.scene.model import Origin, Scene

GENERATED, PAPERS, REAL = "Generated", "From the papers", "Real data"

_IRIS_CREDIT = "Measured by Edgar Anderson and published by R. A. Fisher (1936); from scikit-learn."
_CANCER_CREDIT = (
    "Breast Cancer Wisconsin (Diagnostic), by W. H. Wolberg, W. N. Street and O. L. Mangasarian (1995); "
    "from scikit-learn."
)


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


PRESETS = (
    *(
        Preset(
            key, made.title, GENERATED, made.description, partial(generate, made.origin), origin=made.origin
        )
        for key, made in GENERATORS.items()
    ),
    _real("iris", "Iris petals", "Versicolor against virginica; the misfits are set aside.", _IRIS_CREDIT),
    _real("iris-species", "Iris, three species", "All 150 flowers, with one vote per pair.", _IRIS_CREDIT),
    _real("breast-cancer", "Breast cancer", "569 tumours as boxes: mean ± standard error.", _CANCER_CREDIT),
)


def preset(key: str) -> Preset:
    for candidate in PRESETS:
        if candidate.key == key:
            return candidate
    raise InputError(f"`preset` must be one of {', '.join(each.key for each in PRESETS)}, not {key!r}.")


def opening_scene() -> Scene:
    return preset("moons").scene()
