"""One module per family of methods, named by its settings.

Each has `draw(solution, sheet)`, and may have `draw_as_second(solution, sheet, title)`,
`probe(solution, sheet, query)`, `probe_box(solution, sheet, lo, hi)` and `bump(solution, sheet, sample)`.
"""

from importlib import import_module
from types import ModuleType

from vsvm_gui.solution.model import Solution


def family_of(solution: Solution) -> ModuleType | None:
    """None if there is no model to draw."""
    return import_module(f"{__name__}.{solution.family}") if solution.has_model else None
