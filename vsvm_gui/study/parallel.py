"""Folds on all cores. Threads will do, as the solvers release the GIL."""

from collections.abc import Callable, Mapping
from threading import Event, Lock
from typing import TypeVar

from joblib import Parallel, delayed

from vsvm_gui.errors import Cancelled
from vsvm_gui.solvers.monitor import Monitor, Progress

Key = TypeVar("Key")
Result = TypeVar("Result")


def in_parallel(
    tasks: Mapping[Key, Callable[[Monitor], Result]], stage: str, monitor: Monitor
) -> dict[Key, Result]:
    """Each task's result. Progress counts the tasks, and none is still running when this ends."""
    results: dict[Key, Result] = {}
    stopped, running = Event(), {key: Lock() for key in tasks}

    def watch(_: Progress) -> None:
        if stopped.is_set():
            raise Cancelled
        monitor(Progress(len(results), len(tasks), stage=stage))

    def perform(key: Key) -> None:
        with running[key]:
            watch(Progress())
            results[key] = tasks[key](watch)

    try:
        Parallel(n_jobs=-1, backend="threading")(delayed(perform)(key) for key in tasks)
    finally:
        # After an error joblib returns at once, and would leave the other threads at work.
        stopped.set()
        for lock in running.values():
            lock.acquire()
            lock.release()
    return {key: results[key] for key in tasks}
