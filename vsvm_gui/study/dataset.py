"""What a study is run on."""

from dataclasses import dataclass
from functools import cached_property

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.dealer import parcels_of


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    X: Floats  # (n, m); NaN where a value is missing
    is_nominal: Booleans  # (m,): these columns hold a number for each category
    y: Floats  # (n,): ±1
    positive: str
    negative: str
    notes: tuple[str, ...] = ()  # sentences on all that was left out or assumed
    is_scaled: bool = False  # the numbers are in a scene's units already, and must stay so
    subjects: tuple[int | None, ...] | None = None

    @cached_property
    def parcels(self) -> Integers:
        return parcels_of(self.X, self.subjects)

    @property
    def description(self) -> str:
        (rows, features), positives = self.X.shape, int((self.y > 0).sum())
        return (
            f"{self.name}: {rows:,} rows, {features:,} feature{'s' * (features != 1)}. "
            f"Positive: {self.positive} ({positives:,}). Negative: {self.negative} ({rows - positives:,})."
        )
