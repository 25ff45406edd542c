"""Edits that choose among a scene's features: which are shown, on what scale, and which train."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from msgspec.structs import replace

from vsvm_gui.data.features import Cell, Feature, Rows, learnt
from vsvm_gui.data.scaling import Scaling
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.part_names import name_key, without_unit
from vsvm_gui.data.tables.table import listing
from vsvm_gui.data.values import Value, bounds, fitted_range
from vsvm_gui.errors import InputError
from vsvm_gui.scene.annotations import on_other_axes
from vsvm_gui.scene.automatic import TrainOn
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.geometry import scene_rows
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene, Unplaced
from vsvm_gui.scene.parameters import ParameterName

Side = Literal["x", "y"]


def feature_named(features: Sequence[Feature], key: str) -> Feature:
    """By its name or its column's, in any letter case and with or without its unit, or by its number."""
    for form in (str, name_key, lambda name: name_key(without_unit(name))):
        found = [f for f in features if form(key.strip()) in {form(f.name), form(f.source)} - {""}]
        if len(found) == 1:
            return found[0]
    if key.isdecimal() and 1 <= int(key[:9]) <= len(features):
        return features[int(key) - 1]
    raise InputError(f"There is no feature {quoted(key)}. There are {listing(f.name for f in features)}.")


def with_axes(scene: Scene, x: str, y: str) -> Scene:
    """Other features along the axes. The model's settings stay; the view and the probe start afresh."""
    scene = _with_features(scene)
    if (x, y) == scene.on_axes:
        return scene
    features = {feature.name: feature for feature in scene.all_features}
    for name in (x, y):
        if name not in features or features[name].categories:
            numbers = listing(each.name for each in features.values() if not each.categories)
            raise InputError(f"An axis needs numbers: choose among {numbers}, not {quoted(name)}.")
    if x == y:
        raise InputError(f"{quoted(x)} cannot lie along both axes.")
    kept = dict(zip(scene.on_axes or (), (scene.axes.x, scene.axes.y), strict=True))
    axes = Axes(*(kept.get(name) or axis_of(features[name]) for name in (x, y)))
    train_on = scene.train_on
    if not isinstance(train_on, str):
        train_on = tuple(name for name in features if name in {*train_on, *kept, x, y})
    empty = replace(scene, samples=(), unplaced=(), view=None, overlays=replace(scene.overlays, probe=None))
    annotations = tuple(on_other_axes(each, scene.on_axes or (x, y), (x, y)) for each in scene.annotations)
    empty = replace(empty, annotations=annotations)
    after = changed(
        empty, features=scene.all_features, on_axes=(x, y), axes=axes, train_on=train_on, origin=None
    )
    return with_rows(after, all_rows(scene))


def stand_in_axes(features: Sequence[Feature], response: str | None = None) -> tuple[str, str]:
    """`on_axes` for features with fewer than two numbers among them. A regression's response is y."""
    others = [f.name for f in sorted(features, key=lambda f: bool(f.categories)) if f.name != response]
    if not others:
        raise InputError("There is no feature to learn from.")
    return others[0], response or others[:2][-1]


def with_axis(scene: Scene, side: Side, name: str) -> Scene:
    """Choosing the feature that lies along the other axis swaps the two."""
    x, y = _with_features(scene).on_axes or ("", "")
    if name == (y if side == "x" else x):
        return with_axes(scene, y, x)
    return with_axes(scene, name, y) if side == "x" else with_axes(scene, x, name)


def with_log(scene: Scene, side: Side, log: bool) -> Scene:
    """The axis's range is fitted to the samples again, on the new scale."""
    axis, place = getattr(scene.axes, side), scene.axis_places[side == "y"]
    if log == axis.log:
        return scene
    if scene.sides.get(place) != side:
        raise InputError(f"A logarithmic axis needs numbers, and the {side} axis has none.")
    values = [getattr(sample, side) for sample in scene.samples]
    values += [row.sample.values[place] for row in scene.unplaced if row.sample.values]
    ends = [end for value in values if value is not None for end in bounds(value)]
    if log and (axis.dates or min(ends, default=1) <= 0):
        found = "dates" if axis.dates else f"{min(ends):g}"
        raise InputError(f"A logarithmic axis needs values above 0, and {axis.name or side} has {found}.")
    axes = replace(scene.axes, **{side: replace(axis, log=log, range=fitted_range(ends, log))})
    features = scene.features
    if features and log and bounds(features[place].fill or 0.0)[0] <= 0:  # type: ignore[arg-type]
        features = tuple(replace(f, fill=None) if i == place else f for i, f in enumerate(features))
    overlays = replace(scene.overlays, probe=None)
    return changed(scene, axes=axes, features=features, view=None, overlays=overlays)


