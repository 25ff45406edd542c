"""What a solution depends on: samples and settings, with the solvers' view of them."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np
from msgspec.structs import replace

from vsvm_gui.data.features import Feature, Rows
from vsvm_gui.data.scaling import Frame, Scaling
from vsvm_gui.scene.edits.features import slice_values
from vsvm_gui.scene.geometry import SampleArrays, resized, scene_rows
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.counting import counted
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.version_space.starts import Starts

_SOLVER_INPUT = ("axes", "features", "on_axes", "train_on", "own_units", "classes", "samples", "model")


def solver_input(scene: Scene) -> Scene:
    """Only the fields that the solution depends on, so that scenes with the same solution are equal."""
    fields = {name: getattr(scene, name) for name in _SOLVER_INPUT}
    if any(map(attrgetter("note"), scene.samples)):
        fields["samples"] = tuple(replace(each, note=None) if each.note else each for each in scene.samples)
    return Scene(**fields)


@dataclass(frozen=True, eq=False)
class Problem:
    """Solvers' arrays have a column for x, one for y, and then those of any further features.

    `arrays`, `lo`, `hi` and every index that a solver returns are over the training samples only.
    """

    scene: Scene  # stripped by `solver_input`
    scaling: Scaling
    samples: SampleArrays  # all of them, on the two axes
    sample_lo: Floats  # all of them, in the solvers' units and at their own size
    sample_hi: Floats
    # Of a validation, or a passing frame of a drag: the costly parts of its report are left out.
    is_brief: bool = False
    starts: Starts | None = None  # for a passing frame of a drag, what the last one left
    given_weights: Floats | None = None  # of its groups, where it is one pair of a larger problem

    @classmethod
    def of(cls, scene: Scene) -> "Problem":
        samples, features = SampleArrays.of(scene), scene.all_features
        scaling = Scaling.of([features[place] for place in scene.trained_places], scene.own_units)
        if scene.is_regression and not scene.has_plane:
            scaling = dataclasses.replace(scaling, number_second=True)
        rows = scene_rows(scene) if scene.is_sliced else Rows(samples.drawn_lo, samples.drawn_hi)
        return cls(solver_input(scene), scaling, samples, *scaling.boxes(rows))

    def with_model(self, model: Model) -> "Problem":
        """The same samples under other settings, for a search over them."""
        scene = replace(self.scene, model=model)
        is_alike = model.box_scale == self.scene.model.box_scale and scene.groups == self.scene.groups
        samples = self.samples if is_alike else SampleArrays.of(scene)
        return Problem(scene, self.scaling, samples, self.sample_lo, self.sample_hi, self.is_brief)

    @property
    def features(self) -> tuple[Feature, ...]:
        """Those that the model trains on, in the order that `scaling` takes them."""
        features = self.scene.all_features
        return tuple(features[place] for place in self.scene.trained_places)

    @cached_property
    def frame(self) -> Frame:
        """Between the two axes and the solvers' first two columns."""
        axes = self.scene.axes
        on_axes = [Feature(axis.name, axis.range, axis.log) for axis in (axes.x, axes.y)]
        return Scaling.of(on_axes, self.scene.own_units).frame

    @cached_property
    def rows(self) -> Rows:
        """Every sample's values of `features`, with their gaps."""
        return scene_rows(self.scene)

    @cached_property
    def training(self) -> Integers:
        """Each training sample's index in the scene."""
        return np.flatnonzero(~self.samples.is_test)

    @cached_property
    def arrays(self) -> SampleArrays:
        return self.samples[self.training]

    @cached_property
    def _boxes(self) -> tuple[Floats, Floats]:
        lo, hi, scale = (
            self.sample_lo[self.training],
            self.sample_hi[self.training],
            self.scene.model.box_scale,
        )
        return (lo, hi) if scale == 1 else resized(lo, hi, scale)

    @property
    def lo(self) -> Floats:
        return self._boxes[0]

    @property
    def hi(self) -> Floats:
        return self._boxes[1]

    @cached_property
    def class_weights(self) -> Floats | None:
        """Of each group, as in `SVC`. None if every sample weighs 1."""
        if self.given_weights is not None or self.scene.model.value("class_weight") is None:
            return self.given_weights
        sizes = np.bincount(self.arrays.groups, minlength=len(self.scene.groups))
        return sizes.sum() / (np.count_nonzero(sizes) * np.maximum(sizes, 1))

    @property
    def weights(self) -> Floats:
        """By which each training sample multiplies C."""
        return (
            np.ones(len(self.training))
            if self.class_weights is None
            else self.class_weights[self.arrays.groups]
        )

    @cached_property
    def is_box(self) -> Booleans:
        """Per training sample: whether it is wide in any feature, shown or not."""
        return np.asarray((self.sample_hi > self.sample_lo).any(axis=1))[self.training]

    def rest(self, through: int | None) -> Floats:
        """Where a slice through this sample, or else the medians, holds the columns past the first two."""
        if not self.scene.is_sliced:
            return np.empty(0)
        cells = slice_values(replace(self.scene, slice_through=through))
        held = Rows.of(self.features, [[cells[place]] for place in self.scene.trained_places])
        return self.scaling(held.lo)[0, 2:]

    def by_sample(self, values: np.ndarray) -> Floats:
        """One value per training sample, spread over all samples, with NaN for a test sample."""
        spread = np.full(len(self.sample_lo), np.nan)
        spread[self.training] = values
        return spread

    def in_scene(self, indices: Integers) -> list[int]:
        """Training samples as the scene numbers them."""
        return [int(index) for index in self.training[indices]]

    @property
    def noun(self) -> str:
        return "box" if self.is_box.all() else "sample" if self.is_box.any() else "point"

    def counted(self, count: int) -> str:
        return counted(count, self.noun)
