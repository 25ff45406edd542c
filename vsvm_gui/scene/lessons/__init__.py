"""Guided lessons, read from TOML files. docs/lessons.md describes the format."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path

import msgspec

from vsvm_gui.errors import InputError
from vsvm_gui.files import read_file
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.lessons.file import Changes, LessonFile, SideView, StepEntry, blaming, changed_scene
from vsvm_gui.scene.model import Scene

SUFFIX = ".toml"


@dataclass(frozen=True)
class Outcome:
    """A scene that the invited action leads to."""

    scene: Scene
    claims: Mapping[str, str]


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    action: str
    scene: Scene
    side_view: SideView | None
    claims: Mapping[str, str]  # words of the step, and what must be measured for them to be true
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[Step, ...]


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
        steps: list[Step] = []
        for number, fields in enumerate(file.step, 1):
            # Overlays illustrate one step, so the next starts without them.
            before = changed(steps[-1].scene, overlays=Overlays()) if steps else None
            with blaming(f"step {number}"):
                steps.append(_step(msgspec.convert(fields, StepEntry), before, path.parent))
    return Lesson(_flowing(file.title), _flowing(file.summary), tuple(steps))


def _step(entry: StepEntry, before: Scene | None, folder: Path) -> Step:
    title, text, action = _flowing(entry.title), _flowing(entry.text), _flowing(entry.action)
    scene, words = changed_scene(before, entry, folder), f"{title}\n{text}\n{action}"
    outcomes = []
    for number, outcome in enumerate(entry.outcome, 1):
        with blaming(f"outcome {number}"):
            outcomes.append(Outcome(changed_scene(scene, outcome, folder), _claims(outcome, words)))
    return Step(title, text, action, scene, entry.side_view, _claims(entry, words), tuple(outcomes))


def _claims(changes: Changes, words: str) -> dict[str, str]:
    claims = {_flowing(quote): check for quote, check in changes.claims.items()}
    for quote in claims:
        if quote not in words:
            raise InputError(f"`claims` quotes {quote!r}, which the step does not say")
    return claims


def _flowing(text: str) -> str:
    """The panel wraps the text itself, wherever the file breaks its lines."""
    return " ".join(text.split())
