"""VSVM Lab: SVMs that know their limits."""

from importlib import import_module
from typing import Any

__version__ = "1.0.0"

# Loaded on first use, because scikit-learn takes longer to import than the window takes to show.
# `__init__.pyi` gives their types.
_HOMES = {
    "VersionSpaceSVC": "estimators.version_space",
    "TolerantSVC": "estimators.tolerant",
    "IntervalSVC": "estimators.interval_classifier",
    "IntervalSVR": "estimators.interval_regressor",
    "BoxScaler": "estimators.scaler",
    "extend_volume": "study.volume_extension",
    "Scene": "scene.model",
    "load_scene": "scene.file",
    "save_scene": "scene.file",
    "scene_estimator": "solution.estimator",
    "draw_scene": "export.notebook",
    "BoundaryDisplay": "export.estimator_display",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
