"""The label, the axes and the sample that make a table's best first picture."""

from dataclasses import replace

import numpy as np

from vsvm_gui.data.pairs import ranked_pairs, ranked_predictors
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.choices import Choices, Roles, assign_roles, axis_candidates, guessed_label
from vsvm_gui.data.tables.labels import response_column
from vsvm_gui.data.tables.measures import Measure
from vsvm_gui.data.tables.table import Table
from vsvm_gui.limits import MAX_FEATURES
from vsvm_gui.scene.edits.features import Side
from vsvm_gui.scene.importing import TooManySamples, table_to_scene
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.importing.report import Imported
from vsvm_gui.scene.importing.sources import excluded_and_wanted
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.dealer import dealt_share
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Of a table past the limits: as many as can still be told apart, and solved as fast as a slider moves.
SAMPLE_OF_POINTS, SAMPLE_OF_BOXES = 1000, 200
_ROWS_RANKED = 5000
# With fewer values than this, or more gaps, a feature makes a picture of a few dots, or of few of the rows.
_LEAST_VALUES, _LEAST_FILLED = 6, 0.7


def proposed_import(
    table: Table, choices: Choices, options: ImportOptions, monitor: Monitor = unmonitored
) -> Imported:
    """Whatever `choices` leaves open is chosen, and stated in `reasons`. The model is still to be chosen."""
    choices, reasons = _with_label(table, choices, options)
    roles = assign_roles(table, choices, *excluded_and_wanted(table, options))
    if choices.y is None and roles.is_regression:
        reasons.append(f"Proposed to predict {quoted(roles.y.name)}.")
    is_open: dict[Side, bool] = {"x": choices.x is None, "y": choices.y is None}
    axes = roles.x, roles.y
    if best := _best_axes(table, roles, choices, options, monitor):
        axes = best[:2]
        choices = replace(choices, x=best[0], y=best[1])
        reasons.append(f"Proposed the axes {quoted(best[0].name)} and {quoted(best[1].name)}: {best[2]}.")
    for side, axis in zip(is_open, axes, strict=True):
        if is_open[side] and side not in options.log and _is_squeezed(axis):
            options = replace(options, log=(*options.log, side))
            reasons.append(
                f"Proposed a logarithmic {side} axis, as a few large values would squeeze the rest."
            )
    try:
        imported = table_to_scene(table, choices, monitor, options)
    except TooManySamples as error:
        size = SAMPLE_OF_BOXES if "boxes" in str(error) else SAMPLE_OF_POINTS
        imported = table_to_scene(table, replace(choices, sample=size), monitor, options)
        reasons.append(f"Proposed a random sample of {size:,}, as {error}")
    is_foreseen = len(imported.scene.samples) == len(_rows_with_target(roles)) and not roles.groups
    if best and options.test_share and not is_foreseen:
        reasons.append("Test samples had a say in the axes. For a fair test, choose the axes yourself.")
    return replace(imported, reasons=tuple(reasons))


def telling_features(table: Table, choices: Choices, options: ImportOptions, monitor: Monitor) -> list[str]:
    """As many first columns of measures as a scene keeps: the axes', then those that tell most alone."""
    roles = proposed_import(table, choices, replace(options, features=None), monitor).roles
    taken = {*roles.x.columns, *roles.y.columns, *roles.groups, *filter(None, [roles.label])}
    others, rows = axis_candidates(table, taken), _some_rows(roles, options, choices.seed)
    scores = _scores_beside(None, [_scaled(measure, rows) for measure in others], roles, rows, monitor)
    ranked = [roles.x, roles.y, *(others[place] for place in np.argsort(-np.array(scores), kind="stable"))]
    return [measure.first.name for measure in ranked[:MAX_FEATURES]]


def _with_label(table: Table, choices: Choices, options: ImportOptions) -> tuple[Choices, list[str]]:
    if choices.label is not None or choices.method == "regression":
        return choices, []
    excluded, wanted = excluded_and_wanted(table, options)
    choice = guessed_label(table, choices, {*excluded, *wanted})
    if choice.column or choices.method is not None:
        return choices, []
    cause = "the target holds measurements" if response_column(table) else "no column can be the label"
    return replace(choices, method="regression"), [f"Proposed a regression, as {cause}."]


