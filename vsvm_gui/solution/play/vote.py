"""The vote on one point as steps. For the paper's version space, this is its Figure 1."""

from dataclasses import replace

import numpy as np

from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.methods.tolerant import TolerantSolution
from vsvm_gui.solution.methods.version_space import VersionSpaceSolution
from vsvm_gui.solution.play.steps import Play, Step, VoteStep
from vsvm_gui.solution.telling_pair import telling_pair
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.pairwise import Pair
from vsvm_gui.solvers.version_space.space import Challenger
from vsvm_gui.solvers.version_space.tolerant.space import Rival

_TITLES = ("Train", "Add the point with the other label", "Retrain", "Check", "Vote")


def vote_play(solution: VersionSpaceSolution, place: tuple[float, float], through: int | None) -> Play:
    """`through` is the sample that a slice passes through."""

    def steps(monitor: Monitor) -> list[Step]:
        return _steps(solution, solution.query(*place, solution.problem.rest(through)), monitor)

    is_brief = all(space.is_empty or space.base.is_constant for space in solution.spaces.pairs.values())
    return Play("the vote at the probe", 2 if is_brief else len(_TITLES), steps)


def _steps(solution: VersionSpaceSolution, query: Floats, monitor: Monitor) -> list[Step]:
    pair, groups = telling_pair(solution, query), solution.training.groups
    space, voted = solution.spaces.pairs[pair], int(solution.spaces.answer(query, monitor)[0])
    answer = int(groups[voted]) if voted >= 0 else -1
    verdict = f"the answer is {solution.class_name(voted)}" if voted >= 0 else "there is no answer"
    own, other = pair[::-1] if space.function(query)[0] > 0 else pair
    own_name, other_name = solution.class_name(own), solution.class_name(other)
    has_pairs = len(solution.spaces.pairs) > 1
    machine = "worst-case SVM" if solution.spaces.samples.is_box.any() else "plain SVM"
    train = f"Train the {machine} on {f'{own_name} and {other_name}' if has_pairs else 'the samples'}."
    sides = int(groups[pair[1]]), int(groups[pair[0]])
    trained = VoteStep(
        title=_TITLES[0],
        sentence="",
        base=space.function,
        base_name=machine[0].upper() + machine[1:],
        sides=sides,
        query=query[0],
    )
    if space.base.is_constant:  # what is left of f is rounding
        flat = replace(space.function, points=query[:0], coefficients=np.zeros(0), bias=0.0)
        sentence = f"{train} The boxes overlap so much that no boundary does better than a constant."
        trained = replace(trained, base=flat, sentence=sentence)
        sentence = f"Neither {own_name} nor {other_name} is ruled out, and {verdict}."
        return [trained, replace(trained, title=_TITLES[-1], sentence=sentence, answer=answer)]
    if space.is_empty:
        base = space.base
        wrong = (base.X if base.least_points is None else base.least_points)[base.is_wrong]
        sentence = f"{train} It gets {counted(len(wrong), 'marked point')} wrong, so it is not consistent."
        trained = replace(trained, sentence=sentence, wrong_points=wrong)
        sentence = f"The version space is empty: nobody is left to vote, and {verdict}."
        return [trained, replace(trained, title=_TITLES[-1], sentence=sentence, answer=answer)]

    challenger = space.challenge(query[0], monitor)
    if isinstance(solution, TolerantSolution) and isinstance(challenger, Rival):
        name, words = "Cheapest rival", _tolerant_words(solution, pair, challenger, own_name, other_name)
    else:
        name, words = "Challenger", _papers_words(challenger, query[0], own_name, other_name)
    if has_pairs:
        stays = "stays possible" if challenger.is_consistent else "is ruled out"
        vote = f"So {other_name} {stays}. When every pair of classes has voted, {verdict}."
    elif challenger.is_consistent:
        vote = f"Two members of the version space disagree about the probe, so {verdict}."
    elif voted < 0:
        vote = f"That speaks for {own_name}, but the probe is far from every sample, so {verdict}."
    else:
        vote = f"The attempt to call the probe {other_name} has failed, so {verdict}."
    added = replace(trained, added_as=int(groups[other]))
    retrained = replace(added, challenger=challenger, challenger_name=name)
    checked = replace(retrained, wrong_points=challenger.wrong_points)
    stages = (trained, added, retrained, checked, replace(retrained, added_as=None, answer=answer))
    sentences = (f"{train} {words[0]}", *words[1:], vote)
    return [
        replace(stage, title=title, sentence=sentence)
        for stage, title, sentence in zip(stages, _TITLES, sentences, strict=True)
    ]


def _papers_words(challenger: Challenger, query: Floats, own: str, other: str) -> tuple[str, ...]:
    is_probe = np.all(challenger.wrong_points == query, axis=1)
    samples = counted(int((~is_probe).sum()), "marked point")
    if challenger.is_consistent:
        check = "The challenger fits every sample and the new point, so it is consistent too."
    else:
        which = "the new point" if is_probe.all() else samples + " and the new one" * bool(is_probe.any())
        check = f"The challenger gets {which} wrong, so it is not consistent."
    return (
        f"It fits them all, and calls the probe {own}.",
        f"Could it just as well be {other}? Add the probe to the samples with that label.",
        "Train a second SVM on the samples and the new point. This is the challenger.",
        check,
    )


def _tolerant_words(
    solution: TolerantSolution, pair: Pair, rival: Rival, own: str, other: str
) -> tuple[str, ...]:
    spaces = solution.spaces
    verb, member = ("within", "belongs") if rival.is_consistent else ("more than", "does not belong")
    return (
        f"It has the least loss of all, and calls the probe {own}.",
        f"Could it just as well be {other}? Add the probe with that label, as a point that must be obeyed.",
        "Train again. The cheapest rival bends just far enough to reach the probe.",
        f"The rival's loss is greater by {rival.cost / spaces.C:.3g}, which is {verb} "
        f"{solution.tolerance_against(pair, rival)}. So it {member} to the version space.",
    )
