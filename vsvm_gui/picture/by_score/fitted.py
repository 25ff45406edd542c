"""A regression by its score: the observed response against the fitted one, about the diagonal."""

from functools import partial

import numpy as np

from vsvm_gui.data.values import fitted_range
from vsvm_gui.picture.layer import Layer
from vsvm_gui.picture.methods.regression import band_title
from vsvm_gui.picture.model import Curves, Marks, Rectangles, Region
from vsvm_gui.picture.samples import crowd_scales, marks_among, sample_shapes
from vsvm_gui.picture.score_plane import ScorePlane
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Axes, Scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.methods.regression import RegressionSolution
from vsvm_gui.solution.model import Estimates, Solution


def fitted_layer(scene: Scene, solution: Solution, found: Estimates) -> Layer:
    """`found` is of the samples, and then of the new rows."""
    assert isinstance(solution, RegressionSolution)
    samples, frame, axis = solution.problem.samples, solution.problem.frame, scene.axes.y
    band = solution.band()
    count, half = len(samples.groups), band.half_width
    # A box is drawn as wide as the range of f over it.
    least, most = (
        frame.to_user(frame.to_unit(end, 1) + by, 1) for end, by in ((found.low, half), (found.high, -half))
    )
    is_wide = frame.to_unit(most, 1) - frame.to_unit(least, 1) > 1e-9
    least, most = (np.where(is_wide, end, found.fitted) for end in (least, most))
    lo, hi = np.c_[least[:count], samples.drawn_lo[:, 1]], np.c_[most[:count], samples.drawn_hi[:, 1]]
    centres = np.c_[found.fitted[:count], samples.centres[:, 1]]
    arrays = SampleArrays(lo, hi, lo, hi, centres, samples.groups, samples.is_test)
    fitted, low, high = found.fitted[count:], found.low[count:], found.high[count:]
    span = fitted_range(np.concatenate([lo.ravel(), hi.ravel(), low, high]), axis.log)
    along = frame.to_unit(np.array(span), 1)
    below, diagonal, above = (frame.to_user(np.c_[along, along + by], 1) for by in (-half, 0, half))
    is_missed = (samples.drawn_lo[:, 1] < found.low[:count]) | (samples.drawn_hi[:, 1] > found.high[:count])
    places = np.c_[fitted, fitted]
    shapes = (
        Region(
            role="band" if band.share else "tube",
            group=not band.share,
            legend=band_title(band),
            rings=[np.vstack([below, above[::-1], below[:1]])],
        ),
        Curves(role="boundary", legend="Observed = fitted", lines=[diagonal]),
        *sample_shapes(scene, arrays),
        marks_among(arrays, samples.is_test & is_missed, "test-wrong", "Test sample not covered"),
        Rectangles(role="new-box", lo=np.c_[fitted, low], hi=np.c_[fitted, high]),
        Marks(
            role="new-row",
            group=1,
            legend="New row, as predicted",
            points=places,
            scales=crowd_scales(len(places), len(places)),
        ),
    )
    predictors = counted(len(scene.trained_places) - 1, "feature")
    titles = f"{axis.name}, as fitted from {predictors}", f"{axis.name}, as observed"
    axes = Axes(*(changed(axis, name=title, range=span) for title in titles))
    return Layer(shapes, plane=ScorePlane(axes, (None, None), arrays, places, partial(_words, found)))


def _words(found: Estimates, index: int) -> str:
    return f"f = {found.fitted[index]:.4g}. Predicts {found.low[index]:.4g} to {found.high[index]:.4g}"
