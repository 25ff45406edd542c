"""A scene's model applied to a table of new rows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

import numpy as np

from vsvm_gui.data.features import Cell, Feature, Rows
from vsvm_gui.data.new_rows import NewRows, rows_by_name
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.part_names import name_key
from vsvm_gui.data.tables.table import Table
from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_SAMPLES
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.explaining import (
    FAULTY,
    MISSING,
    ONE_CLASS,
    Reasons,
    reasoned_answers,
    reasoned_estimates,
)
from vsvm_gui.solution.gaps import needed_gaps
from vsvm_gui.solution.model import Solution, as_column
from vsvm_gui.solution.new_rows.answer_table import AnswerTable, class_table, with_reasons
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

_ROWS_AT_ONCE = 500
_SECONDS_A_DAY = 86_400


def read_new_rows(
    scene: Scene, table: Table, find: Callable[[Table, Sequence[Feature]], NewRows] = rows_by_name
) -> NewRows:
    """In the model's features, matched by name. A regression's response may be absent, and is then a gap."""
    features, response = scene.all_features, scene.axis_places[1] if scene.is_regression else None
    asked = [place for place in scene.trained_places if place != response]
    # Columns without names stand as in the training table, whichever of them went on the axes.
    kept = [place for place in range(len(features)) if place != response]
    is_whole = table.read_as.header is False and len(table.columns) - len(kept) in (0, 1) and len(kept) > 2
    asked = kept if is_whole else sorted(asked) if scene.is_sliced else asked
    found = find(table, [features[place] for place in asked])
    parts = [
        _optional(table, features[place]) if place == response else found.rows.columns([asked.index(place)])
        for place in scene.trained_places
    ]
    rows = Rows(np.hstack([part.lo for part in parts]), np.hstack([part.hi for part in parts]))
    return NewRows(rows, found.is_usable, found.notes)


def applied(solution: Solution, table: Table, new: NewRows, monitor: Monitor = unmonitored) -> AnswerTable:
    scene, rows = solution.problem.scene, sound_cells(solution, new)
    if scene.is_regression:
        return _estimated(solution, table, new, rows, monitor)
    classes = {group.name: group.labels for group in scene.groups}
    if solution.report.status == "one class":
        guesses, possible = (
            np.full(len(table), solution.problem.arrays.groups[0]),
            np.zeros((len(table), len(classes)), bool),
        )
        unanswered = class_table(table, new.notes, classes, possible, (), guesses)
        return with_reasons(
            unanswered, [scene.groups[guess].name for guess in guesses], [ONE_CLASS] * len(table)
        )
    parts = [reasoned_answers(solution, rows[block], monitor) for block in _blocks(len(rows), monitor)]
    possible = np.vstack([found.possible for found, _ in parts]) | ~new.is_usable[:, None]
    guesses = np.concatenate([found.guess for found, _ in parts])
    taken = {name_key(feature.source or feature.name) for feature in scene.all_features}
    others = [column for column in reversed(table.columns) if name_key(column.name) not in taken]
    candidates = [*filter(None, [table.named_label()]), *others]
    answered_table = class_table(table, new.notes, classes, possible, candidates, guesses)
    reasons = _reasons(solution, new, [own for _, own in parts])
    return with_reasons(answered_table, [scene.groups[guess].name for guess in guesses], reasons)


def sound_cells(solution: Solution, new: NewRows) -> Rows:
    """The rows, with a gap for each cell that cannot be used, so that all have a best guess."""
    lo, hi, is_log = new.rows.lo, new.rows.hi, [feature.log for feature in solution.problem.features]
    is_sound = (lo <= hi) & np.isfinite(hi - lo) & ~((lo <= 0) & is_log)
    return Rows(np.where(is_sound, lo, np.nan), np.where(is_sound, hi, np.nan))


def _reasons(solution: Solution, new: NewRows, parts: Sequence[Reasons]) -> Reasons:
    is_blank = np.asarray(needed_gaps(solution.problem, new.rows).all(axis=1))
    each = zip(chain(*parts), new.is_usable, is_blank, strict=True)
    return [reason if is_usable else MISSING if blank else FAULTY for reason, is_usable, blank in each]


def rows_to_show(scene: Scene, table: Table, new: NewRows) -> tuple[tuple[Cell, ...], ...]:
    """For `Overlays.new_rows`: with whichever of the scene's other features the table has, for other axes."""
    features, trained = scene.all_features, scene.trained_places
    parts = [
        new.rows.columns([trained.index(place)]) if place in trained else _optional(table, feature)
        for place, feature in enumerate(features)
    ]
    rows = Rows(np.hstack([part.lo for part in parts]), np.hstack([part.hi for part in parts]))
    return tuple(rows[new.is_usable][:MAX_SAMPLES].cells(features))


def _optional(table: Table, feature: Feature) -> Rows:
    with suppress(InputError):
        if table.read_as.header is not False:
            found = rows_by_name(table, [feature])
            return Rows(
                *(np.where(found.is_usable[:, None], e, np.nan) for e in (found.rows.lo, found.rows.hi))
            )
    return Rows(*np.full((2, len(table), 1), np.nan))


def _blocks(count: int, monitor: Monitor) -> Iterator[slice]:
    for first in range(0, max(1, count), _ROWS_AT_ONCE):
        monitor(Progress(first, count, stage="Answering"))
        yield slice(first, first + _ROWS_AT_ONCE)


def _as_dates(days: Floats) -> list[str | None]:
    moments = (days * _SECONDS_A_DAY).round().astype("datetime64[s]")
    return [None if np.isnat(moment) else str(moment).replace("T", " ") for moment in moments]


def _estimated(solution: Solution, table: Table, new: NewRows, rows: Rows, monitor: Monitor) -> AnswerTable:
    parts = [reasoned_estimates(solution, rows[block], monitor) for block in _blocks(len(rows), monitor)]
    values = np.hstack([[found.fitted, found.low, found.high] for found, _ in parts])
    values[1:, ~new.is_usable] = np.nan
    fitted, low, high = values
    is_dated, reasons = solution.problem.features[1].dates, _reasons(solution, new, [own for _, own in parts])
    guesses, lows, highs = (_as_dates(each) if is_dated else as_column(each) for each in values)
    answers = [None if reason else guess for guess, reason in zip(guesses, reasons, strict=True)]
    form = "[{}, {}]" if is_dated else "[{:.6g}, {:.6g}]"
    ranges = [None if a is None else form.format(a, b) for a, b in zip(lows, highs, strict=True)]
    added: dict[str, Sequence[float | str | None]] = {
        "answer": answers,
        "possible": ranges,
        "low": lows,
        "high": highs,
    }
    lines = [f"{table.name}: {note}" for note in new.notes]
    lines.append(f"Answered {reasons.count(None):,} of {counted(len(table), 'row')}.")
    true_lo, true_hi = new.rows.lo[:, 1], new.rows.hi[:, 1]
    if (known := new.is_usable & ~np.isnan(true_lo)).any():
        error = np.abs(fitted - (true_lo + true_hi) / 2)[known].mean()
        covered = np.sum(known & (low <= true_lo) & (true_hi <= high))
        lines.append(
            f"Against {quoted(solution.problem.features[1].name)}: mean absolute error "
            f"{error:.3g}{' days' * is_dated}; "
            f"{covered:,} of {known.sum():,} lie wholly in their predicted interval."
        )
    return with_reasons(AnswerTable(table, added, tuple(lines)), guesses, reasons)
