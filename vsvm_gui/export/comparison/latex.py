"""The comparison as a LaTeX table that needs no package."""

from vsvm_gui.evaluation.results import Comparison
from vsvm_gui.evaluation.table import basis, header, rows

_SPELLINGS = str.maketrans(
    {
        **{letter: f"\\{letter}" for letter in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "|": r"\textbar{}",
        "<": "$<$",
        ">": "$>$",
        "[": "{[}",  # after a line break it would open that command's option
        "*": "{*}",
        "\n": " ",
        "–": "--",
        "±": r"$\pm$",
        "∞": r"$\infty$",
        "γ": r"$\gamma$",
        "ν": r"$\nu$",
        "σ": r"$\sigma$",
        "ε": r"$\varepsilon$",
        "²": "$^2$",
        "₀": "$_0$",
    }
)


def comparison_latex(comparison: Comparison, by_class: bool = False) -> bytes:
    """The settings stand in the caption, which keeps the table within a page's width."""
    made, (method, _, *titles) = rows(comparison, by_class), header(comparison)
    settings = "; ".join(f"{row.title}: {row.settings}" for row in made if row.settings)

    def line(*cells: str, indented: bool = False) -> str:
        return (
            "    " + r"\quad " * indented + " & ".join(cell.translate(_SPELLINGS) for cell in cells) + r" \\"
        )

    lines = [
        r"\begin{table}",
        r"  \centering\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"  \caption{{{f'{basis(comparison)} {settings}.'.translate(_SPELLINGS)}}}",
        rf"  \begin{{tabular}}{{l{'r' * len(titles)}}}",
        r"    \hline",
        line(method, *titles),
        r"    \hline",
        *(line(row.title, *row.cells, indented=row.is_class) for row in made),
        r"    \hline",
        r"  \end{tabular}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""]).encode()