def with_training(scene: Scene, train_on: TrainOn) -> Scene:
    if not scene.features:
        return changed(scene, train_on=train_on)
    if not isinstance(train_on, str):
        chosen = {*(scene.on_axes or ()), *train_on}
        places = {feature.name: place for place, feature in enumerate(scene.features)}
        names = (name if name in places else feature_named(scene.features, name).name for name in chosen)
        train_on = tuple(sorted(set(names), key=places.__getitem__))
    return _placed_anew(scene, all_rows(scene), train_on=train_on)


def retrained_on(scene: Scene, train_on: TrainOn) -> Scene:
    """The kernel's width follows, since more features put the samples farther apart."""
    after = with_training(scene, train_on)
    growth, model = _spread(after) / _spread(scene), scene.model
    factors: dict[ParameterName, float] = {"gamma": 1 / growth, "sigma2": growth}
    widths: dict[str, Any] = {
        name: float(f"{model.value(name) * factor:.2g}")
        for name, factor in factors.items()
        if name in model.parameters and after.trained_places != scene.trained_places
    }
    return with_model(after, **widths)


def _spread(scene: Scene) -> float:
    """The training samples' variance as the solvers see them, summed over the features."""
    places = [p for p in scene.trained_places if not (scene.is_regression and p == scene.axis_places[1])]
    features, is_training = scene.all_features, [sample.role == "training" for sample in scene.samples]
    if not any(is_training):
        return float(len(places))
    scaling = Scaling.of([features[place] for place in places], scene.own_units)
    lo, hi = scaling.boxes(scene_rows(scene, places)[np.array(is_training)])
    return float(((lo + hi) / 2).var(axis=0).sum()) or float(len(places))


def with_only(scene: Scene, names: Iterable[str]) -> Scene:
    """Without any feature but these and those on the axes."""
    wanted = {*names, *(scene.on_axes or ())}
    places = [place for place, feature in enumerate(scene.features) if feature.name in wanted]
    if len(places) == len(scene.features):
        return scene
    rows = [replace(row, values=tuple(row.values[place] for place in places)) for row in all_rows(scene)]
    train_on = (
        scene.train_on if isinstance(scene.train_on, str) else tuple(n for n in scene.train_on if n in wanted)
    )
    features = tuple(scene.features[place] for place in places)
    return _placed_anew(_with_new_rows_of(scene, places), rows, features=features, train_on=train_on)


def as_pictured(scene: Scene) -> Scene:
    """Only the features and rows that the scene's picture depends on: what an exported image may carry."""
    scene = replace(scene, annotations=tuple(each for each in scene.annotations if not each.parked_on))
    if scene.is_sliced:
        scene = with_only(scene, (scene.features[place].name for place in scene.trained_places))
        return replace(scene, unplaced=())
    scene = _with_new_rows_of(scene, scene.axis_places)
    samples = tuple(replace(sample, values=()) if sample.values else sample for sample in scene.samples)
    features = tuple(scene.all_features[place] for place in scene.axis_places)
    scene = replace(scene, samples=samples, unplaced=(), train_on="axes")
    if any(feature.says_how_to_read for feature in features):
        return replace(scene, features=features)
    return replace(scene, features=(), on_axes=None)


def all_rows(scene: Scene) -> list[Sample]:
    """Placed or not, in their order, with `values` that say where each lies now."""
    (ix, iy), features, sides = scene.axis_places, scene.features, scene.sides
    rows = [
        s if s.values and s.values[ix] == s.x and s.values[iy] == s.y else _written_back(s, features, sides)
        for s in scene.samples
    ]
    for row in scene.unplaced:
        rows.insert(row.place, replace(row.sample, values=row.sample.values or (None,) * len(features)))
    return rows


def with_rows(scene: Scene, rows: Iterable[Sample]) -> Scene:
    """With these rows as its samples, each put where its `values` say.

    A model of more features fills a gap on an axis, so the sample is shown there. Otherwise it has no place.
    """
    (ix, iy), trained, features = scene.axis_places, scene.trained_places, scene.all_features
    (has_x, has_y), is_sliced = scene.numeric_axes, scene.is_sliced
    fill_x, fill_y = (_resting_place(features[i]) if has else 0.0 for i, has in ((ix, has_x), (iy, has_y)))
    samples, unplaced = [], []
    for place, row in enumerate(rows):
        x, y = row.values[ix] if has_x else None, row.values[iy] if has_y else None
        if x is not None and y is not None:
            samples.append(replace(row, x=x, y=y))
        elif is_sliced and _can_train(row.values, trained, scene.is_regression):
            samples.append(replace(row, x=fill_x if x is None else x, y=fill_y if y is None else y))
        else:
            unplaced.append(Unplaced(place, replace(row, x=fill_x, y=fill_y)))
    through = scene.slice_through if len(samples) == len(scene.samples) or not unplaced else None
    return changed(scene, samples=tuple(samples), unplaced=tuple(unplaced), slice_through=through)


