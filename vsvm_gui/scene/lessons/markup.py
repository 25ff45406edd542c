"""A lesson's text is Markdown, with formulas."""

import re

from vsvm_gui.scene.formulas import Formula, pieces

_MARKS = re.compile(r"[\\`*_$\[\]<>&~|]|^[-+#]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
# Stands for a formula while the text round it is laid out.
FORMULA_MARK = "\ue000"


def split_formulas(text: str, *, is_markdown: bool = True) -> tuple[str, list[Formula]]:
    """The text with a FORMULA_MARK in each formula's place, and the formulas."""
    parts = list(pieces(text.replace(FORMULA_MARK, ""), is_markdown=is_markdown))
    marked = "".join(FORMULA_MARK if isinstance(part, Formula) else part for part in parts)
    return marked, [part for part in parts if isinstance(part, Formula)]


def as_markdown(plain: str) -> str:
    """Markdown that shows every character of `plain` as it is."""
    escaped = _MARKS.sub(lambda mark: "\\" + mark[0], plain)
    return escaped.replace("\\[ ", "\\[\xa0")  # or it would open a formula
