"""A scene's memory of the choices that were made from its data, so that each fold can make them again."""

from typing import Annotated, Literal

from msgspec import Meta

from vsvm_gui.data.values import Record
from vsvm_gui.scene.parameters import SettingName
from vsvm_gui.scene.settings import BoxSize, Model, Seed

TrainOn = Literal["axes", "all"] | tuple[str, ...]
Loss = Literal["error", "cost", "wrong", "unanswered"]
# An axis is chosen together with its scale.
ChoiceName = Literal["x", "y", "train_on"] | SettingName
Rate = Annotated[float, Meta(gt=0, lt=1)]
Count = Annotated[int, Meta(ge=0)]

MOST_CHOICES = 50
ALL_ROWS = 1  # as a choice's `rows`: the test samples had a say too


class Setup(Record, frozen=True, kw_only=True, omit_defaults=True):
    """All that a choice can change in a scene."""

    x: tuple[str, bool]  # the feature, and whether it is logarithmic
    y: tuple[str, bool]
    train_on: TrainOn = "axes"
    model: Model


class Rates(Record, frozen=True, omit_defaults=True):
    """The largest shares of wrong answers that are asked for."""

    by_class: tuple[Rate, ...] = ()  # in the order of the scene's `classes`
    general: Rate = 0.05  # for each further class
    pooled: bool = False  # `general` holds over all the classes together, and not in each

    def of(self, place: int) -> float:
        return self.by_class[place] if place < len(self.by_class) else self.general


class Choice(Record, frozen=True, kw_only=True, omit_defaults=True, tag_field="how"):
    """What it chose stays automatic for as long as the scene keeps the value that it has in `made`."""

    names: tuple[ChoiceName, ...]
    made: Setup
    pending: bool = False  # to be made, or made again; `made` stands in meanwhile
    features: Count = 0  # how many there were to choose among
    rows: Count = 0  # a checksum of which rows trained; 0 if it has never been made
    seed: Seed = 0


class Proposed(Choice, frozen=True, kw_only=True, tag="proposed"):
    """By an import."""


class Ranked(Choice, frozen=True, kw_only=True, tag="ranked"):
    """Among the best pairs."""

    rank: Count = 0


class Tuned(Choice, frozen=True, kw_only=True, tag="tuned"):
    loss: Loss = "error"
    # The boxes' size before, if they were to shrink where no setting beats a constant.
    shrinks_from: BoxSize | None = None


class Extended(Choice, frozen=True, kw_only=True, tag="extended"):
    """C, by volume extension."""


class Aimed(Choice, frozen=True, kw_only=True, tag="aimed"):
    """The tolerances, for error rates."""

    rates: Rates = Rates()
    on_tests: bool = False  # the test samples chose it, and so are no longer held out


class Compared(Choice, frozen=True, kw_only=True, tag="compared"):
    """The best of several methods, with what was tuned or aimed for each."""

    methods: tuple[str, ...]
    start: Model  # whose settings each took. The winner may have had to drop some
    tuned: bool = False
    rates: Rates | None = None


AnyChoice = Proposed | Ranked | Tuned | Extended | Aimed | Compared
