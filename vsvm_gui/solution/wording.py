"""Words that the interval methods share."""

import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from vsvm_gui.solution.counting import out_of
from vsvm_gui.solution.problem import Problem


def status_words(status: str, gap: float | None) -> str:
    if gap is None:
        return {"best found": "Best found, without proof", "best corner": "Best choice of corners"}.get(
            status, "Optimal"
        )
    return f"Optimal {within(gap)}" if status == "optimal" else f"Best found, {within(gap)}"


def kept_words(problem: Problem, failures: int, where: str) -> str:
    """How many training samples lie `where` they should."""
    total, how = len(problem.training), "wholly " if problem.is_box.any() else ""
    return f"Keeps {out_of(total - failures, total, problem.noun)} {how}{where}{at_scale(problem)}"


def at_scale(problem: Problem) -> str:
    """A count of boxes that were shrunk or grown must say so."""
    scale = problem.scene.model.box_scale
    return f" at {100 * scale:.3g}% of their size" if scale != 1 and problem.is_box.any() else ""


def own_size_lines(problem: Problem, figures: Mapping[str, Any]) -> list[str]:
    if (wrong := figures.get("wrong_at_own_size")) is None:
        return []
    total = len(problem.training)
    return [
        f"At their own size, as new ones come, it keeps {out_of(total - len(wrong), total, problem.noun)}"
    ]


def within(gap: float) -> str:
    """Rounded up, so that it claims no more than was proved."""
    return f"within {max(1, math.ceil(gap * 1000 - 1e-9)) / 10:g}%"


def big_number(count: int) -> str:
    return f"{count:,}" if count < 10**15 else f"{Decimal(count):.2e}".replace("e+", " × 10^")
