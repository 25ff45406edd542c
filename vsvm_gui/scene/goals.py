"""Goals: a measure, a relation and a value. They are data, so opening a file never runs anything."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from msgspec import Meta

from vsvm_gui.data.values import Record
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solvers.kernel_traits import KERNEL_TITLES

Relation = Literal["at most", "at least", "exactly"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
Measured = float | str | None  # None: the measure does not apply, or there is no result

MOST_GOALS = 12
# Solvers are exact to about this, and a margin of exactly 2 must count as "at least 2".
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Measure:
    title: str
    kind: Literal["count", "number", "share", "word"]
    words: dict[str, str] | None = None  # the values of a "word", with their titles

    def text(self, value: Measured) -> str:
        if value is None:
            return "–"
        if isinstance(value, str):
            return (self.words or {}).get(value, value)
        if self.kind == "share":
            return f"{100 * value:.3g}%"
        return f"{value:,.0f}" if self.kind == "count" or abs(value) >= 1000 else f"{round(value, 6) + 0:.4g}"


# Each is an attribute of solution.measures.Measures.
MEASURES: dict[str, Measure] = {
    "training_errors": Measure("Training errors", "count"),
    "test_errors": Measure("Errors on the test samples", "count"),
    "test_answered": Measure("Test samples answered", "share"),
    "test_wrong": Measure("Test samples answered wrongly", "share"),
    "class_wrong": Measure("Wrong in the worst class", "share"),
    "support": Measure("Support vectors", "count"),
    "margin_width": Measure("Margin width", "number"),
    "w1": Measure("w₁", "number"),
    "w2": Measure("w₂", "number"),
    "b": Measure("b", "number"),
    "inside_margin": Measure("Samples with slack", "count"),
    "total_slack": Measure("Total slack", "number"),
    "objective": Measure("Objective", "number"),
    "line_errors": Measure("Errors of your line", "count"),
    "line_inside_margin": Measure("Samples inside or beyond your margin", "count"),
    "line_margin_width": Measure("Margin width of your line", "number"),
    "line_objective": Measure("Objective of your line", "number"),
    "world_objective": Measure("Objective of your world", "number"),
    "world_errors": Measure("True points that your world's SVM gets wrong", "count"),
    "world_probe": Measure("The probe in your world", "word", {"kept": "kept", "flipped": "flipped"}),
    "answered": Measure("Share of the plane answered", "share"),
    "wrong_share": Measure("Share of the plane answered wrongly", "share"),
    "misfits": Measure("Misfits", "count"),
    "set_aside": Measure("Samples set aside", "count"),
    "probe_verdict": Measure("The probe", "word", {"answered": "answered", "unanswered": "unanswered"}),
    "wrong_boxes": Measure("Samples not wholly on their side", "count"),
    "worst_case_hinge": Measure("Worst-case hinge", "number"),
    "outside_boxes": Measure("Samples not wholly in the tube", "count"),
    "samples": Measure("Samples", "count"),
    "method": Measure("Method", "word", {method: kind.title for method, kind in METHODS.items()}),
    "kernel": Measure("Kernel", "word", dict(KERNEL_TITLES)),
    **{name: Measure(parameter.symbol, "number") for name, parameter in PARAMETERS.items()},
}


class Goal(Record, frozen=True, array_like=True):
    """Written as `["support", "at most", 4]`."""

    measure: str
    relation: Relation
    value: float | str

    def __post_init__(self) -> None:
        if self.measure not in MEASURES:
            raise ValueError(f"there is no measure {self.measure[:40]!r}; there are {', '.join(MEASURES)}")
        measure = MEASURES[self.measure]
        if measure.words is not None:
            if self.relation != "exactly" or self.value not in measure.words:
                raise ValueError(f"`{self.measure}` must be “exactly” one of {', '.join(measure.words)}")
        elif isinstance(self.value, str) or not math.isfinite(self.value):
            raise ValueError(f"`{self.measure}` is compared with a number, not {str(self.value)[:40]!r}")
        elif measure.kind == "share" and not 0 <= self.value <= 1:
            raise ValueError(f"`{self.measure}` is a share from 0 to 1 (100%), not {self.value:g}")
        elif measure.kind == "count" and (self.value < 0 or self.value % 1):
            raise ValueError(f"`{self.measure}` is counted in whole numbers, not {self.value:g}")

    def __str__(self) -> str:
        measure = MEASURES[self.measure]
        if measure.kind != "number" and self.value == 0 and self.relation != "at least":
            return f"{measure.title}: none"
        relation = "" if measure.kind == "word" else f"{self.relation} "
        return f"{measure.title}: {relation}{measure.text(self.value)}"

    @property
    def is_a_setting(self) -> bool:
        return self.measure in ("method", "kernel", *PARAMETERS)

    def aim(self, found: Measured, *, tells_value: bool = True) -> str:
        """What is asked, in a few words after the value found."""
        if not tells_value and isinstance(self.value, str):
            return "try another"
        if not tells_value and isinstance(found, float) and isinstance(self.value, int | float):
            return "too high" if found > self.value else "too low"
        measure = MEASURES[self.measure]
        further = {"at most": " or less", "at least": " or more"}.get(self.relation, "")
        is_floor = measure.kind != "number" and self.value == 0 and self.relation == "at most"
        return f"aim: {measure.text(self.value)}{'' if is_floor else further}"

    def is_met_by(self, found: Measured) -> bool:
        if found is None or isinstance(found, str) or isinstance(self.value, str):
            return found == self.value
        if math.isclose(found, self.value, rel_tol=_ROUNDING):
            return True
        return {"at most": found < self.value, "at least": found > self.value}.get(self.relation, False)


Goals = Annotated[tuple[Goal, ...], Meta(max_length=MOST_GOALS)]


class Homework(Record, frozen=True, kw_only=True, omit_defaults=True):
    """What the lecturer asks for, and what the student writes."""

    goals: Goals = ()
    question: str = ""  # to be answered in writing
    own_copy: bool = False  # the lecturer's, from which the students' is made
    name: str = ""
    answer: str = ""
