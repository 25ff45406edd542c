"""Choosing the two features that make the clearest picture, and their scales."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from vsvm_gui.data.features import Feature
from vsvm_gui.data.pairs import Pair, ranked_pairs, ranked_predictors
from vsvm_gui.data.scaling import Frame
from vsvm_gui.evaluation.folds import FOLDS, Fold, is_test, training_only, validation_folds
from vsvm_gui.scene.automatic import ChoiceName, Proposed, Ranked
from vsvm_gui.scene.edits.automatic import SIDES, automatic_sides, standing_choices, with_values
from vsvm_gui.scene.edits.features import Side, with_training
from vsvm_gui.scene.edits.roles import scene_parcels, strata
from vsvm_gui.scene.geometry import group_indices, scene_rows
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# With fewer values than this, or more gaps, a feature makes a picture of a few dots, or of few of the rows.
_LEAST_VALUES, _LEAST_FILLED = 6, 0.7
_ENOUGH_PARCELS = 30


def best_pairs(scene: Scene, monitor: Monitor = unmonitored) -> list[Pair]:
    """Pairs of places in `all_features`, by how well they part the training classes, or predict y."""
    if not scene.has_plane:
        return []
    scene = _with_all_rows(scene)
    places = [place for place, feature in enumerate(scene.all_features) if not feature.categories]
    return _ranking(scene, places, scene.axis_places[1] if scene.is_regression else None, monitor)


def ranked(scene: Scene, choice: Ranked, monitor: Monitor) -> tuple[Scene, list[str]]:
    pairs, features = best_pairs(scene, monitor)[: choice.rank + 1], scene.all_features
    places = zip(SIDES, (pairs[-1].x, pairs[-1].y), strict=True) if pairs else ()
    return with_values(scene, {side: (features[p].name, features[p].log) for side, p in places}), []


def with_best_axes(scene: Scene, names: Collection[ChoiceName], monitor: Monitor) -> tuple[Scene, list[str]]:
    """The sides among `names` are chosen. If the features that train are listed, they are two of those."""
    if not (sides := [side for side in SIDES if side in names]) or not scene.has_plane:
        return scene, []
    whole, reasons = _with_all_rows(scene), []
    places = dict(zip(SIDES, scene.axis_places, strict=True))
    fixed = next((place for side, place in places.items() if side not in sides), None)
    among = scene.trained_places if isinstance(scene.train_on, tuple) else range(len(scene.all_features))
    features = scene.all_features
    free = sorted(place for place in among if place != fixed and not features[place].categories)
    if len(free) < len(sides):
        return scene, []
    if len(free) > len(sides) and len(whole.samples) > 1:
        fit = _fit_for_an_axis(whole, free, len(sides))
        best = _ranking(whole, fit, fixed, _silent(monitor), plain_scales=True)[0]
        places |= dict(zip(sides, (best.x, best.y), strict=False))
        why = (
            f"this x predicts y best, and explains {best.score:.0%} of its variance"
            if scene.is_regression
            else "their samples' neighbours are most often of the same class"
        )
        reasons.append(f"Proposed the axes, as {why}.")
    logs: dict[Side, bool] = {side: _is_squeezed(whole, places[side]) for side in sides}
    reasons += [
        f"Proposed a logarithmic {side} axis, as its values crowd the low end." for side in logs if logs[side]
    ]
    return with_values(scene, {side: (features[places[side]].name, logs[side]) for side in sides}), reasons


def search_folds(scene: Scene, seed: int, monitor: Monitor, count: int = FOLDS) -> list[Fold]:
    """Folds to try settings on. Axes that were chosen from the data, and alone train, are chosen in each."""
    folds = validation_folds(training_only(scene), seed, monitor, count)
    for choice in standing_choices(scene) if scene.train_on == "axes" else ():
        if isinstance(choice, Ranked):
            folds = [replace(fold, scene=ranked(fold.scene, choice, _silent(monitor))[0]) for fold in folds]
        elif isinstance(choice, Proposed):
            names = automatic_sides(scene)
            folds = [replace(fold, scene=with_best_axes(fold.scene, names, monitor)[0]) for fold in folds]
    return folds


def _silent(monitor: Monitor) -> Monitor:
    return lambda _: monitor(Progress())


def _with_all_rows(scene: Scene) -> Scene:
    """A row with a gap on the present axes has its say too."""
    return with_training(scene, "all") if scene.unplaced else scene


def _ranking(
    scene: Scene, places: Sequence[int], fixed: int | None, monitor: Monitor, plain_scales: bool = False
) -> list[Pair]:
    """Pairs of `places`; or each of them, as x, with `fixed`."""
    places = [place for place in places if place != fixed] + ([] if fixed is None else [fixed])
    rows = np.flatnonzero(~is_test(scene))
    # A copy of a row would be its nearest neighbour on any pair. A subject may have rows of several classes.
    kinds = np.column_stack([scene_parcels(scene), strata(scene)])[rows]
    if len(firsts := np.unique(kinds, axis=0, return_index=True)[1]) >= _ENOUGH_PARCELS:
        rows = rows[firsts]
    features, values = scene.all_features, scene_rows(scene, places)[rows]
    logs = [features[place].log and not plain_scales for place in places]
    flat = Frame(np.zeros(len(places)), np.ones(len(places)), np.array(logs, bool))
    X = (flat.to_unit(values.lo) + flat.to_unit(values.hi)) / 2
    if scene.is_regression:
        pairs = ranked_predictors(X, len(places) - 1, monitor)
    else:
        beside = None if fixed is None else len(places) - 1
        pairs = ranked_pairs(X, group_indices(scene)[rows], monitor, beside)
    return [Pair(places[pair.x], places[pair.y], pair.score) for pair in pairs]


def _fit_for_an_axis(scene: Scene, places: list[int], needed: int) -> list[int]:
    """Those that pass each test, unless too few would."""
    features, columns = scene.all_features, dict(zip(places, scene_rows(scene, places).lo.T, strict=True))
    tests: tuple[Callable[[Feature, Floats], object], ...] = (
        lambda feature, _: scene.is_regression or not feature.dates,
        lambda _, values: np.mean(~np.isnan(values)) >= _LEAST_FILLED,
        lambda _, values: len(np.unique(values)) >= min(_LEAST_VALUES, len(values) / 2),
    )
    for passes in tests:
        fit = [place for place in places if passes(features[place], columns[place])]
        places = fit if len(fit) >= needed else places
    return places


def _is_squeezed(scene: Scene, place: int) -> bool:
    """Whether most values crowd the low end of the axis, and a logarithm would spread them."""
    rows = scene_rows(scene, [place])
    low, high = rows.lo[~rows.gaps], rows.hi[~rows.gaps]
    if len(low) < 20 or low.min() <= 0 or scene.all_features[place].dates:
        return False
    least, crowd, most = low.min(), np.quantile((low + high) / 2, 0.75), high.max()
    return bool(crowd - least < (most - least) / 5 and np.log(crowd / least) > np.log(most / least) / 2)
