"""One score for each row, by which a classifier's answer is a threshold."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vsvm_gui.solution.functions import Function, Sides, by_class
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers


@dataclass(frozen=True, eq=False)
class Leanings:
    """A row leans towards one class, and is answered exactly where its strength passes that class's edge."""

    name: str  # to stand before a value of the score
    title: str  # for its axis
    towards: Integers  # into Scene.groups
    strength: Floats  # at least 0; for a box, the least that it has anywhere
    edges: Floats  # for each of Scene.groups
    spans: Floats | None = None  # (n, 2): the least and greatest score of each box, towards its class
    margin: float | None = None  # the strength on the SVM's margin
    is_squared: bool = False  # it grows as the square of f, and so is drawn by its root

    @property
    def answer(self) -> Integers:
        """The class, or −1."""
        return np.where(self.strength > self.edges[self.towards], self.towards, -1)

    def withholding(self, rows: Booleans) -> Self:
        """These rows get no answer, whatever their score. Those that had one now have no strength."""
        return replace(self, strength=np.where(rows & (self.answer >= 0), 0.0, self.strength))


def leanings_of_f(
    towards: Integers, is_answered: Booleans, margins: Floats, f_range: Floats | None
) -> Leanings:
    """From the fields of `Answers`. Only two classes have one f, and so a range of it."""
    rows, spans, margin = np.arange(len(towards)), None, None
    if f_range is None:
        least = margins[rows, towards]
    else:
        spans = np.where(towards[:, None] == 0, f_range, -f_range[:, ::-1])
        least = spans[:, 0]
    if np.allclose(least, margins[rows, towards]):  # not where f has a scale of its own
        margin = 1.0
    strength = np.where(is_answered, least.clip(min=np.finfo(float).tiny), 0.0)
    title = "The model's score f" if spans is not None else "f against the closest other class"
    return Leanings("f =", title, towards, strength, np.zeros(margins.shape[1]), spans, margin)


def unanswered_leanings(
    functions: Mapping[Sides, Function], Q: Floats, choice: Integers, count: int
) -> Leanings:
    """Of a model that answers nothing, by its plain f."""
    strength = np.zeros(len(Q))
    for group, values in by_class(functions, lambda f: f(Q)).items():
        strength[choice == group] = values[choice == group].clip(min=0)
    return Leanings("|f| =", "The plain SVM's score |f|", choice, strength, np.full(count, np.inf))


def class_costs(signed: Mapping[Sides, Floats], class_count: int) -> Floats:
    """From each pair's signed score, how firmly each class is ruled out: the most by which it loses a pair.

    Of shape (n, classes), and infinite for a class that is in no pair.
    """
    costs = np.full((len(next(iter(signed.values()))), class_count), np.inf)
    costs[:, np.unique(list(signed))] = 0
    for (positive, negative), scores in signed.items():
        costs[:, negative] = np.maximum(costs[:, negative], scores)
        costs[:, positive] = np.maximum(costs[:, positive], -scores)
    return costs


def leanings_of_costs(name: str, title: str, costs: Floats, limits: Floats, choice: Integers) -> Leanings:
    """Class k is ruled out where its cost passes limits[k]. The strength is the cost of the closest rival.

    Where the rivals' limits differ, each cost is lowered by what its limit has over the least of them.
    """
    is_left, rows = costs <= limits, np.arange(len(costs))
    towards = np.where(is_left.sum(axis=1) == 1, is_left.argmax(axis=1), choice)
    is_rival = ~np.eye(len(limits), dtype=bool) & ~np.isinf(costs).all(axis=0)
    edges = np.where(is_rival, limits, np.inf).min(axis=1)
    with np.errstate(invalid="ignore"):
        surplus = np.where(limits == edges[:, None], 0.0, limits - edges[:, None])
        strength = np.where(is_rival[towards], costs - surplus[towards], np.inf).min(axis=1).clip(min=0)
    found = Leanings(name, title, towards, np.where(np.isinf(strength), 0.0, strength), edges)
    return found.withholding(~is_left[rows, towards])  # the pairs go round in a circle
