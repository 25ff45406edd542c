"""A step that is not finished: what the editor's fields held, whether or not it makes sense yet."""

from typing import Annotated

from msgspec import Meta

from vsvm_gui.data.values import Record, check_coordinates
from vsvm_gui.scene.lessons.question import Place

Typed = str | bool | Annotated[int, Meta(ge=0, le=10**6)]


class Draft(Record, frozen=True, kw_only=True):
    step: dict[str, Typed]
    question: dict[str, Typed]
    places: tuple[Place, ...]
    goals: tuple[dict[str, Typed], ...]

    def __post_init__(self) -> None:
        for place in self.places:
            check_coordinates("places", place)
