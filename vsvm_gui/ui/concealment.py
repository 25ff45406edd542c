"""What the Lab keeps back while a lesson has not taught it, or asks for it."""

from dataclasses import dataclass, replace

from vsvm_gui.picture.layer import Layer

# Of the result: the side panel's, the card on the canvas, and the read-out under the mouse.
PANEL_PARTS = frozenset({"own_line", "adversary", "play", "result", "held_out"})
PARTS = PANEL_PARTS | {"card", "readout"}
# Where a special kind of mark is kept back, it is drawn as the plain kind.
_PLAIN_KINDS = {"bounded-support": ("support", "Support vector")}


@dataclass(frozen=True)
class Concealment:
    roles: frozenset[str] = frozenset()
    parts: frozenset[str] = frozenset()
    is_secret: bool = False  # no word of the result is said anywhere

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
