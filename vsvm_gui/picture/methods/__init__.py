"""One module per family of methods, named by its settings.

Each has `draw(solution, context)`, and may have `draw_as_second(solution, context, title)`,
`probe(solution, context, query)`, `probe_box(solution, context, lo, hi)` and `bump(solution, context,
sample)`.
"""

from importlib import import_module
from types import ModuleType

from vsvm_gui.solution.model import Solution


def family_of(solution: Solution) -> ModuleType | None:
    """None if there is no model to draw."""
    return import_module(f"{__name__}.{solution.family}") if solution.has_model else None
