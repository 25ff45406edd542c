"""Saving a lesson as one file, which holds its scenes whole."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from vsvm_gui.errors import LimitError
from vsvm_gui.files import write_file
from vsvm_gui.limits import MAX_FILE_BYTES
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.file import scene_to_json
from vsvm_gui.scene.lessons.file import LessonFile, StepEntry, blaming
from vsvm_gui.scene.lessons.markup import as_markdown
from vsvm_gui.scene.lessons.model import Lesson, Step
from vsvm_gui.scene.migrations import VERSION
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.sharing import shared, used_columns


def in_markdown(lesson: Lesson) -> Lesson:
    """The same lesson, ready to be given bold type and formulas."""

    def escaped(step: Step) -> Step:
        question = step.question and changed(
            step.question,
            ask=as_markdown(step.question.ask),
            choices=tuple(map(as_markdown, step.question.choices)),
            hint=as_markdown(step.question.hint),
            explanation=as_markdown(step.question.explanation),
        )
        text, action, success = map(as_markdown, (step.text, step.action, step.success))
        return replace(step, text=text, action=action, success=success, question=question)

    return (
        lesson if lesson.markdown else replace(lesson, steps=tuple(map(escaped, lesson.steps)), markdown=True)
    )


def as_shared(lesson: Lesson) -> Lesson:
    """A step keeps the columns that any of its scenes uses, so that its solution stays within reach."""

    def trimmed(step: Step) -> Step:
        later = [each.scene for each in (step.reveal, *step.outcomes) if each]
        columns = [name for scene in later for name in used_columns(scene)]
        return replace(
            step,
            scene=shared(step.scene, columns),
            reveal=step.reveal and replace(step.reveal, scene=shared(step.reveal.scene, columns)),
            outcomes=tuple(replace(each, scene=shared(each.scene)) for each in step.outcomes),
        )

    return replace(lesson, steps=tuple(map(trimmed, lesson.steps)))


def save_lesson(lesson: Lesson, path: str | PathLike[str]) -> None:
    """A lesson is made to be handed out, so it holds only what may be shared."""
    write_file(Path(path), lesson_to_toml(as_shared(lesson)).encode())


def check_step(step: Step) -> None:
    """Raises a ValueError if a file could not hold its words."""
    msgspec.convert(_step_fields(replace(step, scene=Scene(), reveal=None, outcomes=())), StepEntry)


def lesson_to_toml(lesson: Lesson) -> str:
    """Refuses a lesson that would not open again."""
    steps = [_step_fields(step) for step in lesson.steps]
    fields = {
        "version": VERSION,
        "title": lesson.title,
        "summary": lesson.summary,
        "markdown": lesson.markdown,
        "step": steps,
    }
    with blaming("The lesson"):
        msgspec.convert(fields, LessonFile)
    for number, step in enumerate(steps, 1):
        with blaming(f"Step {number}"):
            msgspec.convert(step, StepEntry)
    text = tomli_w.dumps(fields, multiline_strings=True)
    if len(text.encode()) > MAX_FILE_BYTES:
        raise LimitError(f"The lesson is too large to open again: the limit is {MAX_FILE_BYTES // 10**6} MB.")
    return text


def _step_fields(step: Step) -> dict[str, Any]:
    def scene_fields(scene: Scene, claims: Mapping[str, str]) -> dict[str, Any]:
        # A claim goes with the words that it quoted.
        kept = {quote: check for quote, check in claims.items() if quote in step.words or step.draft}
        return {"scene": scene_to_json(scene)} | ({"claims": kept} if kept else {})

    optional = {
        "action": step.action,
        "goals": msgspec.to_builtins(step.goals),
        "success": step.success,
        "hide_figures": step.hide_figures,
        "side_view": step.side_view,
        "question": msgspec.to_builtins(step.question),
        "reveal": step.reveal and scene_fields(step.reveal.scene, step.reveal.claims),
        "draft": msgspec.to_builtins(step.draft),
        "outcome": [scene_fields(outcome.scene, outcome.claims) for outcome in step.outcomes],
    }
    shown = {"controls": step.controls, "figures": step.figures, "marks": step.marks, "tools": step.tools}
    return {
        "title": step.title,
        "text": step.text,
        **{name: value for name, value in optional.items() if value},
        **{name: names for name, names in shown.items() if names is not None},
        **scene_fields(step.scene, step.claims),
    }
