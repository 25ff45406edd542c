"""Edits that make samples training or test samples. No solver sees a test sample."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from vsvm_gui.scene.edits import changed, replaced
from vsvm_gui.scene.edits.features import relearnt
from vsvm_gui.scene.geometry import scene_rows
from vsvm_gui.scene.model import Role, Scene
from vsvm_gui.solvers.arrays import Integers
from vsvm_gui.solvers.dealer import dealt_share, parcels_of


def with_role(scene: Scene, indices: Iterable[int], role: Role) -> Scene:
    return replaced(scene, {index: replace(scene.samples[index], role=role) for index in indices})


def split(scene: Scene, share: float, seed: int = 0) -> Scene:
    """This share of the samples is for testing. The rest train, and set the scaling."""
    tests = dealt_share(strata(scene), scene_parcels(scene), share, seed)
    return _in_view_of(scene, holding_out(scene, np.flatnonzero(tests).tolist()))


def scene_parcels(scene: Scene, by_subject: bool = True) -> Integers:
    """Which samples stay together: those of one subject, and those that are equal in every feature."""
    rows = scene_rows(scene, range(len(scene.all_features)))
    cells = rows.lo if np.array_equal(rows.lo, rows.hi, equal_nan=True) else np.hstack([rows.lo, rows.hi])
    return parcels_of(
        cells, np.array([each.subject for each in scene.samples], object) if by_subject else None
    )


def strata(scene: Scene) -> Integers:
    """What a split keeps in proportion: each sample's class, or nothing in a regression."""
    labels = ["" if scene.is_regression else str(sample.label) for sample in scene.samples]
    return np.unique(labels, return_inverse=True)[1]


def blind_to_tests(scene: Scene) -> Scene:
    """With a scaling that has not seen the test samples, if there are any."""
    has_both = len({sample.role for sample in scene.samples}) > 1
    return _in_view_of(scene, relearnt(scene, scene)) if has_both else scene


def holding_out(scene: Scene, indices: Iterable[int]) -> Scene:
    """Just these are test samples, and the scaling has not seen them: one fold of a validation."""
    return relearnt(_with_tests(scene, indices), scene)


def _in_view_of(before: Scene, scene: Scene) -> Scene:
    """The axes' ranges may no longer hold the test samples, so the view stays what it was."""
    view = before.view or before.home
    return replace(scene, view=None if view == scene.home else view)


def _with_tests(scene: Scene, indices: Iterable[int]) -> Scene:
    tests = set(indices)
    roles = ("test" if index in tests else "training" for index in range(len(scene.samples)))
    samples = (
        s if s.role == role else replace(s, role=role) for s, role in zip(scene.samples, roles, strict=True)
    )
    return changed(scene, samples=tuple(samples))
