"""The names by which a step says what it shows, each with its title."""

from collections.abc import Collection, Iterable

from vsvm_gui.scene.goals import MEASURES
from vsvm_gui.scene.parameters import CONTROL_TITLES

# Those that a method draws unasked. Whatever an overlay asks for, such as the probe, is always drawn.
MARKS = {
    "regions": "Regions of the classes",
    "volume": "Volume",
    "boundary": "Boundary",
    "dashed": "Model compared",
    "margins": "Margins and tube",
    "band": "Predicted band",
    "slack": "Slack",
    "support": "Support vectors",
    "bounded": "Those with α = C",
    "errors": "Errors and misfits",
    "worst": "Worst-case points",
    "least": "Least margins",
    "counted": "Counted area",
    "challenger": "Challenger",
    "crossing": "Member that crosses an answer",
    "pulls": "Pulls on the probe",
    "test_wrong": "Wrong test samples",
    "test_unanswered": "Unanswered test samples",
}
# What a question that hides the result may still show.
SHOWN_WHILE_ASKING = MARKS | {"side_view": "Side view"}
FIGURES = {
    **{name: measure.title for name, measure in MEASURES.items()},
    "notes": "What the probe finds",
    "readout": "Read-out under the mouse",
    "result": "The result in words",
    "held_out": "Training and held-out table",
}
CONTROLS = CONTROL_TITLES | {
    "play": "Play",
    "own_line": "Your line's figures and buttons",
    "adversary": "Shake, Worst and Best",
}
TOOLS = {name: name.capitalize() for name in ("point", "box", "brush", "select", "erase", "probe", "pan")}


def check_names(field: str, names: Iterable[str] | None, known: Collection[str]) -> None:
    for name in names or ():
        if name not in known:
            raise ValueError(f"`{field}` takes {', '.join(known)}, not {name[:40]!r}")
