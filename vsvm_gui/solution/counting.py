"""Counts and shares in words."""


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
