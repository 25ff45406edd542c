"""The one callback that every solver takes, for progress, partial results and cancellation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Progress:
    done: int = 0
    total: int = 0  # 0 when unknown
    partial: Any = None  # the best result so far, of the type that the solver returns
    stage: str = ""


# Called often, possibly from several threads. It cancels the work by raising errors.Cancelled.
Monitor = Callable[[Progress], None]


def unmonitored(progress: Progress) -> None:
    """The monitor that never looks and never cancels."""
