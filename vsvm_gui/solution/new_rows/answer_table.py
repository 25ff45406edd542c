"""A table of new rows with a model's answers beside it, and how those answers fare."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vsvm_gui.data.table_features import loose_key, spelling_key
from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.table import Table, listing
from vsvm_gui.data.tables.writer import AsWritten, Cell
from vsvm_gui.limits import MAX_CLASSES
from vsvm_gui.solution.counting import counted, percent
from vsvm_gui.solvers.arrays import Booleans, Integers
from vsvm_gui.solvers.pairwise import only_class


@dataclass(frozen=True, eq=False)
class AnswerTable:
    table: Table
    added: Mapping[str, Sequence[Cell]]  # the further columns
    lines: tuple[str, ...]  # for the user: doubts about the rows, and then the figures

    @property
    def header(self) -> list[str]:
        titles = [column.name for column in self.table.columns]
        for title in self.added:
            while title in titles:
                title = f"new {title}"
            titles.append(title)
        return titles

    @property
    def columns(self) -> list[Sequence[Cell]]:
        return [
            *(list(map(AsWritten, column.written)) for column in self.table.columns),
            *self.added.values(),
        ]


def with_reasons(
    answered_table: AnswerTable, guesses: Sequence[Cell], reasons: Sequence[str | None]
) -> AnswerTable:
    """With the columns `best_guess` and `reason`, and a count of each reason."""
    counts = ", ".join(
        f"{reason} ({count:,})" for reason, count in Counter(filter(None, reasons)).most_common()
    )
    lines = (*answered_table.lines, f"Why there is no answer: {counts}.") if counts else answered_table.lines
    return AnswerTable(
        answered_table.table, {**answered_table.added, "best_guess": guesses, "reason": reasons}, lines
    )


def class_table(
    table: Table,
    notes: Sequence[str],
    classes: Mapping[str, Collection[str | None]],
    possible: Booleans,
    label_columns: Sequence[Column],
    guesses: Integers,
) -> AnswerTable:
    """`classes` gives each column of `possible` its name and its labels.

    The first of `label_columns` that holds mostly such labels is taken for the truth.
    """
    names, answers = list(classes), only_class(possible)
    added: dict[str, Sequence[Cell]] = {
        "answer": [names[index] if index >= 0 else None for index in answers],
        "possible": [" | ".join(names[index] for index in np.flatnonzero(row)) for row in possible],
    }
    lines = [f"{table.name}: {note}" for note in notes]
    lines.append(f"Answered {np.sum(answers >= 0):,} of {counted(len(table), 'row')}.")
    if (answers >= 0).any():
        counts = (f"{quoted(name)} {np.sum(answers == index):,}" for index, name in enumerate(names))
        lines.append(f"The answers: {', '.join(counts)}.")
    labels = [(str(label), place) for place, own in enumerate(classes.values()) for label in own]
    places = {key(label): place for key in (loose_key, spelling_key) for label, place in labels}
    for column in label_columns:
        if (truth := _truth(column, places)) is not None:
            if unlike := listing(
                t for t in column.classes if spelling_key(t) not in places and loose_key(t) in places
            ):
                lines.append(f"The labels {unlike} are taken for the classes that they resemble.")
            lines += _score(column, names, truth, answers)
            if (answers < 0).any():
                right = np.sum(guesses == truth)
                lines.append(f"The best guess is right for {right:,} of the {np.sum(truth != -1):,}.")
            break
    else:
        lines += _why_unscored(table, label_columns, names)
    return AnswerTable(table, added, tuple(lines))


def _why_unscored(table: Table, columns: Sequence[Column], names: Sequence[str]) -> Iterator[str]:
    """Of a column that is named as the label, or with no header stands where one would."""
    meant = table.columns[-1] if table.read_as.header is False else table.named_label()
    if meant and meant in columns and not meant.is_empty:
        yield (
            f"The answers are not scored: column {quoted(meant.name)} holds {listing(meant.classes, 5)}, "
            f"and the classes are {listing(names)}."
        )


def _truth(column: Column, places: Mapping[str, int]) -> Integers | None:
    """Per row: its class; −1 with no label; −2 with one that the model does not know."""
    if not 0 < len(texts := column.categories(2 * MAX_CLASSES)) <= 2 * MAX_CLASSES:
        return None
    known = {text: places.get(spelling_key(text), places.get(loose_key(text), -2)) for text in texts}
    truth = np.array([-1 if text is None else known.get(text, -2) for text in column.texts()])
    return truth if np.sum(truth >= 0) > np.sum(truth == -2) else None


def _score(column: Column, names: Sequence[str], truth: Integers, answers: Integers) -> Iterator[str]:
    def figures(rows: Booleans) -> str:
        answered = rows & (answers >= 0)
        wrong = np.sum(answered & (answers != truth))
        share = f" ({percent(wrong / rows.sum())} of these rows)" if wrong else ""
        return f"{answered.sum():,} of {rows.sum():,} answered, {wrong:,} wrong{share}."

    yield f"Against the labels in column {quoted(column.name)}: {figures(truth != -1)}"
    for index, name in (*enumerate(map(quoted, names)), (-2, "Classes that training never saw")):
        if (truth == index).any():
            yield f"  {name}: {figures(truth == index)}"
