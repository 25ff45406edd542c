"""What the Lab keeps back while a lesson has not taught it, or asks for it."""

from dataclasses import dataclass, replace

from vsvm_gui.picture.layer import Layer
from vsvm_gui.picture.model import Marks, Shape

# Of the result: the side panel's, the card on the canvas, and the read-out under the mouse.
PANEL_PARTS = frozenset({"own_line", "adversary", "play", "result", "held_out"})
PARTS = PANEL_PARTS | {"card", "readout"}
# Where a special kind of mark is kept back, it is drawn as the plain kind.
_PLAIN_KINDS = {"bounded-support": ("support", "Support vector"), "crossing": ("fan", "")}
_MARGIN_GRIPS = 2  # the last of the own line's


@dataclass(frozen=True)
class Concealment:
    roles: frozenset[str] = frozenset()
    parts: frozenset[str] = frozenset()
    is_secret: bool = False  # no word of the result is said anywhere

    def guides_shown(self, guides: tuple[Shape, ...]) -> tuple[Shape, ...]:
        """Of what needs no solver, only the margin and the slack of the student's line can be kept back."""
        hidden = self.roles & {"own-band", "own-margin", "own-slack"}
        return tuple(
            replace(shape, points=shape.points[:-_MARGIN_GRIPS])
            if isinstance(shape, Marks) and shape.role == "grip" and "own-margin" in hidden
            else shape
            for shape in guides
            if shape.role not in hidden
        )

    def applied_to(self, layer: Layer) -> Layer:
        if not self.roles:
            return layer
        shapes = []
        for shape in layer.shapes:
            if shape.role in self.roles and shape.role in _PLAIN_KINDS:
                role, legend = _PLAIN_KINDS[shape.role]
                shape = replace(shape, role=role, legend=legend)
            if shape.role not in self.roles:
                shapes.append(shape)
        return Layer(tuple(shapes)) if self.is_secret else replace(layer, shapes=tuple(shapes))
