"""The ways of older files, which nothing else knows. Each step makes a file read as it did when it was saved.

A step stands in its table with the format that it leads to, and edits the decoded fields in place. It runs
before they are validated, so it leaves alone whatever it does not recognise.
"""

import re
from collections.abc import Callable
from typing import Any

import msgspec

from vsvm_gui.errors import InputError
from vsvm_gui.scene.formulas import as_typed, pieces
from vsvm_gui.scene.locks import LOCK_TITLES, SETTINGS
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import METHODS, Model, VersionSpace

VERSION = 3  # of scene files and lesson files
UNNUMBERED_LESSON = 2  # lesson files had no `version` before format 3

Fields = dict[str, Any]

# Before format 3, any method might be given these, and passed over those that it had no use for.
_SHARED = ("degree", "coef0", "sigma2", "epsilon", "search", "misfits", "positive", "multiclass")
_BRACKETS = {r"\(": "(", r"\[ ": "\\[\xa0"}
_OLD_SETTING_LOCKS = (*_SHARED[:-1], "kernel", "C", "tolerance", "nu", "gamma", "box_scale")


def _part(fields: Fields, name: str) -> Fields:
    """An object of the file; a loose empty one where there is none."""
    part = fields.get(name)
    return part if isinstance(part, dict) else {}


def _models(scene: Fields) -> tuple[Fields, Fields]:
    """The scene's own, and the one that it is compared with."""
    return _part(scene, "model"), _part(_part(scene, "overlays"), "compare")


def _pass_over(settings: Fields, method: object) -> None:
    if isinstance(method, str) and method in METHODS:
        for name in set(_SHARED) - set(METHODS[method].__struct_fields__):
            settings.pop(name, None)


def _unused_settings(scene: Fields) -> None:
    for model in _models(scene):
        _pass_over(model, model.get("method"))


def _pinned_c(scene: Fields) -> None:
    """`pinned_C` went before `compare` in a version space, and did nothing with another method."""
    overlays = _part(scene, "overlays")
    model = _part(scene, "model") or {"method": "version-space"}
    if (C := overlays.pop("pinned_C", None)) is not None and model.get("method") == "version-space":
        overlays["compare"] = model | {"C": C}


def _unguarded(scene: Fields) -> None:
    for model in _models(scene):
        if model.get("method") == "tolerant":
            model.setdefault("guard_far", False)


def _unguarded_in_a_lesson(given: Fields, before: Model) -> None:
    if given.get("method") == "tolerant" != before.method:
        given.setdefault("guard_far", False)


def _imported(scene: Fields) -> None:
    """Only a table gave a scene more than two features."""
    if isinstance(features := scene.get("features"), list) and len(features) > 2:
        scene["imported"] = True


def _listed(fields: Fields, name: str, kind: type) -> list[Any]:
    items = fields.get(name)
    return [item for item in items if isinstance(item, kind)] if isinstance(items, list) else []


def _retyped(text: Any, had_formulas: object = False) -> Any:
    """Text was plain unless `formulas` was set, and then any two dollar signs held a formula."""
    if not isinstance(text, str):
        return text
    if had_formulas is not True:
        return as_typed(text)
    parts = re.split(r"(?<!\\)\$", text)
    spelt_out = "".join(rf"\({part}\)" if at % 2 else part for at, part in enumerate(parts))
    return text if len(parts) % 2 == 0 or list(pieces(text)) == list(pieces(spelt_out)) else spelt_out


def _formulas_everywhere(scene: Fields) -> None:
    notes = (_part(sample, "note") for sample in _listed(scene, "samples", dict))
    for written in (*_listed(scene, "annotations", dict), *notes):
        if "text" in written:
            written["text"] = _retyped(written["text"], written.pop("formulas", False))
    figure = _part(scene, "figure")
    had_formulas = figure.pop("formulas", False)
    for owner, name in ((figure, "title"), (scene, "task"), (_part(scene, "homework"), "question")):
        if name in owner:
            owner[name] = _retyped(owner[name], owner is figure and had_formulas)
    if isinstance(captions := figure.get("captions"), list):
        figure["captions"] = [_retyped(caption, had_formulas) for caption in captions]
    for pair in _listed(figure, "axis_titles", list):
        pair[1:] = [_retyped(title, had_formulas) for title in pair[1:]]


def _shown_as_a_slice(scene: Fields) -> None:
    """A model of more features, or of the sizes of a table's boxes, was always shown so."""
    is_by_size = scene.get("imported") and _part(scene, "model").get("method") == "hausdorff"
    if (is_by_size or scene.get("train_on", "axes") != "axes") and isinstance(
        scene.setdefault("overlays", {}), dict
    ):
        scene["overlays"]["slice"] = True


