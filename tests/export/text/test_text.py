import matplotlib
import numpy as np
import pytest

from vsvm_gui.errors import InputError
from vsvm_gui.export.text.fonts import printable
from vsvm_gui.export.text.outline import text_outline
from vsvm_gui.export.text.style import TextStyle


def test_text_wraps_at_spaces_and_marks_what_it_leaves_out():
    style = TextStyle(10)
    assert style.wrapped("one two three", style.width("one two") + 1) == "one two\nthree"
    cut = style.wrapped("x" * 500, 60, most_lines=2)
    assert cut.count("\n") == 1
    assert cut.endswith("…")
    assert style.width(cut) <= 60


def test_a_formula_is_never_cut():
    lines = TextStyle(10, formulas=True).wrapped(r"if $a + b + c = d$ then \$5", 30, 5).split("\n")
    assert "$a + b + c = d$" in lines
    assert lines[-1].endswith(r"\$5")


def test_letters_that_no_font_has_are_marked():
    assert printable("γ\t\U0010fffd") == "γ \N{REPLACEMENT CHARACTER}"


@pytest.mark.parametrize("font", ["sans", "serif"])
@pytest.mark.parametrize("text", ["Hg", r"$\frac{\alpha^2}{\sum_i x_i}$", "two\nlonger lines $y$"])
def test_an_outline_fills_the_room_that_it_claims(text, font):
    outline = text_outline(text, True, font)
    low, high = (extreme(np.vstack(outline.rings), axis=0) for extreme in (np.min, np.max))
    assert low == pytest.approx((0, -outline.depth), abs=0.2)
    assert high == pytest.approx((outline.width, outline.ascent), abs=0.25)


def test_dollars_are_letters_until_formulas_are_switched_on():
    assert text_outline(r"$\gamma$", True).width < 1 < 4 < text_outline(r"$\gamma$", False).width
    assert text_outline(r"\$5", True).width == text_outline("$5", False).width


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$\oops$", r"Unknown symbol: \\oops"),
        (r"$\frac{1}$", r"Expected \\frac"),
        ("$x_$", "missing or out of place"),
        ("costs $5", "not closed"),
        ("$" + "{" * 280 + "x" + "}" * 280 + "$", "nested too deeply"),
    ],
    ids=["symbol", "argument", "index", "open", "deep"],
)
def test_a_bad_formula_gets_one_line_that_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        text_outline(text)
    assert "\n" not in str(caught.value)


def test_the_users_own_matplotlib_settings_do_not_reach_a_formula():
    with matplotlib.rc_context({"mathtext.default": "bf", "mathtext.fontset": "cm"}):
        width = text_outline("$W_1 m$").width
    assert width == text_outline("${W}_1 m$").width
