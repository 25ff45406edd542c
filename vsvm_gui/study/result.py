"""What a study finds, in numbers and in words. The window loads this before scikit-learn."""

from collections.abc import Iterator
from dataclasses import dataclass

from vsvm_gui.study.curves import Curve
from vsvm_gui.study.dataset import Dataset

LEAVE_ONE_OUT, HELD_OUT = PROTOCOLS = ("leave-one-out", "held-out")

WHY_THEY_DIFFER = (
    "Leave-one-out flatters the VSSVM: a wrong answer needs the SVM of the whole set to be inconsistent, "
    "which the choice of p₀ and C₀ all but rules out, whereas held-out rows take no part in that choice."
)
SUMMARY_COLUMNS = ("p₀", "C₀", "PRr_m", "NRr_m")


@dataclass(frozen=True)
class Method:
    key: str  # as in the CSV
    title: str
    family: str | None = None  # the kernel of an SVM


VSSVMS = {"poly": Method("vssvm-poly", "VSSVM poly", "poly"), "rbf": Method("vssvm-rbf", "VSSVM RBF", "rbf")}
THRESHOLDS = {
    "poly": Method("svm-threshold-poly", "SVM |f| poly", "poly"),
    "rbf": Method("svm-threshold-rbf", "SVM |f| RBF", "rbf"),
}
BAYES = Method("naive-bayes", "Naive Bayes")
TYPICALNESS = Method("typicalness-naive-bayes", "Typicalness NB")
TOLERANT = Method("tolerant-rbf", "Tolerant RBF", "rbf")
CONFORMAL = Method("conformal-rbf", "Conformal RBF", "rbf")
METHODS = (*VSSVMS.values(), *THRESHOLDS.values(), BAYES, TYPICALNESS, TOLERANT, CONFORMAL)


@dataclass(frozen=True)
class Choice:
    """What one training set picked for one kernel."""

    p: float  # the degree, or γ
    C: float
    set_aside: int


@dataclass(frozen=True, eq=False)
class ProtocolResult:
    """The study under one protocol."""

    protocol: str
    choices: dict[str, tuple[Choice | None, ...]]  # by kernel and training set; None: no consistent SVM
    soft_choices: dict[str, tuple[Choice, ...]]  # likewise, for the SVMs that need not be consistent
    curves: dict[Method, Curve]  # without the VSSVM of a kernel that was nowhere consistent

    def summary(self, method: Method) -> tuple[str, ...]:
        """The cells under SUMMARY_COLUMNS. Where the folds picked differently, their range."""
        if method not in self.curves:
            return "none", "none", "–", "–"
        least = [side.least_rejection for side in self.curves[method].sides]
        rates = ["never" if rate is None else f"{rate:.1%}" for rate in least]
        if method.family is None:
            return "", "", *rates
        chosen = self._chosen(method, method.family)
        p = _span([choice.p for choice in chosen])
        return f"{'degree' if method.family == 'poly' else 'γ'} {p}", _span([c.C for c in chosen]), *rates

    def _chosen(self, method: Method, family: str) -> list[Choice]:
        own, soft = self.choices[family], self.soft_choices[family]
        if method in VSSVMS.values():
            return [choice for choice in own if choice]
        if method in THRESHOLDS.values():
            return [choice or other for choice, other in zip(own, soft, strict=True)]
        return list(soft)

    def notes(self, set_aside: bool) -> Iterator[str]:
        for family, choices in self.choices.items():
            about = f"{VSSVMS[family].title}, {self.protocol}:"
            if failed := choices.count(None):
                even = ", even with misfits set aside" * set_aside
                where = f" in {failed} of {len(choices)} folds, whose rows count as unanswered"
                yield (f"{about} no consistent SVM up to C = 10,000{where * (failed < len(choices))}{even}.")
            counts: list[float] = [choice.set_aside for choice in choices if choice]
            if any(counts):
                each = " in each fold" if len(choices) > 1 else ""
                yield f"{about} misfits set aside{each}: {_span(counts)}. They are still tested."


@dataclass(frozen=True, eq=False)
class Study:
    dataset: Dataset
    seed: int
    set_aside: bool
    outcomes: tuple[ProtocolResult, ...]  # in the order of PROTOCOLS

    @property
    def notes(self) -> tuple[str, ...]:
        """Where no SVM was consistent, or misfits were set aside."""
        return tuple(note for outcome in self.outcomes for note in outcome.notes(self.set_aside))


def _span(values: list[float]) -> str:
    low, high = (f"{value:.3g}" if value < 100 else f"{value:.0f}" for value in (min(values), max(values)))
    return low if low == high else f"{low}–{high}"
