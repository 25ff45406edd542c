"""Solve every step of a lesson, and check what its text claims.

Run as `python -m scripts.check_lessons [LESSON.toml ...]`; with no file it checks the bundled lessons.
"""

import ast
import math
import operator
import re
import sys
from collections.abc import Iterator, Mapping

import numpy as np

from scripts.lesson_measures import SETTINGS, ClaimMeasures
from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.export.text.outline import text_outline
from vsvm_gui.scene.edits.locks import check_locks
from vsvm_gui.scene.lessons import Lesson, Step, bundled_lessons, load_lesson
from vsvm_gui.scene.lessons.markup import split_formulas
from vsvm_gui.scene.lessons.model import flowing
from vsvm_gui.scene.lessons.question import Question

_NUMBER = re.compile(r"(?<![\w.])[−-]?\d+(?:,\d{3})*(?:\.(\d+))?%?")
# These contain digits, but measure nothing.
_NAMES = re.compile(
    r"(?:Algorithm|Case|Definition|Figure|Proposition) \d|(?<!= )[+−]1(?![\d%]|\.\d)"
    r"|\^2|\\frac\{1\}\{2\}"  # a square or a half in a formula
)
_FUNCTIONS = {"abs": abs, "min": min, "max": max}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
}


def evaluate(node: ast.expr, measures: ClaimMeasures):
    """Python's syntax, but only arithmetic and comparisons on measures: a lesson file runs no code."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name) if not name.startswith("_"):
            return _FUNCTIONS.get(name) or getattr(measures, name)
        case ast.Attribute(owner, name) if isinstance(other := evaluate(owner, measures), ClaimMeasures):
            return evaluate(ast.Name(name), other)
        case ast.Call(function, arguments, []):
            return evaluate(function, measures)(*(evaluate(argument, measures) for argument in arguments))
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](evaluate(operand, measures))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](evaluate(left, measures), evaluate(right, measures))
        case ast.Compare(left, signs, rest) if all(type(sign) in _OPERATORS for sign in signs):
            values = [evaluate(part, measures) for part in (left, *rest)]
            return all(_OPERATORS[type(sign)](*values[at : at + 2]) for at, sign in enumerate(signs))
    raise ValueError(f"`{ast.unparse(node)}` is not allowed in a check")


def _numbers(words: str) -> list[re.Match[str]]:
    return list(_NUMBER.finditer(_NAMES.sub(" ", words)))


def _agrees(value: float, written: re.Match[str], exactly: bool) -> bool:
    number = float(written[0].rstrip("%").replace(",", "").replace("−", "-"))
    scale = 100 if written[0].endswith("%") else 1
    return abs(value * scale - number) <= (0 if exactly else 0.5 * 10 ** -len(written[1] or "")) + 1e-9


class _AtPlace(ast.NodeTransformer):
    def __init__(self, place: Mapping[str, float]) -> None:
        self._place = place

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(self._place[node.id]) if node.id in self._place else node


def claim_faults(quote: str, check: str, measures: ClaimMeasures, **place: float) -> Iterator[str]:
    """A check is a list of conditions, which must hold, and of values: one for each number in the quote."""
    tree = _AtPlace(place).visit(ast.parse(check.strip(), mode="eval").body)
    written = _numbers(quote)
    for part in tree.elts if isinstance(tree, ast.Tuple) else [tree]:
        value, source = evaluate(part, measures), ast.unparse(part)
        if isinstance(value, bool | np.bool_):
            if not value:
                sides = [part.left, *part.comparators] if isinstance(part, ast.Compare) else []
                yield f"`{source}` is false" + "".join(f"; {evaluate(side, measures)}" for side in sides)
        elif not written:
            yield f"`{source}` is {value}, but there is no number for it"
        elif not _agrees(value, written.pop(0), exactly=source.rpartition(".")[2] in SETTINGS):
            yield f"`{source}` is {value:.8g}"
    if written:
        yield f"nothing measures {written[0][0]}"


def _faults(claims: Mapping[str, str], measures: ClaimMeasures, **place: float) -> Iterator[str]:
    for quote, check in claims.items():
        try:
            yield from (f"“{quote}”: {fault}" for fault in claim_faults(quote, check, measures, **place))
        except (ValueError, TypeError, SyntaxError, LookupError, ArithmeticError) as error:
            yield f"“{quote}”: {error}"


def _answer_faults(question: Question, measures: ClaimMeasures) -> Iterator[str]:
    if not question.check:
        yield "nothing checks the question's answer"
    elif question.places:
        for x, y in question.places:
            yield from _faults({"the place to click": question.check}, measures, x=x, y=y)
    else:
        yield from _faults({question.answer_text: question.check}, measures)


def _goal_faults(step: Step, measures: ClaimMeasures) -> Iterator[str]:
    """A goal must need some doing, and the first outcome must do it without breaking a lock."""
    if all(goal.is_met_by(measures.value(goal.measure)) for goal in step.goals):
        yield "the goals are met from the start"
    if not step.outcomes:
        yield "no outcome shows that the goals can be reached"
        return
    solution = ClaimMeasures(step.outcomes[0].scene)
    for goal in step.goals:
        if not goal.is_met_by(found := solution.value(goal.measure)):
            yield f"the first outcome misses “{goal}”, with {found}"
    try:
        check_locks(step.last_scene, step.outcomes[0].scene)
    except InputError as error:
        yield f"the first outcome breaks a lock. {error}"


def _formula_faults(step: Step) -> Iterator[str]:
    for passage in (*step.passages, *(step.question.choices if step.question else ())):
        for formula in split_formulas(passage)[1]:
            try:
                text_outline(rf"\({formula.latex}\)")
            except InputError as error:
                yield flowing(str(error))


def step_faults(step: Step, before: Step | None = None) -> Iterator[str]:
    measures = ClaimMeasures(step.scene, before and ClaimMeasures(before.last_scene))
    if measures.first_status in ("no samples", "one class") and step.claims:
        yield f"there is no model to measure: {measures.first_status}"
        return
    yield from _faults(step.claims, measures)
    if step.reveal:
        measures = ClaimMeasures(step.reveal.scene, measures)
        yield from _faults(step.reveal.claims, measures)
    if step.question:
        yield from _answer_faults(step.question, measures)
    if step.goals:
        yield from _goal_faults(step, measures)
    for outcome in step.outcomes:
        yield from _faults(outcome.claims, ClaimMeasures(outcome.scene, measures))
    unclaimed, parts = step.words, filter(None, (step, step.reveal, *step.outcomes))
    for quote in sorted((quote for part in parts for quote in part.claims), key=len, reverse=True):
        unclaimed = unclaimed.replace(quote, "…")
    for number in _numbers(unclaimed):
        yield f"no claim covers the number {number[0]}"


def lesson_faults(lesson: Lesson) -> Iterator[str]:
    for number, (before, step) in enumerate(zip((None, *lesson.steps), lesson.steps, strict=False), 1):
        faults = (*step_faults(step, before), *(_formula_faults(step) if lesson.markdown else ()))
        yield from (f"{lesson.title}, step {number}: {fault}" for fault in faults)


def main(paths: list[str]) -> int:
    try:
        lessons = [load_lesson(path) for path in paths] or bundled_lessons()
        faults = [fault for lesson in lessons for fault in lesson_faults(lesson)]
    except (InputError, SolverError) as error:
        faults = [str(error)]
    print("\n".join(faults) or "Every claim holds.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
