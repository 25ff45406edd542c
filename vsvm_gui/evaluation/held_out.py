"""The figures of a solved scene: on its training samples, and on samples that had no say in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.choosing import Chooser
from vsvm_gui.evaluation.constant import score_best_constant
from vsvm_gui.evaluation.folds import (
    Fold,
    TooFewSamples,
    is_test,
    training_only,
    unseen_tests,
    validation_folds,
    validation_input,
)
from vsvm_gui.evaluation.scores import Scores, figure_text, score
from vsvm_gui.evaluation.tuning.losses import Losses, is_judged_by_class
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.edits.automatic import (
    chosen_by_tests,
    has_lost_candidates,
    is_blind_to_tests,
    standing_choices,
)
from vsvm_gui.scene.edits.roles import scene_parcels
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored


@dataclass(frozen=True, eq=False)
class Assessment:
    solution: Solution
    training: Scores
    held_out: Scores | None
    basis: str  # what `held_out` was counted on, or why there is none
    beats_constant: bool = True  # clearly, held out
    is_mixed: bool = False  # the folds' methods abstain in other ways, so `held_out` is of best guesses

    @property
    def headline(self) -> str | None:
        """The held-out figure in a line."""
        if self.held_out is None:
            return None
        shown = {name: figure_text(name, value) for name, value in self.held_out.figures.items()}
        is_by_class = is_judged_by_class(self.solution.problem.scene.model)
        if is_by_class:
            right = figure_text("accuracy", 1 - Losses.of(self.held_out, "error", True).mean)
            shown["accuracy"] = f"a class is on average {right}"
        if (is_by_class or self.is_mixed) and self.beats_constant:
            return f"Held out: {shown['accuracy']} right by the best guess"
        if not self.beats_constant:
            found = f"off by {shown['error']}" if "error" in shown else f"{shown['accuracy']} right"
            covered = f"; {shown['covered']} covered" if "covered" in shown else ""
            return f"Held out: {found}, which is not clearly better than a constant{covered}"
        if "error" in shown:
            return f"Held out: off by {shown['error']} on average, and {shown['covered']} covered"
        outcomes = self.held_out.outcomes.items()
        said = [f"{share} {name.lower()}" for name, share in outcomes if share != "0%" or name == "Right"]
        return f"Held out: {', '.join(said[:1] if self.held_out.figures['answered'] == 1 else said)}"


@dataclass(frozen=True, eq=False)
class Trial:
    """How a scene's samples are held out."""

    folds: list[Fold]
    is_of_tests: bool
    remarks: tuple[str, ...]

    @classmethod
    def of(cls, scene: Scene, seed: int, monitor: Monitor) -> "Trial":
        """The test samples, if some have had no say; and otherwise each sample once, by cross-validation."""
        scene, parcels, tests = made_choices(scene), scene_parcels(scene), is_test(scene)
        unseen, used_for = unseen_tests(scene, parcels), chosen_by_tests(scene)
        is_of_tests = bool(unseen.any()) and not used_for
        is_blind, remarks = is_of_tests and is_blind_to_tests(scene), []
        if has_lost_candidates(scene) and not is_blind:
            raise InputError(
                "Every sample had a say in the axes, among columns that this scene no longer has. "
                "Import the table again to hold some out."
            )
        if used_for and tests.any():
            remarks.append(f"The test samples chose {used_for}, and so are not held out.")
        elif twins := int((tests & ~unseen).sum()):
            remarks.append(f"Not counted, as a copy or its subject trains: {counted(twins, 'test sample')}.")
        if scene.automatic and not is_blind:
            where = "without the test samples" if is_of_tests else "in each fold"
            remarks.append(f"What was chosen from the data is chosen again {where}.")
        if is_of_tests:
            training = training_only(changed(scene, automatic=()) if is_blind else scene)
            return cls([Fold(training, Cases.of(scene, all_features=True)[unseen])], True, tuple(remarks))
        if len(set(parcels[~tests])) < (~tests).sum():
            kind = "A subject's" if any(each.subject is not None for each in scene.samples) else "Equal"
            remarks.append(f"{kind} rows stay together.")
        return cls(validation_folds(scene, seed, monitor), False, tuple(remarks))


def made_choices(scene: Scene) -> Scene:
    """What validation needs of a scene. A choice that is pending has had no effect."""
    return changed(validation_input(scene), automatic=tuple(standing_choices(scene)))


def held_out_scores(fold: Fold, chooser: Chooser, monitor: Monitor) -> tuple[Scores, Model]:
    """Of the whole procedure: the fold makes its own choices, and then its model."""

    def silent(_: Progress) -> None:
        monitor(Progress())

    fold = replace(fold, scene=chooser(fold.scene, monitor).scene)
    return score(fold.fit(fold.scene.model, silent), fold.held_out, silent), fold.scene.model


def others_remark(others: Sequence[Model], folds: int) -> str:
    who = counted(len(others), "fold") if folds > 1 else "The training samples"
    return f"{who} chose another method: {', '.join(dict.fromkeys(model.title for model in others))}."


def assess(
    scene: Scene, solution: Solution, monitor: Monitor = unmonitored, chooser: Chooser | None = None
) -> Assessment:
    """`solution` is the scene's."""
    problem, chooser = solution.problem, chooser or Chooser()
    training = score(solution, Cases.of(scene)[problem.training], monitor)
    try:
        trial = Trial.of(scene, 0, monitor)
    except InputError as error:
        why = "Too few samples to hold any out." if isinstance(error, TooFewSamples) else str(error)
        return Assessment(solution, training, None, why)
    first = trial.folds[0]
    if trial.is_of_tests and not first.scene.automatic:
        found = [(score(solution, first.held_out, monitor), scene.model)]
    elif scene.model.is_long_search:
        basis = "This search is too long to repeat on folds. Add test samples for held-out figures."
        return Assessment(solution, training, None, basis)
    else:
        try:
            # One after another, which leaves the other cores to the next picture.
            found = [held_out_scores(fold, chooser, monitor) for fold in trial.folds]
        except (InputError, SolverError) as error:
            return Assessment(solution, training, None, f"No held-out figures, as a fold failed. {error}")
    parts, models = zip(*found, strict=True)
    remarks = list(trial.remarks)
    if others := [model for model in models if model.method != scene.model.method]:
        remarks.append(others_remark(others, len(models)))
    rows = (
        counted(len(first.held_out), "test sample")
        if trial.is_of_tests
        else f"{len(parts)}-fold cross-validation of {problem.counted(len(training))}"
    )
    held_out, constant = Scores.pooled(parts), Scores.pooled(score_best_constant(trial.folds))
    by_class = is_judged_by_class(scene.model)
    gain = Losses.of(constant, "error", by_class) - Losses.of(held_out, "error", by_class)
    if is_mixed := len({(model.abstains, model.box_meaning) for model in (scene.model, *models)}) > 1:
        right = held_out.values["accuracy"]
        held_out = replace(
            held_out, values={"answered": np.ones(len(right)), "wrong": 1 - right, "accuracy": right}
        )
        remarks.append("So only the best guess is counted.")
    basis = " ".join([f"Held out: {rows}.", *remarks])
    return Assessment(solution, training, held_out, basis, gain.is_clear, is_mixed)