def _best_axes(
    table: Table, roles: Roles, choices: Choices, options: ImportOptions, monitor: Monitor
) -> tuple[Measure, Measure, str] | None:
    """None if there is no choice to make."""
    x = roles.x if choices.x is not None else None
    y = roles.y if choices.y is not None or roles.is_regression else None
    if (x and y) or choices.x_error or choices.y_error:
        return None
    excluded, wanted = excluded_and_wanted(table, options)
    fixed, needed, rows = x or y, 1 if x or y else 2, _some_rows(roles, options, choices.seed)
    taken = {*excluded, *roles.groups, *filter(None, [roles.label]), *(fixed.columns if fixed else ())}
    values = {measure: _scaled(measure, rows) for measure in axis_candidates(table, taken)}
    free = list(values)
    for is_fit in (
        lambda m: m.first in wanted,
        lambda m: not m.is_secondary or (roles.is_regression and m.is_date),
        lambda m: np.mean(~np.isnan(values[m])) >= _LEAST_FILLED,
        lambda m: len(np.unique(values[m])) >= min(_LEAST_VALUES, len(rows) / 2),
    ):
        free = fit if len(fit := list(filter(is_fit, free))) >= needed else free
    if len(values) <= needed or len(rows) < 2:
        return None
    if fixed:
        scores = _scores_beside(_scaled(fixed, rows), [values[m] for m in free], roles, rows, monitor)
        other, score = free[int(np.argmax(scores))], max(scores)
        x, y = x or other, y or other
    else:
        assert roles.label
        pair = ranked_pairs(np.column_stack([values[m] for m in free]), roles.label.codes()[rows], monitor)[0]
        x, y, score = free[pair.x], free[pair.y], pair.score
    if roles.is_regression:
        return x, y, f"this x predicts y best, and explains {score:.0%} of its variance"
    return x, y, f"they part the classes best, and {score:.0%} of a row's neighbours share its class"


def _scores_beside(
    fixed: Floats | None, columns: list[Floats], roles: Roles, rows: Integers, monitor: Monitor
) -> list[float]:
    """How well each column predicts the response, or parts the classes together with `fixed`."""
    if roles.is_regression or roles.label is None:
        pairs = ranked_predictors(np.column_stack([*columns, _scaled(roles.y, rows)]), len(columns), monitor)
        return [pair.score for pair in sorted(pairs, key=lambda pair: pair.x)]
    classes, scores = roles.label.codes()[rows], []
    for done, column in enumerate(columns):
        monitor(Progress(done, len(columns), stage="Ranking the features"))
        both = np.column_stack([column, column if fixed is None else fixed])
        scores.append(ranked_pairs(both, classes)[0].score)
    return scores


def _is_squeezed(measure: Measure) -> bool:
    """Whether most values crowd the low end of the axis, and a logarithm would spread them."""
    low, high = (end[~np.isnan(end)] for end in measure.bounds())
    if len(low) < 20 or low.min() <= 0 or measure.is_date:
        return False
    least, crowd, most = low.min(), np.quantile((low + high) / 2, 0.75), high.max()
    return bool(crowd - least < (most - least) / 5 and np.log(crowd / least) > np.log(most / least) / 2)


def _rows_with_target(roles: Roles) -> Integers:
    has_target = (
        ~np.isnan(roles.y.first.low) if roles.is_regression or not roles.label else roles.label.codes() >= 0
    )
    return np.flatnonzero(has_target)


def _some_rows(roles: Roles, options: ImportOptions, seed: int) -> Integers:
    """Without the test rows. A share is foreseen rightly only if every row with a target becomes a sample."""
    rows = _rows_with_target(roles)
    if options.test_share is not None:
        labels = roles.label.codes()[rows] if roles.label and not roles.is_regression else np.zeros(len(rows))
        rows = rows[~dealt_share(labels.astype(int), rows, options.test_share, seed)]
    elif roles.split:
        rows = rows[np.array(roles.split.texts())[rows] != "test"]
    return rows if len(rows) <= _ROWS_RANKED else np.random.RandomState(0).permutation(rows)[:_ROWS_RANKED]


def _scaled(measure: Measure, rows: Integers) -> Floats:
    """Midpoints from 0 to 1, with NaN in a gap."""
    low, high = measure.bounds()
    middles = (low[rows] + high[rows]) / 2
    known = middles[~np.isnan(middles)]
    return (middles - known.min()) / (np.ptp(known) or 1) if len(known) else middles
