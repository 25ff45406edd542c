"""A lesson, as the window leads through it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vsvm_gui.scene.goals import Goal
from vsvm_gui.scene.lessons.draft import Draft
from vsvm_gui.scene.lessons.file import SideView
from vsvm_gui.scene.lessons.question import Question
from vsvm_gui.scene.model import Scene


@dataclass(frozen=True)
class Outcome:
    """A scene that the invited action leads to."""

    scene: Scene
    claims: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    action: str
    scene: Scene
    side_view: SideView | None = None
    # Words of the step, and what must be measured for them to be true.
    claims: Mapping[str, str] = field(default_factory=dict)
    outcomes: tuple[Outcome, ...] = ()  # with goals, the first one reaches them
    question: Question | None = None
    reveal: Outcome | None = None  # takes the scene's place once the question is answered
    goals: tuple[Goal, ...] = ()
    success: str = ""  # said when the goals are reached
    controls: tuple[str, ...] | None = None  # None: those that the step speaks of
    hide_figures: bool = False  # the audience is working them out
    draft: Draft | None = None  # it is unfinished, and only the editor can open it
    # What it has taught, by the names of lessons.shown. None: all that the lab has.
    figures: tuple[str, ...] | None = None
    marks: tuple[str, ...] | None = None
    tools: tuple[str, ...] | None = None  # the first is in hand

    @property
    def last_scene(self) -> Scene:
        """The one on which the action is tried."""
        return self.reveal.scene if self.reveal else self.scene

    @property
    def passages(self) -> tuple[str, ...]:
        """All that the step says. A wrong choice is not said, only offered."""
        asked = (self.question.ask, self.question.hint, self.question.explanation) if self.question else ()
        return tuple(filter(None, (self.title, self.text, *asked, self.action, self.success)))

    @property
    def words(self) -> str:
        """What claims quote."""
        return "\n".join(flowing(passage) for passage in self.passages)


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[Step, ...]
    markdown: bool = False  # otherwise every character of the text is shown as it is


def flowing(text: str) -> str:
    """The panel wraps the text itself, wherever the file breaks its lines."""
    return " ".join(text.split())
