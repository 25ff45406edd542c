"""The ways in which work ends without a result. Each message is written for the user."""


class InputError(ValueError):
    """Bad input; the message names the cause."""


class LimitError(InputError):
    """Input past one of the limits; the message states the limit."""


class SolverError(RuntimeError):
    """A solver failed or ran out of iterations. Nothing that it computed is evidence."""


class Cancelled(Exception):
    """Raised by a monitor to stop the work that called it."""


class DegenerateFitWarning(UserWarning):
    """The fit succeeded, but its model is constant or answers nothing."""
