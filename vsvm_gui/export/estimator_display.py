"""A fitted estimator on a matplotlib Axes, in the manner of scikit-learn's displays."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter
from sklearn.base import is_classifier
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_array, check_is_fitted

from vsvm_gui.data.values import between
from vsvm_gui.errors import InputError
from vsvm_gui.estimators.boxes import Input, centres_and_radii
from vsvm_gui.export.drawing.plot import Plot, PlotAxis
from vsvm_gui.export.notebook import draw_plot, new_axes
from vsvm_gui.limits import MAX_CLASSES, check_limit
from vsvm_gui.picture.model import Curves, Picture, Region, Shape, View
from vsvm_gui.picture.outlines import level_lines, rings_above, whole
from vsvm_gui.picture.samples import sample_shapes
from vsvm_gui.picture.theme import LIGHT, arranged
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Axes as SceneAxes
from vsvm_gui.scene.model import Sample, Scene, fitted_axis
from vsvm_gui.solvers.arrays import Floats


class BoundaryDisplay:
    """Where a classifier of two features answers, where it abstains, and its boundary.

    Make one with `from_estimator`.

    Attributes
    ----------
    ax_, figure_ : the matplotlib Axes and Figure
    artists_ : dict
        Each artist that the legend shows, by its label.
    """

    def __init__(self, drawn: Plot) -> None:
        self._drawn = drawn

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        radius: ArrayLike | None = None,
        grid_resolution: int = 200,
        xlabel: str | None = None,
        ylabel: str | None = None,
        legend: bool = True,
        ax: Axes | None = None,
    ) -> Self:
        """Draw a fitted classifier over the range of X and, given `y`, the samples X ± `radius` too.

        It may be one of this package's or any of scikit-learn's, also inside a pipeline or a search. X is as
        it takes it: four columns of bounds, if it has `input="bounds"`.
        """
        check_is_fitted(estimator)
        estimator = getattr(estimator, "best_estimator_", estimator)
        if not is_classifier(estimator):
            raise InputError("Only a classifier has a boundary to draw.")
        if grid_resolution < 2:
            raise InputError(f"grid_resolution must be at least 2, not {grid_resolution}.")
        final = estimator[-1] if isinstance(estimator, Pipeline) else estimator
        form: Input = getattr(final, "input", "centres")
        columns = getattr(X, "columns", None)
        centres, radii = centres_and_radii(check_array(X, dtype=np.float64), radius, form, columns)
        if centres.shape[1] != 2:
            raise InputError(f"A picture shows two features, and X has {centres.shape[1]}.")
        names = ("x1", "x2") if columns is None else _feature_names([str(name) for name in columns])
        scene = _scene(estimator, centres, radii, y, (xlabel or names[0], ylabel or names[1]))
        view = View(scene.home, grid_resolution, grid_resolution)

        rows: Any = np.column_stack([axis.ravel() for axis in np.meshgrid(view.xs, view.ys)])
        rows = np.repeat(rows, 2, axis=1) if form == "bounds" else rows
        if hasattr(estimator, "feature_names_in_") and columns is not None:
            data_frame: Any = type(X)
            rows = data_frame(dict(zip(columns, rows.T, strict=True)))
        if isinstance(estimator, Pipeline) and len(estimator) > 1:
            rows = estimator[:-1].transform(rows)
        shapes = [
            *_model_shapes(final, rows, view, scene.classes),
            *sample_shapes(scene, SampleArrays.of(scene)),
        ]
        picture = Picture(view.extent, arranged(shapes), names)
        x_axis, y_axis = (PlotAxis(axis.name, axis.range) for axis in (scene.axes.x, scene.axes.y))
        return cls(Plot.of(picture, LIGHT, x_axis, y_axis, 1.0)).plot(ax, legend=legend)

    def plot(self, ax: Axes | None = None, *, legend: bool = True) -> Self:
        """Draw it again, without asking the estimator. Without `ax`, pyplot opens a new figure."""
        self.ax_ = ax or new_axes()
        self.figure_ = self.ax_.figure
        self.artists_ = draw_plot(self.ax_, self._drawn, FigureSettings(legend=legend))
        return self


def _feature_names(columns: list[str]) -> tuple[str, str]:
    """Two columns of bounds, such as mass_min and mass_max, are named by what they share."""
    if len(columns) == 2:
        return columns[0], columns[1]
    stems = [re.sub(r"[\W_]+[^\W_]*$", "", column) for column in columns]
    x, y = (stems[low] if stems[low] == stems[low + 1] else columns[low] for low in (0, 2))
    return x, y


def _scene(
    estimator: Any, centres: Floats, radii: Floats, y: ArrayLike | None, names: tuple[str, str]
) -> Scene:
    """The last class comes first, since scikit-learn takes it as the positive one of two."""
    known = estimator.classes_.tolist()
    check_limit(len(known), MAX_CLASSES, "classes")
    labels = [] if y is None else np.ravel(y).tolist()
    if y is not None and len(labels) != len(centres):
        raise InputError(f"There are {len(centres)} rows but {len(labels)} labels.")
    if unknown := set(labels) - set(known):
        raise InputError(f"y has the label {unknown.pop()!r}, which the model was not fitted on.")
    xs, ys = (
        list(map(between, middle - half, middle + half))
        for middle, half in zip(centres.T, radii.T, strict=True)
    )
    return Scene(
        axes=SceneAxes(fitted_axis(names[0], xs), fitted_axis(names[1], ys)),
        classes=tuple(map(str, known[::-1] if len(known) == 2 else known)),
        samples=tuple(
            Sample(across, up, str(known[known.index(label)]))
            for across, up, label in zip(xs, ys, labels, strict=False)
        ),
    )


def _model_shapes(model: Any, rows: Any, view: View, classes: tuple[str, ...]) -> Iterator[Shape]:
    def on_grid(values: Any) -> Floats:
        return np.asarray(values, dtype=float).reshape(view.rows, view.columns)

    def smoothed(inside: Any) -> Floats:
        return np.asarray(gaussian_filter(on_grid(inside) - 0.5, 0.7))  # rounds the cells' corners

    known = model.classes_[::-1] if len(classes) == 2 else model.classes_
    if len(classes) == 2 and hasattr(model, "decision_function"):
        f = on_grid(model.decision_function(rows))
        sides, boundary = [f, -f], level_lines(view, f)
    else:
        chosen = model.predict(rows)
        sides = [smoothed(chosen == name) for name in known]
        boundary = [line for side in sides for line in level_lines(view, side)]
    left = model.predict_set(rows) if hasattr(model, "predict_set") else None
    abstains = left is not None and bool((left.sum(axis=1) != 1).any())
    if left is not None and abstains:
        only = left & (left.sum(axis=1, keepdims=True) == 1)
        sides = [smoothed(column) for column in (only.T[::-1] if len(classes) == 2 else only.T)]
    volume = whole(view.extent)
    for group, (name, side) in enumerate(zip(classes, sides, strict=True)):
        region = Region(role="answered", group=group, legend=f"Answers {name}", rings=rings_above(view, side))
        volume += [ring[::-1] for ring in region.rings]
        yield region if abstains else replace(region, role="side")
    if abstains:
        yield Region(role="volume", legend="Volume: no answer", rings=volume)
    yield Curves(role="base-boundary" if abstains else "boundary", legend="Boundary", lines=boundary)
