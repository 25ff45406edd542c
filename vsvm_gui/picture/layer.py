"""What a method's drawing function is given, and what it returns."""

from dataclasses import dataclass, replace

from vsvm_gui.picture.model import ColourBar, Shape, View
from vsvm_gui.scene.geometry import Frame
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor


@dataclass(frozen=True, eq=False)
class Sheet:
    scene: Scene
    view: View
    frame: Frame
    draft: bool  # leave out or coarsen whatever is slow
    monitor: Monitor

    @property
    def grid(self) -> tuple[Floats, Floats]:
        """The view's grid in the solvers' units."""
        return self.frame.to_unit(self.view.xs, 0), self.frame.to_unit(self.view.ys, 1)

    def limited(self, cells: int) -> "Sheet":
        return replace(self, view=self.view.limited(cells))


@dataclass(frozen=True, eq=False)
class Layer:
    shapes: tuple[Shape, ...] = ()
    notes: tuple[str, ...] = ()  # what an overlay found in this view
    colour_bar: ColourBar | None = None

    def __add__(self, other: "Layer") -> "Layer":
        return Layer(
            self.shapes + other.shapes, self.notes + other.notes, self.colour_bar or other.colour_bar
        )
