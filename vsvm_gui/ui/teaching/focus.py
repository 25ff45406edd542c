"""What a step puts before the audience, and so what the Lab keeps back."""

from collections.abc import Collection
from dataclasses import dataclass

from vsvm_gui.picture.theme import ROLES
from vsvm_gui.scene.lessons import Step
from vsvm_gui.scene.lessons.controls import spoken_controls
from vsvm_gui.ui.concealment import PARTS, Concealment

# For each of lessons.shown.MARKS.
MARK_ROLES = {
    "regions": ("answered", "answered-edge", "side"),
    "volume": ("volume", "no-information"),
    "boundary": ("boundary", "base-boundary"),
    "dashed": ("second-boundary", "pinned"),
    "margins": ("margin", "tube", "own-band", "own-margin"),
    "band": ("band",),
    "slack": ("slack", "own-slack"),
    "support": ("support",),
    "bounded": ("bounded-support",),
    "errors": ("training-error", "misfit", "set-aside", "wrong-box", "wrong-cross"),
    "worst": ("worst", "crowded-worst"),
    "least": ("least",),
    "counted": ("counted",),
    "challenger": ("challenger", "challenger-error", "challenger-worst", "world-point"),
    "crossing": ("crossing",),
    "pulls": ("pull",),
    "test_wrong": ("test-wrong",),
    "test_unanswered": ("test-unanswered",),
}
_NO_RESULT = ("ground", "probe", "concept", "own-band", "own-margin", "own-slack")


@dataclass(frozen=True)
class Focus:
    controls: tuple[str, ...]
    tools: tuple[str, ...] | None
    has_notes: bool
    has_side_view: bool
    untaught: Concealment  # while the column is brief
    secret: Concealment  # even beside the whole side panel


def focus_of(step: Step, is_asking: bool) -> Focus:
    controls, question = spoken_controls(step), step.question
    has_view = step.side_view is not None
    if is_asking:  # it would play the answer
        controls = tuple(name for name in controls if name != "play")
    if question and is_asking and question.hide_result:
        hidden = frozenset(ROLES) - {*_NO_RESULT, *_roles(question.shows)}
        secret = Concealment(hidden, PARTS, is_secret=True)
        return Focus(controls, step.tools, False, has_view and "side_view" in question.shows, secret, secret)
    figures = () if step.hide_figures else step.figures
    parts = frozenset[str]() if figures is None else PARTS - {"card", *figures, *controls}
    roles = frozenset[str]() if step.marks is None else _roles(MARK_ROLES) - _roles(step.marks)
    secret = Concealment(parts=parts) if step.hide_figures else Concealment()
    has_notes = "notes" in (figures or ()) and "result" in parts
    return Focus(controls, step.tools, has_notes, has_view, Concealment(roles, parts), secret)


def _roles(marks: Collection[str]) -> frozenset[str]:
    return frozenset(role for mark in marks for role in MARK_ROLES.get(mark, ()))
