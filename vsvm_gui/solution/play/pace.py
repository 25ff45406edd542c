"""How long a step stays up, in the window and in an exported animation."""

_TIME_TO_READ_MS, _SHORTEST_MS = 3000, 150
_LONG_PLAY_MS = 45_000


def step_ms(count: int) -> int:
    """Long enough to read a sentence, until there are so many that they all say much the same."""
    return int(min(max(round(_LONG_PLAY_MS / count, -1), _SHORTEST_MS), _TIME_TO_READ_MS))
