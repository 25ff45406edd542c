import math

import pytest

from vsvm_gui.errors import InputError
from vsvm_gui.scene.lessons.arithmetic import worked_out


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sqrt(5)", 5**0.5),
        ("2/5", 0.4),
        ("2/√5", 2 / 5**0.5),
        ("2 sqrt(1 + 2²)", 2 * 5**0.5),
        (r"$\frac{2}{\sqrt{4}}$", 1),
        ("1 - 0.8 − 2.4", -2.2),
        ("-2^2", -4),
        ("2**3^2", 512),
        ("4^-1 * PI", math.pi / 4),
        ("0,4", 0.4),
        ("4,096", 4096),
        ("6.2 %", 6.2),
        ("1e-3", 0.001),
    ],
)
def test_a_number_is_worked_out(text, value):
    assert worked_out(text) == pytest.approx(value)


@pytest.mark.parametrize(
    "text",
    ["", "lots", "1/0", "sqrt(-1)", "(1", "1)", "1 2", "2 +", "9^9^9", "nan", "?", "(" * 101, "len('a')"],
)
def test_anything_else_gets_a_message(text):
    with pytest.raises(InputError, match="Type a number"):
        worked_out(text)
