"""Guided lessons, read from TOML files. docs/lesson-file.md describes the format."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from vsvm_gui.errors import InputError
from vsvm_gui.files import read_file
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.lessons.file import LessonFile, SceneChanges, StepEntry, blaming, changed_scene
from vsvm_gui.scene.lessons.model import Lesson, Outcome, Step, flowing
from vsvm_gui.scene.migrations import UNNUMBERED_LESSON, check_version, migrate_lesson_words
from vsvm_gui.scene.model import Scene

__all__ = ["OWN_SUFFIX", "SUFFIX", "Lesson", "Outcome", "Step", "bundled_lessons", "load_lesson"]

SUFFIX = ".toml"
OWN_SUFFIX = ".vsvmlesson"  # the same format, under a name that a double click hands to the lab


@cache
def bundled_lessons() -> tuple[Lesson, ...]:
    """In teaching order, which is that of their files' names."""
    folder = Path(str(files("vsvm_gui.resources") / "lessons"))
    return tuple(load_lesson(path) for path in sorted(folder.glob(f"*{SUFFIX}")))


def load_lesson(path: str | PathLike[str]) -> Lesson:
    path = Path(path)
    content = read_file(path)
    with blaming(f"{path.name} cannot be opened"):
        try:
            file = msgspec.convert(tomllib.loads(content.decode("utf-8-sig")), LessonFile)
        except UnicodeDecodeError as error:
            raise InputError("a lesson is UTF-8 text, and this is not") from error
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"a lesson is TOML, and this is not ({error})") from error
        check_version(file.version)
        steps: list[Step] = []
        carried: dict[str, Any] = {}
        markdown = file.version > UNNUMBERED_LESSON if file.markdown is None else file.markdown
        before, tidy = None, str.strip if markdown else flowing
        for number, fields in enumerate(file.step, 1):
            with blaming(f"step {number}"):
                migrate_lesson_words(fields, markdown, file.version)
                entry = msgspec.convert(fields, StepEntry)
                steps.append(_step(entry, before, path.parent, tidy, carried, file.version))
            # Overlays and a step's own locks serve that step, so the next starts without them.
            last = steps[-1].last_scene
            before = changed(last, overlays=Overlays(), locked=() if entry.locked else last.locked)
    return Lesson(flowing(file.title), flowing(file.summary), tuple(steps), markdown)


def _step(
    entry: StepEntry,
    before: Scene | None,
    folder: Path,
    tidy: Callable[[str], str],
    carried: dict[str, Any],
    version: int,
) -> Step:
    def outcome(place: str, start: Scene, changes: SceneChanges) -> Outcome:
        with blaming(place):
            return Outcome(changed_scene(start, changes, folder, dict(carried), version), _claims(changes))

    scene = changed_scene(before, entry, folder, carried, version)
    if entry.locked:
        scene = changed(scene, locked=entry.locked)
    reveal = outcome("`reveal`", scene, entry.reveal) if entry.reveal else None
    question = entry.question
    step = Step(
        flowing(entry.title),
        tidy(entry.text),
        tidy(entry.action),
        scene,
        entry.side_view,
        _claims(entry),
        tuple(
            outcome(f"outcome {number}", reveal.scene if reveal else scene, changes)
            for number, changes in enumerate(entry.outcome, 1)
        ),
        question
        and changed(question, **{n: tidy(getattr(question, n)) for n in ("ask", "hint", "explanation")}),
        reveal,
        entry.goals,
        tidy(entry.success),
        entry.controls,
        entry.hide_figures,
        draft=entry.draft,
        figures=entry.figures,
        marks=entry.marks,
        tools=entry.tools,
    )
    _check_quotes("", step.claims, step)
    _check_quotes("`reveal`: ", reveal.claims if reveal else {}, step)
    for number, each in enumerate(step.outcomes, 1):
        _check_quotes(f"outcome {number}: ", each.claims, step)
    return step


def _claims(changes: SceneChanges) -> dict[str, str]:
    return {flowing(quote): check for quote, check in changes.claims.items()}


def _check_quotes(place: str, claims: Mapping[str, str], step: Step) -> None:
    for quote in claims:
        if quote not in step.words and not step.draft:
            raise InputError(f"{place}`claims` quotes {quote!r}, which the step does not say")
