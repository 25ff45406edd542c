"""The second models that a scene can be compared with, and the words that tell models apart."""

from collections.abc import Sequence
from typing import cast

from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS, SEARCH_TITLES, Search
from vsvm_gui.scene.settings import METHODS, Model, Regression, Tolerant
from vsvm_gui.solvers.kernel_traits import KERNEL_TITLES

HOLD = "These settings, held"

_SEARCH_WORDS = {"ascent": "", "published": ", enumerated", "milp": ", by MILP"}


def comparisons(scene: Scene) -> dict[str, Model]:
    """By title. `HOLD` keeps the present model in sight while its settings are changed."""
    model, chosen = scene.model, scene.overlays.compare
    options = {HOLD: model, **_other_methods(scene)}
    if chosen is not None and chosen not in options.values():
        is_same_method = chosen.method == model.method
        options[
            f"Held: {distinction(chosen, [model]) or chosen.title}"
            if is_same_method
            else f"{chosen.title}, own settings"
        ] = chosen
    return options


def following(before: Scene, after: Scene) -> Model | None:
    """Another method that had the scene's settings keeps up with them. Any other stays as it is."""
    chosen = before.overlays.compare
    if chosen is None:
        return None
    title = next((title for title, other in _other_methods(before).items() if other == chosen), None)
    return chosen if title is None else _other_methods(after).get(title)


def distinction(model: Model, others: Sequence[Model]) -> str:
    """What sets the model apart: its method, and each setting that differs among those that have it."""
    words = [model.title] if any(other.method != model.method for other in others) else []
    if model.searches and any(
        other.method == model.method and other.value("search") != model.value("search") for other in others
    ):
        words.append(SEARCH_TITLES[model.value("search")])
    if any(other.kernel != model.kernel for other in others):
        words.append(KERNEL_TITLES[model.kernel])
    for name in model.parameters:
        if any(name in other.parameters and other.value(name) != model.value(name) for other in others):
            words.append(f"{PARAMETERS[name].symbol} = {model.value(name):g}")
    if any(
        other.method == model.method and other.value("misfits") != model.value("misfits") for other in others
    ):
        words.append("misfits kept" if model.value("misfits") == "keep" else "misfits set aside")
    if any(other.value("class_weight") != model.value("class_weight") for other in others):
        words.append("classes weighed equally" if model.value("class_weight") else "samples weighed equally")
    if isinstance(model, Tolerant) and any(
        isinstance(other, Tolerant) and other.guard_far != model.guard_far for other in others
    ):
        words.append("far points guarded" if model.guard_far else "far points unguarded")
    if (
        isinstance(model, Tolerant)
        and model.class_tolerances
        and any(
            isinstance(other, Tolerant) and other.class_tolerances != model.class_tolerances
            for other in others
        )
    ):
        words.append(tolerances_text(model))
    return ", ".join(words)


def tolerances_text(model: Tolerant) -> str:
    return "by class " + " / ".join("∞" if each is None else f"{each:g}" for each in model.class_tolerances)


def _other_methods(scene: Scene) -> dict[str, Model]:
    """Each takes over the scene's kernel and parameters wherever it can."""
    options = {}
    for method, kind in METHODS.items():
        if kind is not Regression and not scene.is_regression:
            base = scene.model.changed(method=method, search="ascent")
            for search in base.usable_searches or ("ascent",):
                other = base.changed(search=cast(Search, search))
                if other != scene.model:
                    options[kind.title + _SEARCH_WORDS[search]] = other
    return options
