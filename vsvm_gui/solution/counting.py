"""Counts and shares in words."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('x') else 's'}"


def out_of(count: int, total: int, noun: str) -> str:
    """Such as "all 10 boxes" or "7 of 10 boxes"."""
    if count == total > 1:
        return f"all {counted(total, noun)}" if total > 2 else f"both {counted(2, noun)[2:]}"
    return f"{count:,} of {counted(total, noun)}"


def percent(share: float) -> str:
    """Never rounds some to none, or nearly all to all."""
    return "under 1%" if 0 < share < 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def whole_percents(shares: Floats) -> Integers:
    """Rounded so that they add up to their rounded sum."""
    percents, remainders = np.divmod((100 * shares).round(9), 1)
    percents[np.argsort(-remainders, kind="stable")[: round(100 * shares.sum()) - int(percents.sum())]] += 1
    return percents.astype(int)


def named_shares(shares: dict[str, float]) -> str:
    wholes = whole_percents(np.array(list(shares.values()))) / 100
    return ", ".join(
        f"{name}: {percent(whole if 0 < whole < 1 and share >= 0.005 else share)}"
        for (name, share), whole in zip(shares.items(), wholes, strict=True)
    )
