"""The scene's kernel along one axis. Those of a distance stand side by side (the poster's Figure 2)."""

from dataclasses import replace
from itertools import cycle
from typing import cast

import numpy as np

from vsvm_gui.picture.views.chart import Chart, ChartAxis, Line
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solvers.kernel_traits import KERNEL_TITLES, KERNEL_TRAITS, KernelName
from vsvm_gui.solvers.kernels import Kernel

_DASHES = (), (4, 2), (1, 1.5)
_OF_A_DISTANCE = [cast(KernelName, name) for name, traits in KERNEL_TRAITS.items() if traits.power]


def kernel_profiles(scene: Scene) -> Chart:
    kernel = kernel_of(scene.model)
    return _by_distance(kernel) if kernel.name in _OF_A_DISTANCE else _by_position(kernel)


def _by_distance(kernel: Kernel) -> Chart:
    sigma2 = kernel.sigma2 if kernel.is_compact else 1 / kernel.gamma
    distances = np.linspace(-1, 1, 401) * max(2.2 * sigma2**0.5, 1.1 * sigma2)
    lines = []
    for paint, (name, dash) in enumerate(zip(_OF_A_DISTANCE, cycle(_DASHES))):
        profile = replace(kernel, name=name, gamma=1 / sigma2, sigma2=sigma2)
        points = np.column_stack([distances, profile(distances[:, None], np.zeros((1, 1)))])
        lines.append(Line(points, paint, 2.4 if name == kernel.name else 1.0, dash, KERNEL_TITLES[name]))
    return Chart(
        tuple(lines),
        (ChartAxis("distance along one axis"), ChartAxis("K")),
        f"σ² = 1/γ = {sigma2:.3g}. The triangular kernel ends at distance {sigma2:.3g} and "
        f"Epanechnikov's at {sigma2**0.5:.3g}; the Gaussian never does.",
    )


def _by_position(kernel: Kernel) -> Chart:
    xs = np.linspace(-1, 1, 401)
    lines = tuple(
        Line(np.column_stack([xs, kernel(xs[:, None], np.array([[at]]))]), paint, 1.8, dash, f"x′ = {at:g}")
        for paint, (at, dash) in enumerate(zip((1, 0.5, -0.5), _DASHES, strict=True))
    )
    return Chart(
        lines,
        (ChartAxis("x along one axis"), ChartAxis("K(x, x′)")),
        f"The {KERNEL_TITLES[kernel.name].lower()} kernel depends on where both points lie, and not on their "
        "distance: a support vector x′ pulls most on the points that lie far out in its direction.",
    )
