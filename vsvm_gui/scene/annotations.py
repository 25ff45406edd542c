"""What an author writes and draws on a scene. None of it reaches a solver."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from vsvm_gui.data.values import Record, check_coordinates

MOST_ANNOTATIONS = 500
LONGEST_TEXT = 600
FARTHEST_NOTE = 10.0

Place = tuple[float, float]
Words = Annotated[str, Meta(min_length=1, max_length=2 * LONGEST_TEXT)]  # with room for escapes
Offset = Annotated[float, Meta(ge=-FARTHEST_NOTE, le=FARTHEST_NOTE)]
# One of `Scene.annotations`, or the note of one of its samples.
AnnotationKey = tuple[Literal["annotation", "note"], int]


class Note(Record, frozen=True, omit_defaults=True):
    """A label that its sample carries wherever it goes."""

    text: Words
    offset: tuple[Offset, Offset]  # rightwards and upwards from the sample, in shorter sides of the plot


class _Placed(Record, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    parked_on: tuple[str, str] | None = None  # the features that it was drawn on, while others are shown


class Text(_Placed, frozen=True, tag="text"):
    text: Words
    at: Place  # its centre, in the user's units

    def __post_init__(self) -> None:
        check_coordinates("at", self.at)

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.at,)

    def placed(self, places: tuple[Place, ...]) -> "Text":
        return replace(self, at=places[0])


class Arrow(_Placed, frozen=True, tag="arrow"):
    tail: Place
    head: Place

    def __post_init__(self) -> None:
        check_coordinates("tail", self.tail)
        check_coordinates("head", self.head)

    @property
    def places(self) -> tuple[Place, ...]:
        return self.tail, self.head

    def placed(self, places: tuple[Place, ...]) -> "Arrow":
        return replace(self, tail=places[0], head=places[1])


Annotation = Text | Arrow


def on_other_axes(annotation: Annotation, before: tuple[str, str], after: tuple[str, str]) -> Annotation:
    """A place means something on its own two features only. It waits for them, and turns with them."""
    own = annotation.parked_on or before
    if own == after[::-1]:
        return replace(annotation.placed(tuple((y, x) for x, y in annotation.places)), parked_on=None)
    return replace(annotation, parked_on=None if own == after else own)
