"""Whatever is chosen from the data is chosen here, by one function of the training rows.

An import calls it on all rows, and validation on each fold, so a held-out figure is of the whole procedure.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from vsvm_gui.evaluation.choosing.aiming import aimed
from vsvm_gui.evaluation.choosing.axes import ranked
from vsvm_gui.evaluation.choosing.comparing import compared
from vsvm_gui.evaluation.choosing.extension import extended
from vsvm_gui.evaluation.choosing.proposal import proposed
from vsvm_gui.evaluation.choosing.settings import tuned
from vsvm_gui.evaluation.folds import training_only, validation_input
from vsvm_gui.scene.automatic import (
    Aimed,
    AnyChoice,
    ChoiceName,
    Compared,
    Extended,
    Proposed,
    Ranked,
    Setup,
    Tuned,
)
from vsvm_gui.scene.crowds import with_crowd_in_view
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.edits.automatic import (
    OF_FEATURES,
    SIDES,
    Values,
    as_made,
    kept_names,
    place_of,
    setup_of,
    value_in,
    with_values,
)
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Each takes a scene whose values of the choice's names mean nothing, and gives it with them chosen, and why.
_MAKERS: dict[type[AnyChoice], Callable[[Scene, Any, Monitor], tuple[Scene, list[str]]]] = {
    Proposed: proposed,
    Ranked: ranked,
    Tuned: tuned,
    Extended: extended,
    Aimed: aimed,
    Compared: compared,
}
# Enough for the folds of a few choices.
_MOST_REMEMBERED = 40
# A fold can tune these whichever method it has chosen, so tuning them leaves that choice open.
_TUNED_FOR_ANY: set[ChoiceName] = {"C", "gamma", "class_weight", "box_scale"}

Outcomes = dict[ChoiceName, tuple[Setup, Setup]]  # as each was made before, and as it has been now


@dataclass(frozen=True)
class Chosen:
    scene: Scene
    reasons: tuple[str, ...]


class Chooser:
    """Remembers its latest outcomes, so that moving a slider does not repeat the search in every fold."""

    def __init__(self) -> None:
        self._known: dict[tuple[AnyChoice, Scene], tuple[Setup, list[str]]] = {}
        self._lock = threading.Lock()

    def __call__(self, scene: Scene, monitor: Monitor = unmonitored, *, only_pending: bool = False) -> Chosen:
        """The scene's choices made anew, in their order. What the user has set since stays as it is."""
        now, outcomes, done, reasons = setup_of(scene), Outcomes(), list[AnyChoice](), list[str]()
        for place, choice in enumerate(scene.automatic):
            if not kept_names(choice, now) or (only_pending and not choice.pending):
                done.append(replace(choice, pending=False))
                continue
            task = replace(choice, names=_open_names(choice, scene.automatic[place + 1 :], now), rows=0)
            start = _as_it_was(changed(validation_input(scene), automatic=tuple(done)), task, outcomes)
            made, why = self._made(start, task, monitor)
            outcomes |= dict.fromkeys(task.names, (choice.made, made))
            done.append(replace(as_made(choice, scene), made=made, pending=False))
            reasons += why
        return Chosen(
            changed(with_values(scene, _carried(outcomes, now)), automatic=tuple(done)), tuple(reasons)
        )

    def _made(self, start: Scene, task: AnyChoice, monitor: Monitor) -> tuple[Setup, list[str]]:
        key = task, start
        with self._lock:
            known = self._known.pop(key, None)
        if known is None:
            monitor(Progress())
            seen = start if isinstance(task, Aimed) and task.on_tests else training_only(start)
            scene, reasons = _MAKERS[type(task)](seen, task, monitor)
            known = setup_of(scene), reasons
        with self._lock:
            self._known[key] = known
            if len(self._known) > _MOST_REMEMBERED:
                del self._known[next(iter(self._known))]
        return known


def completed(scene: Scene, monitor: Monitor = unmonitored, chooser: Chooser | None = None) -> Chosen:
    """With its pending choices made."""
    chosen = (chooser or Chooser())(scene, monitor, only_pending=True)
    is_new = any(choice.pending and isinstance(choice, Proposed) for choice in scene.automatic)
    return Chosen(with_crowd_in_view(chosen.scene), chosen.reasons) if is_new else chosen


def _open_names(choice: AnyChoice, later: tuple[AnyChoice, ...], now: Setup) -> tuple[ChoiceName, ...]:
    """Whoever adjusts a model has accepted its kind: a tolerance would mean nothing to another method."""
    chosen_later = {name for each in later for name in kept_names(each, now)}
    by_hand = set(choice.names) - set(kept_names(choice, now)) - chosen_later
    adjusted = by_hand.union(
        *(
            set(kept_names(each, now)) - (_TUNED_FOR_ANY if isinstance(each, Tuned) else set())
            for each in later
        )
    )
    accepted = {"method", "kernel"} if adjusted - set(OF_FEATURES) else set()
    accepted |= {"train_on"} if by_hand & {*OF_FEATURES, "gamma"} else set()
    return tuple(name for name in choice.names if name not in accepted)


def _as_it_was(scene: Scene, choice: AnyChoice, outcomes: Outcomes) -> Scene:
    """As when the choice was made, but with what the earlier choices have given this time."""
    shared: dict[str, Any] = {name: scene.model.value(name) for name in ("positive", "multiclass")}
    then = replace(choice.made, model=choice.start) if isinstance(choice, Compared) else choice.made
    scene = changed(scene, model=then.model.changed(**shared))
    scene = with_values(scene, {name: value_in(then, name) for name in OF_FEATURES})
    return with_values(scene, _carried(outcomes, then))


def _carried(outcomes: Outcomes, setup: Setup) -> Values:
    """The new values of those that `setup` has as they were chosen before."""
    values: dict[ChoiceName, Any] = {}
    for name, (before, after) in outcomes.items():
        if place := place_of(name, before, setup):
            values[place] = value_in(after, name)
            if name in SIDES and value_in(before, name) != value_in(setup, place):  # its scale is the user's
                values[place] = values[place][0], value_in(setup, place)[1]
    return values
