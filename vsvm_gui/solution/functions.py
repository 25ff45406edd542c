"""A classifier's decision functions f: one for each pair of classes that it tells apart."""

from collections.abc import Callable, Mapping
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Floats


class Function(Protocol):
    def __call__(self, Q: Floats, /) -> Floats: ...

    def grid(self, xs: Floats, ys: Floats, rest: ArrayLike = ()) -> Floats: ...


Sides = tuple[int, int]  # indices into `Scene.groups`: the class where f > 0, and the other


def by_class(
    functions: Mapping[Sides, Function], evaluate: Callable[[Function], Floats]
) -> dict[int, Floats]:
    """For each class the least f, taken towards it, over its pairs. It is above 0 where it wins all."""
    least: dict[int, Floats] = {}
    for sides, function in functions.items():
        values = evaluate(function)
        for group, towards in zip(sides, (values, -values), strict=True):
            least[group] = np.minimum(least[group], towards) if group in least else towards
    return dict(sorted(least.items()))
