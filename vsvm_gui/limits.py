"""How much the lab takes on. Past a limit comes a quick refusal that states it."""

from vsvm_gui.errors import LimitError

MAX_SAMPLES = 5_000
MAX_BOXES = 2_000
MAX_CLASSES = 10
MAX_FEATURES = 2_000
MAX_VALUES = 1_000_000  # samples × features
MAX_FILE_BYTES = 100_000_000
MAX_COLUMNS = 2_000
MAX_PROGRAMS = 100_000
MAX_IMAGE_SIDE = 16_000
# Far enough from overflow that coordinates can be squared.
FARTHEST = 1e100


def check_limit(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise LimitError(f"{count:,} {things} are too many: the limit is {limit:,}.")
