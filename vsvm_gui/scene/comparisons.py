"""The second methods that a scene can be compared with."""

from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import METHODS, Model, Regression

_SEARCH_WORDS = {"ascent": "", "published": ", enumerated", "milp": ", by MILP"}


def comparisons(scene: Scene) -> dict[str, Model]:
    """By title. Each takes over the scene's kernel and parameters wherever it can."""
    model, chosen = scene.model, scene.overlays.compare
    if scene.is_regression:
        return {}
    options = {}
    for method, kind in METHODS.items():
        if kind is not Regression:
            base = model.changed(method=method, search="ascent")
            for search in base.usable_searches or ("ascent",):
                other = base.changed(search=search)
                if other != model:
                    options[kind.title + _SEARCH_WORDS[search]] = other
    if chosen is not None and chosen not in options.values():
        options[f"{chosen.title}, own settings"] = chosen
    return options


def following(before: Scene, after: Scene) -> Model | None:
    """A comparison that had the scene's settings keeps up with them; one with its own stays as it is."""
    chosen = before.overlays.compare
    if chosen is None:
        return None
    title = next((title for title, other in comparisons(before).items() if other == chosen), None)
    return chosen if title is None else comparisons(after).get(title)
