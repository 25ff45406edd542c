"""Work on all cores. Threads will do, as the solvers release the GIL."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from threading import Semaphore, Thread
from typing import TypeVar

from joblib import cpu_count

from vsvm_gui.errors import Cancelled
from vsvm_gui.solvers.monitor import Monitor, Progress

Key = TypeVar("Key")
Result = TypeVar("Result")

CORES = cpu_count()

# Shared by all callers, so that work within work starts no more threads than there are cores.
_spare_cores = Semaphore(CORES - 1)


def side_by_side(tasks: Sequence[Callable[[Monitor], Result]], monitor: Monitor) -> list[Result]:
    """Each task's result, from this thread and the spare cores. Tasks must not wait for one another.

    The first error stops the other tasks at their next call of the monitor. None outlives this call.
    """
    waiting = deque(enumerate(tasks))
    results: dict[int, Result] = {}
    errors: list[BaseException] = []

    def watch(progress: Progress) -> None:
        if errors:
            raise Cancelled
        monitor(progress)

    def work() -> None:
        try:
            while not errors and (entry := _next(waiting)):
                results[entry[0]] = entry[1](watch)
        except BaseException as error:
            errors.append(error)

    def help_out() -> None:
        work()
        _spare_cores.release()

    helpers: list[Thread] = []
    try:
        while len(helpers) < len(tasks) - 1 and _spare_cores.acquire(blocking=False):
            helper = Thread(target=help_out, name="vsvm-helper")
            helper.start()
            helpers.append(helper)
        work()
        for helper in helpers:
            helper.join()
    except BaseException as error:  # Ctrl-C, while this thread waits
        errors.append(error)
        for helper in helpers:
            helper.join()
    if errors:
        raise errors[0]
    return [results[place] for place in range(len(tasks))]


def _next(waiting: deque[Result]) -> Result | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None


def in_parallel(
    tasks: Mapping[Key, Callable[[Monitor], Result]], stage: str, monitor: Monitor
) -> dict[Key, Result]:
    """`side_by_side` for named tasks, whose progress is how many have finished."""
    finished: list[Key] = []

    def count(_: Progress) -> None:
        monitor(Progress(len(finished), len(tasks), stage=stage))

    def perform(key: Key, watch: Monitor) -> Result:
        watch(Progress())
        result = tasks[key](watch)
        finished.append(key)
        return result

    return dict(zip(tasks, side_by_side([partial(perform, key) for key in tasks], count), strict=True))
