"""What a comparison of methods found."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
import numpy as np

from vsvm_gui.evaluation.scores import HEADINGS, Measure, Scores
from vsvm_gui.evaluation.tuning.losses import Losses
from vsvm_gui.scene.automatic import ALL_ROWS, AnyChoice, ChoiceName, Compared, Rates
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.edits.automatic import remembered, standing_choices
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import METHODS, Model, Regression


@dataclass(frozen=True, eq=False)
class Result:
    """One row of the table."""

    model: Model | None  # None for the best constant. If tuned, then on all training samples
    folds: tuple[Scores, ...] = ()  # held out
    failure: str = ""  # why there are no figures
    choices: tuple[AnyChoice, ...] = ()  # that led to `model`
    others: tuple[Model, ...] = ()  # of the folds that chose another method

    @property
    def title(self) -> str:
        models = (self.model, *self.others) if self.model else ()
        return " or ".join(dict.fromkeys(model.title for model in models)) or "Best constant"

    @property
    def scores(self) -> Scores:
        return Scores.pooled(self.folds)

    @property
    def figures(self) -> dict[Measure, float]:
        return self.scores.figures if self.folds else {}

    @property
    def spread(self) -> dict[Measure, float]:
        """The standard deviation over the folds; none for one set of test samples."""
        each = [fold.figures for fold in self.folds]
        names = self.figures if each[1:] else ()  # those of every fold, whichever method it chose
        return {name: float(np.std([own[name] for own in each], ddof=1)) for name in names}


@dataclass(frozen=True, eq=False)
class Comparison:
    scene: Scene
    results: tuple[Result, ...]
    baseline: Result
    is_tuned: bool
    rates: Rates | None
    seed: int
    remarks: tuple[str, ...]  # on what was held out
    planned: tuple[ChoiceName, ...] = ()  # what was tuned or aimed, for any of the methods

    @property
    def measures(self) -> list[Measure]:
        return [name for name in HEADINGS if name in self.baseline.figures]

    @property
    def best(self) -> Result | None:
        return best_of(self.results, self.scene.has_rare_class)


def best_of(results: Iterable[Result], by_class: bool) -> Result | None:
    """The least error, then the least cost. A method that answers nothing comes last."""

    def demerit(result: Result) -> tuple[bool, float, float]:
        figures, scores = result.figures, result.scores
        cost = Losses.of(scores, "cost", by_class).mean if "wrong" in figures else 0
        return figures.get("answered") == 0, Losses.of(scores, "error", by_class).mean, cost

    return min((result for result in results if result.folds), key=demerit, default=None)


def methods_for(model: Model) -> list[str]:
    """Those that can be compared with it: the classifiers, or else regression."""
    return [name for name, kind in METHODS.items() if (kind is Regression) == isinstance(model, Regression)]


def adopting(scene: Scene, comparison: Comparison, result: Result) -> Scene:
    """The scene with this row's method and settings, remembering which of them were chosen from the data.

    The best row has won partly by luck, so its method is such a choice too.
    """
    scene = changed(with_model(scene, **msgspec.to_builtins(result.model)), automatic=result.choices)
    rivals = tuple(each.model.method for each in comparison.results if each.model and each.folds)
    if result is not comparison.best or len(rivals) < 2:
        return scene
    *earlier, choice = remembered(
        changed(scene, automatic=tuple(standing_choices(comparison.scene))),
        Compared,
        dict.fromkeys(("method", "kernel", "box_scale", *comparison.planned)),
        methods=rivals,
        tuned=comparison.is_tuned,
        rates=comparison.rates,
        start=comparison.scene.model,
        seed=comparison.seed,
    ).automatic
    rows = choice.rows if result.folds[1:] else ALL_ROWS
    return changed(scene, automatic=(*earlier, msgspec.structs.replace(choice, rows=rows)))
