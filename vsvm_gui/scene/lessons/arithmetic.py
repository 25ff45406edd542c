"""A number as a student types it: 0.4, 2/5, sqrt(5), 2√5, 4^6 or \\frac{2}{5}. It is read, and never run."""

import math
import re
from collections import deque

from vsvm_gui.errors import InputError
from vsvm_gui.scene.typed import typed_number

_TOKEN = re.compile(r"[\d.,]+(?:e[-+]?\d+)?|sqrt|frac|pi|\S")
_SPELLINGS = str.maketrans(
    {"−": "-", "×": "*", "·": "*", "÷": "/", "√": "sqrt", "π": "pi", "²": "^2", "{": "(", "}": ")"}
    | dict.fromkeys("\\$", " ")
)
_LONGEST = 100  # characters, which also bounds the nesting


def worked_out(text: str) -> float:
    """A closing % is taken for the unit that the question asks in."""
    spelt = text.lower().strip().removesuffix("%").replace("**", "^").translate(_SPELLINGS)
    tokens = deque(_TOKEN.findall(spelt))
    try:
        value = _sum(tokens) if len(text) <= _LONGEST else math.nan
    except (ValueError, ArithmeticError, IndexError):
        value = math.nan
    if tokens or not math.isfinite(value):
        raise InputError("Type a number, such as 0.4, 2/5 or sqrt(5).")
    return value


def _takes(tokens: deque[str], sign: str) -> bool:
    is_next = bool(tokens) and tokens[0] == sign
    if is_next:
        tokens.popleft()
    return is_next


def _sum(tokens: deque[str]) -> float:
    value = _product(tokens)
    while tokens and tokens[0] in ("+", "-"):
        value += _product(tokens)
    return value


def _product(tokens: deque[str]) -> float:
    value = _power(tokens)
    while tokens:
        if _takes(tokens, "/"):
            value /= _power(tokens)
        elif _takes(tokens, "*") or tokens[0] in ("(", "sqrt", "pi"):
            value *= _power(tokens)
        else:
            break
    return value


def _power(tokens: deque[str]) -> float:
    if tokens[0] in ("+", "-"):
        return (-1 if tokens.popleft() == "-" else 1) * _power(tokens)
    base = _atom(tokens)
    return math.pow(base, _power(tokens)) if _takes(tokens, "^") else base


def _atom(tokens: deque[str]) -> float:
    match tokens.popleft():
        case "(":
            value = _sum(tokens)
            return value if _takes(tokens, ")") else math.nan
        case "sqrt":
            return math.sqrt(_atom(tokens))
        case "frac":
            return _atom(tokens) / _atom(tokens)
        case "pi":
            return math.pi
        case number if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", number):  # as the lessons write thousands
            return float(number.replace(",", ""))
        case number:
            return typed_number(number)
