import matplotlib
import numpy as np
import pytest

from vsvm_gui.errors import InputError
from vsvm_gui.export.house_style import house_style
from vsvm_gui.export.text.fonts import printable
from vsvm_gui.export.text.latex import _SYNONYMS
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


def test_dollars_are_letters_in_text_that_was_not_typed():
    assert text_outline(r"$\gamma$", True).width < 1 < 4 < text_outline(r"$\gamma$", False).width
    assert text_outline(r"\$5", True).width == text_outline("$5", False).width


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$\oops$", r"Unknown symbol: \\oops"),
        (r"$\frac{1}$", r"Expected \\frac"),
        ("$x_$", "missing or out of place"),
        (r"$\begin{tabular}a\end{tabular}$", "environment “tabular”"),
        ("$x^{2$", "cannot be read"),
        ("$" + "{" * 280 + "x" + "}" * 280 + "$", "nested too deeply"),
    ],
    ids=["symbol", "argument", "index", "environment", "open", "deep"],
)
def test_a_bad_formula_gets_one_line_that_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        text_outline(text)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("ordinary", "mathtext"),
    [
        (r"$a \ge b \le c$", r"$a\geq b\leq c$"),
        (r"$$\frac12 \lVert w \rVert^2$$", r"$\frac{1}{2}\|w\|^2$"),
        (r"\(\sqrt5 + \tfrac\alpha{2}\sqrt[3]x\)", r"$\sqrt{5}+\frac{\alpha}{2}\sqrt[3]{x}$"),
        (r"\[\displaystyle \sum\limits_i \big(\mathbf w\big)\]", r"$\sum_i(\mathbf{w})$"),
        (r"$x \in \mathbb R \implies 5%$", r"$x\in\mathbb{R}\Longrightarrow 5\%$"),
        (
            r"$\operatorname*{argmin}_w \mbox{ if } \bm\xi$",
            r"$\operatorname{argmin}_w\text{ if }\boldsymbol{\xi}$",
        ),
        (r"$\begin{pmatrix}1\\2\end{pmatrix}$", r"$\left(\substack{1\\2}\right)$"),
    ],
)
def test_ordinary_latex_is_set_as_its_mathtext_spelling_is(ordinary, mathtext):
    style = TextStyle(10, formulas=True)
    with house_style():
        assert style.measure(style.prepared(ordinary)) == style.measure(mathtext)


def test_every_synonym_is_one_that_mathtext_knows():
    for command in _SYNONYMS:
        assert text_outline(f"$x {command} {{a}}{{b}}$").width > 0


def test_the_users_own_matplotlib_settings_do_not_reach_a_formula():
    with matplotlib.rc_context({"mathtext.default": "bf", "mathtext.fontset": "cm"}):
        width = text_outline("$W_1 m$").width
    assert width == text_outline("${W}_1 m$").width
