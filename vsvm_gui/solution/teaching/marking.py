"""Marking handed-in files: each is solved again, and held against the lecturer's own copy."""

import os
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import Literal

from vsvm_gui.data.tables.writer import Cell
from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.edits.locks import breaks, locks_that_apply
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.goals import Goal, Homework, Measured
from vsvm_gui.scene.locks import LOCK_TITLES
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.sharing import shared
from vsvm_gui.solution.solve import solve
from vsvm_gui.solution.teaching.measures import Measures
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

Verdict = Literal["all goals met", "goals missed", "no goals set", "lock broken", "not solved", "unreadable"]

# One file must not hold up the class.
PATIENCE_SECONDS = 120
_MOST_NAMED = 3


@dataclass(frozen=True)
class Mark:
    file: str
    verdict: Verdict
    name: str = ""
    answer: str = ""
    values: tuple[Measured, ...] = ()  # one for each of the lecturer's goals; none if it was not solved
    broken_locks: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    drawing: Hashable = None  # the samples, the line and the true points, where they are the student's own


@dataclass(frozen=True)
class MarkTable:
    goals: tuple[Goal, ...]
    marks: tuple[Mark, ...]

    @property
    def header(self) -> list[str]:
        by_goal = [title for goal in self.goals for title in (str(goal), f"{goal} (found)")]
        return ["file", "name", "result", "goals met", *by_goal, "locks broken", "answer", "notes"]

    @property
    def rows(self) -> list[list[Cell]]:
        return [self._row(mark) for mark in self.marks]

    @property
    def summary(self) -> str:
        verdicts = [mark.verdict for mark in self.marks]
        counts = ", ".join(f"{each}: {verdicts.count(each)}" for each in sorted(set(verdicts)))
        return f"{len(verdicts)} file{'s' * (len(verdicts) != 1)}. {counts[:1].upper()}{counts[1:]}."

    def _row(self, mark: Mark) -> list[Cell]:
        met = [goal.is_met_by(value) for goal, value in zip(self.goals, mark.values, strict=False)]
        by_goal: list[Cell] = [] if mark.values else [None] * (2 * len(self.goals))
        for is_met, value in zip(met, mark.values, strict=True):
            by_goal += ["met" if is_met else "missed", _rounded(value)]
        # Goals reached by breaking a lock earn nothing, though the columns show what was found.
        count = 0 if mark.broken_locks else sum(met)
        locks, notes = ", ".join(mark.broken_locks), " ".join(mark.notes)
        return [mark.file, mark.name, mark.verdict, count, *by_goal, locks, mark.answer, notes]


def _rounded(value: Measured) -> Cell:
    if not isinstance(value, float):
        return value
    return int(value) if value.is_integer() else float(f"{value:.6g}")


def load_exercise(path: Path) -> Scene:
    exercise = load_scene(path)
    if not (exercise.homework or exercise.task or exercise.locked):
        raise InputError(f"{path.name} is no exercise: it has no task, goal or lock. See Edit ▸ Exercise.")
    return exercise


def handed_in(sources: Iterable[Path], leaving_out: Iterable[Path | None] = ()) -> list[Path]:
    """Files as they are given, and all that lies in a folder, since a stray file is still a hand-in."""
    left_out = {os.path.realpath(path) for path in leaving_out if path}
    found: list[Path] = []
    for source in sources:
        if not source.is_dir():
            found.append(source)
            continue
        for path in sorted(source.rglob("*")):
            is_hidden = any(part.startswith((".", "__MACOSX")) for part in path.relative_to(source).parts)
            if not (is_hidden or os.path.isdir(path) or os.path.realpath(path) in left_out):  # noqa: PTH112 (it never raises)
                found.append(path)
    if not found:
        raise InputError("There is no handed-in file in that folder.")
    return list(dict.fromkeys(found))


def mark_files(
    exercise: Scene, paths: Sequence[Path], base: Path, monitor: Monitor = unmonitored
) -> MarkTable:
    """Files are named by their path from `base`, where they lie below it."""
    marks, exercise = [], shared(exercise)  # as it was handed out
    for done, path in enumerate(paths):
        progress = Progress(done, len(paths), stage="Marking")
        monitor(progress)
        name = str(path.relative_to(base) if path.is_relative_to(base) else path)
        # A name that is not valid in the file system's encoding must still fit a table.
        name = name.encode(errors="replace").decode()
        marks.append(_mark(exercise, path, name, _with_patience(monitor, progress)))
    return MarkTable((exercise.homework or Homework()).goals, tuple(_with_likenesses_noted(marks)))


