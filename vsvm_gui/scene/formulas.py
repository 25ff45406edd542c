"""Typed text holds LaTeX between $ and $, $$ and $$, \\( and \\), or \\[ and \\]. \\$ is a dollar sign.

All that a user types is read this way. Names from a table never are.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_DELIMITED = r"""
    | \$\$ (?P<display> (?:\\.|[^$\\])+ ) \$\$
    | \\\( (?P<inline> .+? ) \\\)
    | \\\[ (?P<bracketed> %s .+? ) \\\]
    | \$ (?P<doubtful> (?:\\.|[^$\\])+ ) \$
"""
_IN_TEXT = re.compile(r"\\\$" + _DELIMITED % "", re.VERBOSE | re.DOTALL)
# Markdown has escapes and code spans of its own, and there \[ is a bracket unless a space follows.
_IN_MARKDOWN = re.compile("`[^`]*`" + _DELIMITED % r"[ \n]" + r"| \\.", re.VERBOSE | re.DOTALL)
_COMMAND = re.compile(r"\\[a-zA-Z]")
_NO_BREAK = "\N{WORD JOINER}"


@dataclass(frozen=True)
class Formula:
    latex: str
    is_display: bool = False  # on a line of its own, where there are lines


def pieces(text: str, *, is_markdown: bool = False) -> Iterator[str | Formula]:
    """Words and formulas in turn. In Markdown the words keep their escapes."""

    def words(typed: str) -> str:
        return typed if is_markdown else typed.replace(r"\$", "$").replace("\\" + _NO_BREAK, "\\")

    taken = position = 0
    while found := (_IN_MARKDOWN if is_markdown else _IN_TEXT).search(text, position):
        position, kind = found.end(), found.lastgroup
        if kind == "doubtful" and not _is_formula(found[kind], text[position : position + 1]):
            position = found.start() + 1  # its second sign may open a formula
        elif kind and found[kind].strip():
            yield words(text[taken : found.start()])
            yield Formula(" ".join(found[kind].split()), kind in ("display", "bracketed"))
            taken = position
    yield words(text[taken:])


def _is_formula(between: str, following: str) -> bool:
    """In “$5 and $6” a space stands just inside the signs, or a digit after them. Plain LaTeX may too."""
    spaces = between[0].isspace() + between[-1].isspace()
    if spaces == 0 and not following.isdigit():
        return True
    return bool(_COMMAND.search(between) or (spaces == 2 and re.search("[_^=<>]", between)))


def has_formula(text: str) -> bool:
    return any(isinstance(piece, Formula) for piece in pieces(text))


def as_words(typed: str) -> str:
    """For a place that cannot set formulas: their source, and the words without their escapes."""
    return "".join(piece.latex if isinstance(piece, Formula) else piece for piece in pieces(typed))


def as_typed(plain: str) -> str:
    """What to type so that every character of `plain` shows as it is."""
    if list(pieces(plain)) == [plain]:
        return plain
    return re.sub(r"\\(?=[(\[])", lambda _: "\\" + _NO_BREAK, plain).replace("$", r"\$")