def fitted_to(scene: Scene, sample: Sample) -> Sample:
    """A sample from elsewhere keeps its further values only if the scene's features can hold them."""
    try:
        for feature, cell in zip(scene.all_features if scene.features else (), sample.values, strict=True):
            feature.check(cell)
    except ValueError:
        return replace(sample, values=())
    return sample


def axis_of(feature: Feature) -> Axis:
    return Axis(feature.name, feature.range, feature.log, feature.dates)


def relearnt(scene: Scene, before: Scene) -> Scene:
    """With the gap fillings, and those ranges that came from data, from training samples only.

    A range that was drawn or typed is a setting, and stays. `before` has the samples' earlier roles.
    """
    features = list(scene.all_features)
    rows = scene_rows(scene, range(len(features)))
    is_training, was_training = (
        np.array([sample.role == "training" for sample in each.samples], bool) for each in (scene, before)
    )
    others = [row.sample.values for row in scene.unplaced if row.sample.values]
    for place, (feature, lo, hi) in enumerate(zip(scene.all_features, rows.lo.T, rows.hi.T, strict=True)):
        features[place] = learnt(feature, lo[is_training], hi[is_training])
        if features[place].range == feature.range:
            continue
        aside = Rows.of([feature], [[values[place] for values in others]])
        ends = ((lo, hi), (lo, hi, aside.lo[:, 0], aside.hi[:, 0]), (lo[was_training], hi[was_training]))
        if feature.categories or all(
            fitted_range(np.concatenate(each), feature.log) != feature.range for each in ends
        ):
            features[place] = replace(features[place], range=feature.range)
    x, y = (features[place].range for place in scene.axis_places)
    axes = Axes(replace(scene.axes.x, range=x), replace(scene.axes.y, range=y))
    if not scene.features:
        return changed(scene, axes=axes)
    return with_rows(changed(scene, axes=axes, features=tuple(features)), all_rows(scene))


def slice_values(scene: Scene) -> tuple[Cell, ...]:
    """The values at which a sliced picture holds the other features: a sample's centre, or the medians."""
    if not scene.is_sliced:
        return ()
    features, sides = scene.all_features, scene.sides
    places = [place for place in scene.trained_places if place not in sides]
    held = scene_rows(scene).columns([scene.trained_places.index(place) for place in places])
    through = scene.slice_through
    if through is not None and through < len(scene.samples):
        held = held[through : through + 1]
    else:
        held = held[np.array([sample.role == "training" for sample in scene.samples], bool)]
    cells: list[Cell] = [_resting_place(f) if i in sides else None for i, f in enumerate(features)]
    for place, lo, hi in zip(places, held.lo.T, held.hi.T, strict=True):
        feature, known = features[place], ~np.isnan(lo)
        if not known.any():
            cells[place] = feature.fill if feature.categories else sum(bounds(_resting_place(feature))) / 2
        elif feature.categories:
            cells[place] = learnt(feature, lo, hi).fill
        else:
            cells[place] = float(np.median((np.sqrt(lo * hi) if feature.log else (lo + hi) / 2)[known]))
    return tuple(cells)


def _with_features(scene: Scene) -> Scene:
    """A drawn scene's axes become its two features."""
    if scene.features:
        return scene
    names = [scene.axes.x.name, scene.axes.y.name]
    x, y = names if all(names) and names[0] != names[1] else ("x", "y")
    first, second = scene.all_features
    return replace(scene, features=(replace(first, name=x), replace(second, name=y)), on_axes=(x, y))


def _placed_anew(scene: Scene, rows: Iterable[Sample], **changes: Any) -> Scene:
    """The slice stays with its sample, unless rows come or go."""
    after = with_rows(changed(scene, samples=(), unplaced=(), **changes), rows)
    return replace(
        after, slice_through=scene.slice_through if len(after.samples) == len(scene.samples) else None
    )


def _with_new_rows_of(scene: Scene, places: Sequence[int]) -> Scene:
    rows = tuple(tuple(row[place] for place in places) for row in scene.overlays.new_rows)
    return replace(scene, overlays=replace(scene.overlays, new_rows=rows))


def _written_back(sample: Sample, features: Sequence[Feature], sides: Mapping[int, Side]) -> Sample:
    values = list(sample.values or [None] * len(features))
    for place, side in sides.items():
        shown = getattr(sample, side)
        if not sample.values or values[place] is not None or shown != features[place].fill:
            values[place] = shown
    return sample if tuple(values) == sample.values else replace(sample, values=tuple(values))


def _resting_place(feature: Feature) -> Value:
    return sum(feature.range) / 2 if feature.fill is None or isinstance(feature.fill, str) else feature.fill


def _can_train(values: tuple[Cell, ...], trained: tuple[int, ...], is_regression: bool) -> bool:
    if is_regression and values[trained[1]] is None:
        return False
    return any(values[place] is not None for place in trained)