def _no_band(scene: Fields) -> None:
    """A regression was drawn with its tube alone. A lesson's step that names no layers keeps those it has."""
    is_whole = "samples" in scene or "hidden" in _part(scene, "overlays")
    if is_whole and _part(scene, "model").get("method") == "regression":
        overlays = scene.setdefault("overlays", {})
        if isinstance(overlays, dict) and isinstance(hidden := overlays.get("hidden", []), list):
            overlays["hidden"] = [*hidden, "band"]


def _newer_locks(scene: Fields) -> None:
    """These had no lock of their own, and the one on the method was meant to hold them."""
    locked = scene.get("locked")
    if isinstance(locked, list) and "method" in locked and _part(scene, "homework").get("goals"):
        locked += [name for name in SETTINGS if name in LOCK_TITLES and name not in _OLD_SETTING_LOCKS]


def _scene_always_embedded(scene: Fields) -> None:
    """It was the default, and so no request to include what an image does not show."""
    if _part(scene, "figure").get("embed_scene") is True:
        del scene["figure"]["embed_scene"]


def _unused_lesson_settings(given: Fields, before: Model) -> None:
    _pass_over(given, given.get("method", before.method))


def _polynomial_on_request(given: Fields, before: Model) -> None:
    """A change to these methods did not take the polynomial kernel along."""
    method = given.get("method", before.method)
    if method != before.method and method in ("minimax", "regression") and before.kernel == "poly":
        given.setdefault("kernel", "rbf")


def _pin_keeps_up(given: Fields, before: Scene, model: Model) -> None:
    """A pinned C shared all other settings with the model, whatever became of them."""
    held = before.overlays.compare
    is_pin = isinstance(held, VersionSpace) and before.model == msgspec.structs.replace(
        held, C=getattr(before.model, "C", held.C)
    )
    if held and is_pin and "compare" not in given:
        given |= {"compare": None, "pinned_C": given.get("pinned_C", held.value("C"))}


def _as_in_a_scene(given: Fields, before: Scene, model: Model) -> None:
    migrate_scene({"model": msgspec.to_builtins(model), "overlays": given}, UNNUMBERED_LESSON)


# Of a scene or one of its panels, whether in a file, an image or a lesson.
_SCENE_STEPS: tuple[tuple[int, Callable[[Fields], None]], ...] = (
    (3, _unused_settings),
    (3, _pinned_c),
    (3, _imported),
    (3, _shown_as_a_slice),
    (3, _no_band),
    (3, _formulas_everywhere),
    (3, _unguarded),
    (3, _newer_locks),
    (3, _scene_always_embedded),
)
# Of a lesson step's `model`, given the model that it changes.
_LESSON_MODEL_STEPS: tuple[tuple[int, Callable[[Fields, Model], None]], ...] = (
    (3, _unused_lesson_settings),
    (3, _polynomial_on_request),
    (3, _unguarded_in_a_lesson),
)
# Of a lesson step's `overlays`, given the scene that the step changes and the model that it has made.
_LESSON_OVERLAY_STEPS: tuple[tuple[int, Callable[[Fields, Scene, Model], None]], ...] = (
    (3, _pin_keeps_up),
    (3, _as_in_a_scene),
)


def check_version(version: int) -> None:
    if version > VERSION:
        raise InputError(
            f"it has format version {version}, and this VSVM Lab reads up to version {VERSION}. "
            "Install a newer VSVM Lab."
        )
    if version < 1:
        raise InputError(f"`version` must be at least 1, not {version}.")


def migrate_scene(scene: Fields, version: int) -> None:
    panels = scene.get("panels")
    for each in (scene, *(panels if isinstance(panels, list) else ())):
        for leads_to, step in _SCENE_STEPS:
            if version < leads_to and isinstance(each, dict):
                step(each)


def migrate_lesson_words(step: Fields, is_markdown: bool, version: int) -> None:
    """Before format 3 a step's title was plain, and in Markdown \\( and \\[ were only brackets."""

    def bracketed(text: Any) -> Any:
        if isinstance(text, list):
            return list(map(bracketed, text))
        return (
            re.sub(r"\\\[ |\\.", lambda m: _BRACKETS.get(m[0], m[0]), text) if isinstance(text, str) else text
        )

    if version > UNNUMBERED_LESSON:
        return
    if "title" in step:
        step["title"] = _retyped(step["title"])
    for owner in (step, _part(step, "question")) if is_markdown else ():
        for name in {"text", "action", "success", "ask", "choices", "explanation"} & set(owner):
            owner[name] = bracketed(owner[name])


def migrate_lesson_model(given: Fields, before: Model, version: int) -> None:
    for leads_to, step in _LESSON_MODEL_STEPS:
        if version < leads_to:
            step(given, before)


def migrate_lesson_overlays(given: Fields, before: Scene, model: Model, version: int) -> None:
    for leads_to, step in _LESSON_OVERLAY_STEPS:
        if version < leads_to:
            step(given, before, model)
