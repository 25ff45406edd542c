"""A prediction that a step asks for before it reveals: a choice, a number, or a place on the canvas."""

import math
from typing import Annotated, Literal

from msgspec import Meta

from vsvm_gui.data.values import Record, check_coordinates
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.lessons.shown import SHOWN_WHILE_ASKING, check_names

Words = Annotated[str, Meta(max_length=4000)]
Place = tuple[float, float]
Guess = float | Place  # a choice is its number, from 1

MOST_CHOICES = 6
USUAL_REACH = 0.06


class Question(Record, frozen=True, kw_only=True, omit_defaults=True):
    ask: Words
    choices: tuple[Words, ...] = ()
    answer: float | None = None  # a number, or that of the right choice
    places: Annotated[tuple[Place, ...], Meta(max_length=100)] = ()  # a click near any of them is right
    within: float | None = None  # how far off a guess may be; for places, as a share of the axes' ranges
    explanation: Words = ""
    hint: Words = ""  # for a second try
    hide_result: bool = False
    shows: tuple[str, ...] = ()  # what stays in sight although the result is hidden
    check: str = ""  # a claim about the answer

    def __post_init__(self) -> None:
        if not self.ask.strip():
            raise ValueError("the question has nothing to `ask`")
        if (self.answer is None) == (not self.places) or (self.places and self.choices):
            raise ValueError("a question has an `answer`, `choices` with an `answer`, or `places`")
        if self.answer is not None and not math.isfinite(self.answer):
            raise ValueError("`answer` must be a finite number")
        if self.within is not None and not 0 <= self.within < math.inf:
            raise ValueError(f"`within` must be 0 or more, not {self.within:g}")
        if self.choices and not 2 <= len(self.choices) <= MOST_CHOICES:
            raise ValueError(f"a question has 2 to {MOST_CHOICES} `choices`, not {len(self.choices)}")
        if self.choices and self.answer not in range(1, len(self.choices) + 1):
            raise ValueError(f"`answer` is the number of the right choice, from 1 to {len(self.choices)}")
        check_names("shows", self.shows, SHOWN_WHILE_ASKING)
        for place in self.places:
            check_coordinates("places", place)

    @property
    def kind(self) -> Literal["choice", "number", "click"]:
        return "choice" if self.choices else "click" if self.places else "number"

    @property
    def answer_text(self) -> str:
        """Empty for a click."""
        if self.answer is None:
            return ""
        return self.choices[int(self.answer) - 1] if self.choices else f"{self.answer:.10g}".replace("-", "−")

    def reach(self, home: Extent) -> Place:
        """The half-axes of the ellipse round each place, in the user's units."""
        share = USUAL_REACH if self.within is None else self.within
        return share * (home.x[1] - home.x[0]), share * (home.y[1] - home.y[0])

    def places_near(self, click: Place, home: Extent) -> tuple[Place, ...]:
        (x, y), (a, b) = click, self.reach(home)
        return tuple((u, v) for u, v in self.places if math.hypot((x - u) * b, (y - v) * a) < a * b)

    def hint_after(self, guess: Guess, home: Extent) -> str:
        """The author's, or else which way the answer lies."""
        if self.hint or self.choices:
            return self.hint
        if not isinstance(guess, tuple):
            assert self.answer is not None
            return f"The answer is {'larger' if self.answer > guess else 'smaller'}."
        (x, y), width, height = guess, home.x[1] - home.x[0], home.y[1] - home.y[0]
        right, up = min(
            (((u - x) / width, (v - y) / height) for u, v in self.places), key=lambda d: math.hypot(*d)
        )
        if abs(right) > abs(up):
            return f"Look further to the {'right' if right > 0 else 'left'}."
        return f"Look further {'up' if up > 0 else 'down'}."

    def is_right(self, guess: Guess, home: Extent) -> bool:
        if isinstance(guess, tuple):
            return bool(self.places_near(guess, home))
        assert self.answer is not None
        allowed = 0 if self.choices else self.within or 0
        return math.isclose(guess, self.answer, abs_tol=allowed * (1 + 1e-9))
