"""A comparison in words and cells: what the window, the terminal and every export show."""

from dataclasses import dataclass

from vsvm_gui.evaluation.results import Comparison, Result
from vsvm_gui.evaluation.scores import HEADINGS, Measure, figure_text
from vsvm_gui.scene.comparisons import tolerances_text
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.scene.settings import Model, Tolerant
from vsvm_gui.solution.counting import counted


@dataclass(frozen=True)
class Row:
    result: Result
    title: str
    settings: str
    cells: tuple[str, ...]
    is_class: bool = False  # one class of the method above it


def header(comparison: Comparison) -> tuple[str, ...]:
    return "Method", "Settings", *(HEADINGS[name].title for name in comparison.measures)


def rows(comparison: Comparison, by_class: bool = False) -> list[Row]:
    """The methods, and then the best constant. The overall figures hide a rare class, so it keeps its row."""
    measures, groups, made = comparison.measures, comparison.scene.groups, []
    has_rare_class = comparison.scene.has_rare_class
    for result in (*comparison.results, comparison.baseline):
        settings = settings_text(result.model) if result.model else ""
        made.append(Row(result, result.title, settings, _cells(measures, result.figures, result.spread)))
        if (by_class or has_rare_class) and result.folds and result.model and len(groups) > 1:
            made += [
                Row(
                    result,
                    f"{groups[group].name} ({len(own):,})",
                    "",
                    _cells(measures, own.figures, {}),
                    is_class=True,
                )
                for group, own in result.scores.by_group.items()
            ]
    return made


def basis(comparison: Comparison) -> str:
    """What the figures were counted on."""
    folds, features = comparison.baseline.folds, len(comparison.scene.trained_places)
    count, features = sum(map(len, folds)), features - comparison.scene.is_regression
    text = (
        f"{len(folds)}-fold cross-validation of {counted(count, 'sample')} with "
        f"{counted(features, 'feature')}, seed {comparison.seed}; "
        "± is the standard deviation over the folds."
        if len(folds) > 1
        else f"On {counted(count, 'test sample')} with {counted(features, 'feature')}."
    )
    text = " ".join([text, *comparison.remarks])
    if comparison.is_tuned and len(folds) > 1:
        text += " Each fold was tuned on its own training samples; the final settings, on all."
    elif comparison.is_tuned:
        text += " Tuned on the training samples alone."
    if rates := comparison.rates:
        named = (
            f"{100 * rate:g}% of {name}"
            for name, rate in zip(comparison.scene.classes, rates.by_class, strict=False)
        )
        aim = (
            ", ".join(named)
            or f"{100 * rates.general:g}% of {'all samples' if rates.pooled else 'each class'}"
        )
        text += f" The tolerance aims for at most {aim} wrong."
    return text


def remarks(comparison: Comparison) -> list[str]:
    return [f"{result.title}: {text}" for result in comparison.results if (text := _remark(result))]


def settings_text(model: Model) -> str:
    names = [name for name in model.parameters if name != "box_scale" or model.box_scale != 1]
    texts = {name: f"{PARAMETERS[name].symbol} = {_rounded(model.value(name), 3)}" for name in names}
    if isinstance(model, Tolerant) and model.class_tolerances:
        texts["tolerance"] = f"{PARAMETERS['tolerance'].symbol} {tolerances_text(model)}"
    return ", ".join([model.kernel, *texts.values(), *["balanced"] * bool(model.value("class_weight"))])


def _rounded(value: float, digits: int) -> str:
    """Rounded, and without an exponent where one can do without."""
    return f"{float(f'{round(value, 12):.{digits}g}'):g}"


def _remark(result: Result) -> str:
    if result.failure:
        return f"no figures. {result.failure}"
    if result.figures.get("answered") != 0:
        return ""
    if result.model and result.model.abstains:
        return "it answers none of the held-out samples."
    return "no held-out box lies wholly on one side. Its accuracy is that at their centres."


def _cells(
    measures: list[Measure], figures: dict[Measure, float], spread: dict[Measure, float]
) -> tuple[str, ...]:
    def cell(name: Measure) -> str:
        if name not in figures:
            return "–"
        text = figure_text(name, figures[name], 1)
        if name not in spread:
            return text
        deviation = f"{100 * spread[name]:.1f}" if HEADINGS[name].is_share else _rounded(spread[name], 2)
        return f"{text} ± {deviation}"

    return tuple(map(cell, measures))
