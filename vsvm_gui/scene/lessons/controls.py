"""The controls that a step speaks of."""

import re

from vsvm_gui.scene.lessons.model import Step
from vsvm_gui.scene.parameters import CONTROL_TITLES, PARAMETERS

_OTHER_SPELLINGS = {
    "gamma": r"\\?gamma",
    "nu": r"\\nu",
    "epsilon": r"\\(?:var)?epsilon",
    "sigma2": r"\\sigma",
}


def spoken_controls(step: Step) -> tuple[str, ...]:
    """Those that the action names or changes come first, since the keys [ and ] move the first slider."""
    if step.controls is not None:
        return step.controls
    start = step.last_scene.model
    changed = [
        name
        for outcome in step.outcomes
        for name in CONTROL_TITLES
        if getattr(start, name, None) != getattr(outcome.scene.model, name, None)
    ]
    aimed_at = [goal.measure for goal in step.goals if goal.is_a_setting]
    in_text = [name for name in _named_in(step.words) if name in PARAMETERS]
    names = dict.fromkeys([*_named_in(step.action), *changed, *aimed_at, *in_text])
    if step.goals and not names:  # a goal must not be out of reach
        names = dict.fromkeys(["method", "kernel", *PARAMETERS])
    return tuple(name for name in names if name not in ("samples", *step.last_scene.locked))


def _named_in(words: str) -> list[str]:
    """In the order in which they are named."""
    found = {}
    for name, title in CONTROL_TITLES.items():
        spelling = "|".join(filter(None, (re.escape(title), _OTHER_SPELLINGS.get(name))))
        # "C" is a control, and "c" a letter.
        flags = re.IGNORECASE if len(title) > 2 else re.NOFLAG
        if match := re.search(rf"(?<!\w)(?:{spelling})(?!\w)", words, flags):
            found[name] = match.start()
    return sorted(found, key=found.__getitem__)
