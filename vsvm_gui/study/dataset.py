"""What a study is run on."""

from dataclasses import dataclass

from vsvm_gui.solvers.arrays import Booleans, Floats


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

    @property
    def description(self) -> str:
        (rows, features), positives = self.X.shape, int((self.y > 0).sum())
        return (
            f"{self.name}: {rows:,} rows, {features:,} feature{'s' * (features != 1)}. "
            f"Positive: {self.positive} ({positives:,}). Negative: {self.negative} ({rows - positives:,})."
        )