def _with_likenesses_noted(marks: list[Mark]) -> list[Mark]:
    """Equal settings are what a right answer looks like, and are not worth a note."""

    def plain(text: str) -> str:
        return " ".join(text.casefold().split())

    likenesses: dict[str, list[Hashable]] = {
        "name": [plain(mark.name) for mark in marks],
        "written answer": [plain(mark.answer) for mark in marks],
        "drawing": [mark.drawing for mark in marks],
    }
    for what, keys in likenesses.items():
        alike = defaultdict(list)
        for index, key in enumerate(keys):
            alike[key].append(index)
        for index, key in enumerate(keys):
            if key and (others := [marks[other].file for other in alike[key] if other != index]):
                more = f" and {len(others) - _MOST_NAMED} more" * (len(others) > _MOST_NAMED)
                note = f"The same {what} as {', '.join(others[:_MOST_NAMED])}{more}."
                marks[index] = replace(marks[index], notes=(*marks[index].notes, note))
    return marks


def _with_patience(monitor: Monitor, progress: Progress) -> Monitor:
    deadline = monotonic() + PATIENCE_SECONDS

    def watch(_: Progress) -> None:
        monitor(progress)
        if monotonic() > deadline:
            raise SolverError(f"Solving it was given up after {PATIENCE_SECONDS} s.")

    return watch


def _mark(exercise: Scene, path: Path, file: str, monitor: Monitor) -> Mark:
    try:
        if path.exists() and not path.is_file():
            raise InputError("It is no ordinary file.")
        handed = load_scene(path)
        scene = shared(handed)
    except (OSError, ValueError) as error:
        return Mark(file, "unreadable", notes=(str(error).encode(errors="replace").decode(),))
    goals, written = (exercise.homework or Homework()).goals, handed.homework or Homework()
    broken = [name for name in exercise.locked if breaks(name, exercise, scene)]
    if "samples" in broken and "axes" in broken:
        broken.remove("axes")
    notes = list(_differences(exercise, scene, written, broken))
    values: tuple[Measured, ...] = ()
    try:
        # The true concept is the lecturer's, whatever the file says.
        scene = changed(scene, origin=exercise.origin)
        if "probe" in exercise.locked and exercise.overlays.probe:
            scene = changed(scene, slice_through=exercise.slice_through)
        solution = solve(scene, monitor)
        measures = Measures(scene, solution, monitor)
        values = tuple(measures.value(goal.measure) for goal in goals)
        notes += [] if solution.has_model else [f"{solution.report.headline}."]
        is_met = all(map(Goal.is_met_by, goals, values))
        verdict: Verdict = "no goals set" if not goals else "all goals met" if is_met else "goals missed"
    except (SolverError, ValueError, ArithmeticError, MemoryError) as error:
        verdict = "not solved"
        notes.append(str(error))
    locks = tuple(LOCK_TITLES[name] for name in broken)
    name, answer = written.name.strip(), written.answer.strip()
    drawn, given = (
        (each.samples, each.overlays.line, each.overlays.true_points) for each in (scene, exercise)
    )
    verdict = "lock broken" if broken else verdict
    return Mark(file, verdict, name, answer, values, locks, tuple(notes), None if drawn == given else drawn)


def _differences(exercise: Scene, scene: Scene, written: Homework, broken: Sequence[str]) -> Iterable[str]:
    asked = exercise.homework or Homework()
    met = locks_that_apply(exercise, set(LOCK_TITLES) - set(exercise.locked))
    held = [name for name in met if name in exercise.locked]
    if lifted := [LOCK_TITLES[name] for name in held if name not in (*scene.locked, *broken)]:
        yield f"Lock lifted, but nothing changed: {', '.join(lifted)}."
    if exercise.locked and scene.overlays.concept and not exercise.overlays.concept:
        yield "The true concept is shown."
    if (scene.task, written.goals, written.question) != (exercise.task, asked.goals, asked.question):
        yield "Its task or goals differ from the exercise's."
    if "samples" not in exercise.locked and breaks("samples", exercise, scene):
        yield "The samples or axes were changed."
    if exercise.homework and not written.name.strip():
        yield "No name."
    if asked.question and not written.answer.strip():
        yield "No written answer."
