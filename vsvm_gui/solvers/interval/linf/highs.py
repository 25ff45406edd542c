"""Running HiGHS so that it can be cancelled, and so that it leaves the caller's own use of it alone."""

from collections.abc import Iterator
from contextlib import contextmanager

import highspy

from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.monitor import Monitor, Progress

WITHOUT_BASES: dict[str, str | int] = {"solver": "ipm", "run_crossover": "off", "ipm_iteration_limit": 200}


@contextmanager
def own_scheduler() -> Iterator[None]:
    """HiGHS keeps the workers of a first solve, and fails a later one that asks for another number."""
    highspy.Highs.resetGlobalScheduler(True)
    try:
        yield
    finally:
        highspy.Highs.resetGlobalScheduler(True)


def run_simplex(highs: highspy.Highs, steps_per_call: int, max_steps: int, monitor: Monitor) -> None:
    """Solve an LP to optimality, in slices between which it can be cancelled."""
    highs.setOptionValue("simplex_iteration_limit", steps_per_call)
    for _ in range(1 + max_steps // steps_per_call):
        monitor(Progress())
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kIterationLimit:
            break
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        _run_interior_point(highs, monitor)
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        raise SolverError(
            f"HiGHS did not solve a linear program: {highs.modelStatusToString(highs.getModelStatus())}."
        )


def _run_interior_point(highs: highspy.Highs, monitor: Monitor) -> None:
    """Near R = 0 a smooth kernel makes the bases almost singular, which an interior point does not mind."""
    raised: list[BaseException] = []

    def poll(event: highspy.HighsCallbackEvent) -> None:
        try:
            monitor(Progress())
        except BaseException as error:  # it must not pass through HiGHS
            raised.append(error)
            event.interrupt()

    highs.clearSolver()
    for option, setting in WITHOUT_BASES.items():
        highs.setOptionValue(option, setting)
    highs.cbIpmInterrupt.subscribe(poll)
    highs.run()
    highs.cbIpmInterrupt.unsubscribe(poll)
    if raised:
        raise raised[0]
