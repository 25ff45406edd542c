"""Ordinary LaTeX, respelt for matplotlib's mathtext, which knows only part of it."""

import re
from collections import deque

from vsvm_gui.errors import InputError
from vsvm_gui.scene.formulas import Formula, pieces

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)

_SYNONYMS = {
    r"\ge": r"\geq",
    r"\le": r"\leq",
    r"\gt": ">",
    r"\lt": "<",
    r"\gets": r"\leftarrow",
    r"\iff": r"\Longleftrightarrow",
    r"\implies": r"\Longrightarrow",
    r"\impliedby": r"\Longleftarrow",
    r"\land": r"\wedge",
    r"\lor": r"\vee",
    r"\lnot": r"\neg",
    r"\lVert": r"\Vert",
    r"\rVert": r"\Vert",
    r"\lvert": "|",
    r"\rvert": "|",
    r"\coloneqq": r"\coloneq",
    r"\bmod": r"\;\mathrm{mod}\;",
    r"\tfrac": r"\frac",
    r"\stackrel": r"\overset",
    r"\bm": r"\boldsymbol",
    r"\mbox": r"\text",
    r"\textrm": r"\text",
    r"\textnormal": r"\text",
    r"\&": r"\text{&}",
    "%": r"\%",
    "&": r"\;",
    **{f"\\{name}": rf"\operatorname{{{name}}}" for name in ("argmin", "argmax", "sign", "sgn")},
    # These only tune sizes and spaces.
    **dict.fromkeys((r"\displaystyle", r"\textstyle", r"\limits", r"\nolimits", r"\nonumber"), ""),
    **{f"\\{size}{side}": "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")},
}
# LaTeX takes a single token for an argument, as in \frac12. Mathtext wants braces.
_ARGUMENTS = {
    **dict.fromkeys((r"\frac", r"\dfrac", r"\binom", r"\overset", r"\underset"), 2),
    **dict.fromkeys((r"\sqrt", r"\overline", r"\underline", r"\boldsymbol", r"\operatorname"), 1),
    **{rf"\math{face}": 1 for face in ("bf", "it", "rm", "sf", "tt", "bb", "cal", "scr", "frak")},
}
_WORDS = {r"\textbf": r"\mathbf", r"\textit": r"\mathit", r"\emph": r"\mathit", r"\texttt": r"\mathtt"}
_FENCES = {"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||", "cases": (r"\{", ".")}
_UNFENCED = ("matrix", "aligned", "align", "align*", "gathered", "equation", "equation*", "split")


def as_mathtext(typed: str) -> str:
    """Typed text as matplotlib reads it with `parse_math`."""
    return "".join(
        f"${respelt(piece)}$" if isinstance(piece, Formula) else piece.replace("$", r"\$")
        for piece in pieces(typed)
    )


def respelt(formula: Formula) -> str:
    try:
        return _lines(_rows(deque(_TOKEN.findall(formula.latex)))) or r"\,"
    except RecursionError as error:
        raise InputError(f"The formula “{formula.latex[:60]}” is nested too deeply.") from error


def _lines(rows: list[str]) -> str:
    return rows[0] if len(rows) == 1 else r"\substack{" + r" \\ ".join(filter(None, rows)) + "}"


def _rows(tokens: deque[str], end: str = "") -> list[str]:
    """Up to `end`, which is taken too. A brace that is never closed is left for mathtext to report."""
    rows = [""]
    while tokens and tokens[0] != end:
        if tokens[0] == r"\\":
            tokens.popleft()
            rows.append("")
        else:
            rows[-1] += _item(tokens)
    if tokens:
        tokens.popleft()
    elif end:
        rows[-1] += "{"
    return [row.lstrip() for row in rows]


def _item(tokens: deque[str]) -> str:
    """One token, with its arguments."""
    token = tokens.popleft()
    token = _SYNONYMS.get(token, token)
    if token == "{":
        return "{" + r" \\ ".join(_rows(tokens, "}")) + "}"
    if token == r"\begin":
        return _environment(tokens)
    if token == r"\text":
        return rf"\text{{{_verbatim(tokens)}}}"
    if token in _WORDS:
        return _WORDS[token] + "{" + _verbatim(tokens).replace(" ", r"\ ") + "}"
    if token == r"\operatorname" and tokens and tokens[0] == "*":
        tokens.popleft()
    if token == r"\sqrt" and tokens and tokens[0] == "[":
        return token + _rows(tokens, "]")[0] + "]" + _argument(tokens)
    if token in _ARGUMENTS:
        return token + "".join(_argument(tokens) for _ in range(_ARGUMENTS[token]))
    return token + " " * token[1:].isalpha()


def _argument(tokens: deque[str]) -> str:
    while tokens and tokens[0] == " ":
        tokens.popleft()
    if not tokens or tokens[0] == "}":
        return ""
    return _item(tokens) if tokens[0] == "{" else "{" + _item(tokens) + "}"


def _verbatim(tokens: deque[str]) -> str:
    """What stands between the next braces."""
    taken = ""
    while tokens and (token := tokens.popleft()) != "}":
        taken += token
    return taken.lstrip().removeprefix("{")


def _environment(tokens: deque[str]) -> str:
    """Rows one above another. Mathtext has no columns, so & is only a space."""
    name = _verbatim(tokens)
    if name not in (*_FENCES, *_UNFENCED):
        raise InputError(f"A formula cannot hold the environment “{name[:30]}”.")
    body = _lines(_rows(tokens, r"\end"))
    _verbatim(tokens)
    return rf"\left{_FENCES[name][0]}{body}\right{_FENCES[name][1]}" if name in _FENCES else body
