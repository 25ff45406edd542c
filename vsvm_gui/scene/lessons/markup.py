"""A lesson's text is Markdown, with formulas between dollar signs."""

import re

# As in Pandoc: no space just inside the signs and no digit after them, so "$5, or $6" stays text.
# Escapes and code spans are matched too, so that a dollar sign in them is passed over.
_PIECES = re.compile(r"\\.|`[^`]*`|\$(?!\s)(?P<formula>(?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)", re.DOTALL)
_MARKS = re.compile(r"[\\`*_$\[\]<>&~|]|^[-+#]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
# Stands for a formula while the Markdown round it is read.
FORMULA_MARK = "\ue000"


def split_formulas(text: str) -> tuple[str, list[str]]:
    """The text with a FORMULA_MARK in each formula's place, and the formulas."""
    formulas: list[str] = []

    def take(piece: re.Match[str]) -> str:
        if piece["formula"] is None:
            return piece[0]
        formulas.append(" ".join(piece["formula"].split()))
        return FORMULA_MARK

    return _PIECES.sub(take, text.replace(FORMULA_MARK, "")), formulas


def as_markdown(plain: str) -> str:
    """Markdown that reads as one line of plain text does."""
    return _MARKS.sub(lambda mark: "\\" + mark[0], plain)
