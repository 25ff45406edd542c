"""A version space's members in a scene, and how they part at one point."""

import numpy as np

from vsvm_gui.solution.functions import Sides
from vsvm_gui.solution.methods.version_space import VersionSpaceSolution
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.fan import Fan
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.pairwise import pairs_won
from vsvm_gui.solvers.version_space.members import Area, Members, find_members


def members_of(solution: VersionSpaceSolution, rest: Floats, count: int, monitor: Monitor) -> Members:
    """Spread over the axes' ranges, so that zooming changes none. The probe counts those that are drawn."""
    key, problem = (count, *rest.tolist()), solution.problem
    if key not in solution.members:
        home = problem.scene.home
        lo, hi = problem.frame.to_unit(np.transpose([home.x, home.y]))
        area = Area(lo, hi, rest)
        solution.members[key] = find_members(
            solution.spaces, area, count, quick=solution.is_draft, monitor=monitor
        )
    return solution.members[key]


def by_sides(solution: VersionSpaceSolution, members: Members) -> dict[Sides, Fan]:
    groups = solution.training.groups.tolist()
    return {(groups[j], groups[i]): fan for (i, j), fan in members.fans.items()}


def count_words(solution: VersionSpaceSolution, members: Members, query: Floats) -> str:
    choices = pairs_won({pair: fan(query)[:, 0] for pair, fan in members.fans.items()}).argmax(axis=1)
    counts = np.bincount(choices)
    (most, name), *others = (
        (int(counts[c]), solution.class_name(c)) for c in np.argsort(counts)[::-1] if counts[c]
    )
    if not others:
        return (
            f"All {most} members drawn call it {name}." if most > 1 else f"The member drawn calls it {name}."
        )
    rest = " and ".join(f"{count} call{'s' * (count == 1)} it {other}" for count, other in others)
    return f"Of the {len(choices)} members drawn, {most} call{'s' * (most == 1)} it {name} and {rest}."
