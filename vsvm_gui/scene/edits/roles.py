"""Edits that make samples training or test samples. No solver sees a test sample."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits import changed, replaced
from vsvm_gui.scene.edits.features import relearnt
from vsvm_gui.scene.model import Role, Scene
from vsvm_gui.solvers.arrays import Integers


def with_role(scene: Scene, indices: Iterable[int], role: Role) -> Scene:
    return replaced(scene, {index: replace(scene.samples[index], role=role) for index in indices})


def split(scene: Scene, share: float, seed: int = 0) -> Scene:
    """This share of the samples is for testing. The rest train, and set the scaling."""
    labels = np.array(["" if scene.is_regression else str(sample.label) for sample in scene.samples])
    return _in_view_of(scene, holding_out(scene, drawn_for_testing(labels, share, seed).tolist()))


def drawn_for_testing(labels: np.ndarray, share: float, seed: int) -> Integers:
    """This share of the places in `labels`, drawn evenly from the classes."""
    if not 0 <= share < 1:
        raise InputError(f"The test share must be at least 0 and below 1, not {share:g}.")
    if not 0 <= seed < 2**32:
        raise InputError(f"The seed must be from 0 to {2**32 - 1}, not {seed}.")
    # Unlike the newer generators, RandomState gives the same draw in every release of numpy.
    order = np.random.RandomState(seed).permutation(len(labels))
    turns = np.empty(len(labels))
    for label in np.unique(labels):
        members = order[labels[order] == label]
        turns[members] = (np.arange(len(members)) + 0.5) / len(members)
        turns[members[-1]] = np.inf  # every class keeps a training sample
    chosen = order[np.argsort(turns[order], kind="stable")][: round(share * len(labels))]
    return chosen[np.isfinite(turns[chosen])]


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
