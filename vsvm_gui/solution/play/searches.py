"""The interval methods' searches as steps: the adversary's move, and the refit that answers it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.methods.interval import IntervalSolution
from vsvm_gui.solution.methods.regression import SLACK_TOLERANCE, RegressionSolution, arguments_of
from vsvm_gui.solution.play.steps import Play, SearchStep, Step
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.wording import within
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.box_minimum.minima import Minima, box_minima, cell_budget
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.enumeration import every_choice
from vsvm_gui.solvers.interval.limits import is_listable, search_size
from vsvm_gui.solvers.interval.result import RegressionRound, Round
from vsvm_gui.solvers.monitor import Monitor

# The worst point of every box under a round's f, and which of them cost f something.
Adversary = Callable[[Round, Monitor], tuple[Floats, Booleans]]

_SEARCH_WORK = 2e7
_STILL = 1e-6  # a point that moves less has not moved
_TIE = 1e-9


def search_play(solution: IntervalSolution) -> Play:
    problem, training, rounds = solution.problem, solution.training, solution.result.rounds
    model = problem.scene.model
    if not training.boxes.is_wide.any() or not model.seeks_worst_points:
        return _one_fit(problem, rounds[-1])
    if model.method == "minimax":
        return _game(problem, rounds, partial(_against_the_margin, solution), "falls short of its margin")
    if model.method not in ("l2", "linf"):
        raise InputError(f"{model.title} has no steps to play.")
    if (search := model.value("search")) == "ascent":
        return Play("the ascent", 2 * len(rounds) - 1, lambda monitor: list(_ascent(solution, monitor)))
    size = search_size(training.boxes, training.y, model.method, search, training.C, kernel_of(model).sigma2)
    if search == "published" and training.weights is None and is_listable(len(training.y), size):
        return Play("the enumeration", size, lambda monitor: list(_enumeration(solution, monitor)))
    return Play("the search", len(rounds), lambda _: list(_improvements(solution)))


def regression_play(solution: RegressionSolution) -> Play:
    problem, rounds = solution.problem, solution.result.rounds
    if not arguments_of(problem)[0].is_wide.any():
        return _one_fit(problem, rounds[-1])
    return _game(problem, rounds, partial(_against_the_tube, problem), "lies outside the tube")


def _points(round: Round) -> Floats:
    if isinstance(round, RegressionRound):
        return np.insert(round.worst_points, 1, round.worst_responses, axis=1)
    return round.worst_points


def _fit(problem: Problem, round: Round, title: str, sentence: str) -> SearchStep:
    in_box = problem.is_box[round.worst_boxes]
    return SearchStep(
        title=title,
        sentence=sentence,
        lower=round.lower,
        upper=round.upper,
        ends_round=True,
        round=round,
        points=_points(round)[in_box],
        weights=np.abs(round.worst_weights[in_box]),
    )


def _one_fit(problem: Problem, round: Round) -> Play:
    step = _fit(problem, round, "Round 1 of 1", "One fit is enough here: there are no points to search for.")
    return Play("the fit", 1, lambda _: [step])


def _game(problem: Problem, rounds: Sequence[Round], adversary: Adversary, fault: str) -> Play:
    return Play(
        "the game against the adversary",
        2 * len(rounds),
        lambda monitor: list(_game_steps(problem, rounds, adversary, fault, monitor)),
    )


def _game_steps(
    problem: Problem, rounds: Sequence[Round], adversary: Adversary, fault: str, monitor: Monitor
) -> Iterator[Step]:
    """Cutting planes: each fit raises the lower bound, and each reply may lower the upper one."""
    upper = None
    for number, round in enumerate(rounds, 1):
        assert round.lower is not None
        assert round.upper is not None
        name = f"Round {number} of {len(rounds)}"
        if number == 1:
            title, action = f"{name}: fit", "Fit to one point of each box."
        elif any(round.function.points is earlier.function.points for earlier in rounds[: number - 1]):
            title, action = f"{name}: keep the best", "No later fit has done better, so go back to this one."
        else:
            title, action = f"{name}: refit", "Fit again, with the adversary's points added."
        sentence = (
            f"{action} Whole boxes are no easier, so the best possible loss is {round.lower:.4g} or more."
        )
        fit = _fit(problem, round, title, sentence)
        yield replace(fit, upper=upper, ends_round=False)

        worst, costs = adversary(round, monitor)
        boxes, upper = np.flatnonzero(costs & problem.is_box), round.upper
        gap = (upper - round.lower) / upper if upper else 0.0
        found = f"In {counted(len(boxes), 'box')} the worst point {fault}."
        closing = f"The bounds are {within(gap)} of each other."
        yield replace(
            fit,
            title=f"{name}: the adversary moves",
            sentence=f"The adversary searches every box. {found if number < len(rounds) else closing} "
            f"The best possible loss is {upper:.4g} or less.",
            points=worst[boxes],
            weights=None,
            came_from=_nearest_before(problem, round, boxes, worst[boxes]),
        )


def _nearest_before(problem: Problem, round: Round, boxes: Integers, points: Floats) -> Floats:
    """For each box, the nearest of its points that held the fit; or its centre, if none did."""
    found, held = (problem.lo[boxes] + problem.hi[boxes]) / 2, _points(round)
    for place, box in enumerate(boxes):
        if len(own := held[round.worst_boxes == box]):
            found[place] = own[np.linalg.norm(own - points[place], axis=1).argmin()]
    return found


def _minima(round: Round, boxes: Boxes, signs: Floats, monitor: Monitor) -> Minima:
    cells = cell_budget(round.function, boxes, _SEARCH_WORK)
    return box_minima(round.function, boxes, signs, tolerance=1e-4, max_cells=cells, monitor=monitor)


def _against_the_margin(
    solution: IntervalSolution, round: Round, monitor: Monitor
) -> tuple[Floats, Booleans]:
    worst = _minima(round, solution.training.boxes, solution.training.y, monitor)
    return worst.points, worst.values < 1 - SLACK_TOLERANCE


def _against_the_tube(problem: Problem, round: Round, monitor: Monitor) -> tuple[Floats, Booleans]:
    boxes, low, high, _, _, epsilon = arguments_of(problem)
    least, most = (_minima(round, boxes, np.full(len(low), sign), monitor) for sign in (1.0, -1.0))
    above, below = high - least.values, -most.values - low
    upper, lower = np.insert(least.points, 1, high, axis=1), np.insert(most.points, 1, low, axis=1)
    is_outside = np.maximum(above, below) > epsilon + SLACK_TOLERANCE
    return np.where((above >= below)[:, None], upper, lower), is_outside


def _ascent(solution: IntervalSolution, monitor: Monitor) -> Iterator[Step]:
    problem, rounds = solution.problem, solution.result.rounds
    is_l2 = problem.scene.model.method == "l2"
    machine, objective = ("SVM", "objective") if is_l2 else ("L∞ SVM", "objective R")
    # Only then does a fit's loss on the whole boxes bound what the adversary can reach.
    has_ceiling, upper = is_l2 and kernel_of(problem.scene.model).is_semidefinite, None
    last: SearchStep | None = None
    for number, round in enumerate(rounds, 1):
        name = f"Round {number} of {len(rounds)}"
        if last is None:
            title, sentence = "fit", f"Train the {machine} on one point of each box. Its {objective} is"
        else:
            title, sentence = "refit", f"Train the {machine} on the new points. Its {objective} is now"
        sentence += f" {round.lower:.4g}."
        if has_ceiling:
            upper = min(upper or np.inf, _proved_loss(solution, round, monitor))
            sentence += f" No choice of points can raise it above {upper:.4g}."
        fit = replace(_fit(problem, round, f"{name}: {title}", sentence), upper=upper)
        if last is not None:
            moved = int((np.abs(fit.points - last.points).max(axis=1) > _STILL).sum())
            yield replace(
                last,
                title=f"{name}: the adversary moves",
                sentence=f"The adversary moves {counted(moved, 'point')}, to make the task harder."
                if moved
                else "The adversary finds no move that makes the task harder.",
                ends_round=False,
                points=fit.points,
                weights=None,
                came_from=last.points,
            )
        yield (last := fit)


def _proved_loss(solution: IntervalSolution, round: Round, monitor: Monitor) -> float:
    training = solution.training
    least = _minima(round, training.boxes, training.y, monitor).lower_bounds
    loss = round.function.norm_squared(monitor) / 2 + training.C * float(
        np.maximum(0, 1 - least) @ solution.problem.weights
    )
    return max(loss, round.lower or 0.0)  # where they meet, rounding may cross them


def _enumeration(solution: IntervalSolution, monitor: Monitor) -> Iterator[Step]:
    problem, training, model = solution.problem, solution.training, solution.problem.scene.model
    choices = every_choice(training.boxes, training.y, model.method, kernel_of(model), training.C, monitor)
    is_l2, best = model.method == "l2", None
    for number, choice in enumerate(choices, 1):
        value = choice.lower if is_l2 else choice.upper
        assert value is not None
        is_record = best is None or (value > best * (1 + _TIE) if is_l2 else value < best - _TIE)
        best = value if is_record else best
        if is_l2:
            title, sentence = "Corners", f"On these corners the SVM's objective is {value:.4g}."
            record = "That is the greatest so far." if is_record else f"The greatest so far is {best:.4g}."
        else:
            title = "Vertex"
            sentence = f"This vertex of Z weighs the filled points. Its program gives Q = {value:.4g}."
            record = "That is the least so far." if is_record else f"The least so far is {best:.4g}."
        step = _fit(problem, choice, f"{title} {number} of {len(choices)}", f"{sentence} {record}")
        lower, upper = (best, None) if is_l2 else (None, best)
        yield replace(step, value=value, lower=lower, upper=upper, ends_round=is_record)


def _improvements(solution: IntervalSolution) -> Iterator[Step]:
    """Of a search too long to show whole."""
    rounds = solution.result.rounds
    for number, round in enumerate(rounds, 1):
        if solution.problem.scene.model.method == "l2":
            sentence = f"These corners give the greatest objective so far, {round.lower:.4g}."
        else:
            sentence = f"These points give the least Q so far, {round.upper:.4g}."
            sentence += "" if round.lower is None else f" No points can give less than {round.lower:.4g}."
        yield _fit(solution.problem, round, f"Improvement {number} of {len(rounds)}", sentence)
