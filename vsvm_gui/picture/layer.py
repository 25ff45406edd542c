"""What a method's drawing function is given, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from vsvm_gui.data.scaling import Frame
from vsvm_gui.picture.model import ColourBar, Shape, View
from vsvm_gui.picture.score_plane import ScorePlane
from vsvm_gui.picture.slices import Slice
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.functions import Function, Sides, by_class
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.starts import Starts


@dataclass(frozen=True, eq=False)
class DrawingContext:
    scene: Scene
    view: View
    frame: Frame
    slice: Slice
    draft: bool  # leave out or coarsen whatever is slow
    monitor: Monitor
    starts: Starts | None  # from the last picture of a drag

    @classmethod
    def of(
        cls,
        scene: Scene,
        problem: Problem,
        view: View,
        monitor: Monitor = unmonitored,
        draft: bool = False,
        starts: Starts | None = None,
    ) -> "DrawingContext":
        view = replace(view, log=scene.axes.log)
        return cls(scene, view, problem.frame, Slice.of(problem, scene), draft, monitor, starts)

    @property
    def rest(self) -> Floats:
        """What a function of more than two features needs beside `grid`."""
        return self.slice.rest

    @property
    def grid(self) -> tuple[Floats, Floats]:
        """The view's grid in the solvers' units."""
        return self.frame.to_unit(self.view.xs, 0), self.frame.to_unit(self.view.ys, 1)

    def class_fields(self, functions: Mapping[Sides, Function]) -> dict[int, Floats]:
        """On the grid, for each class, a field that is above 0 where it wins all its pairs."""

        def on_grid(f: Function) -> Floats:
            self.monitor(Progress())
            return f.grid(*self.grid, self.rest)

        return by_class(functions, on_grid)

    def limited(self, cells: int) -> "DrawingContext":
        return replace(self, view=self.view.limited(cells))


@dataclass(frozen=True, eq=False)
class Layer:
    shapes: tuple[Shape, ...] = ()
    notes: tuple[str, ...] = ()  # what an overlay found in this view
    colour_bar: ColourBar | None = None
    nearness: Floats | None = None  # of each sample to the slice, if the picture is one
    rest: tuple[float, ...] = ()  # where that slice holds the further features
    plane: ScorePlane | None = None  # of the view by score

    def __add__(self, other: "Layer") -> "Layer":
        nearness = other.nearness if self.nearness is None else self.nearness
        return Layer(
            self.shapes + other.shapes,
            self.notes + other.notes,
            self.colour_bar or other.colour_bar,
            nearness,
            self.rest or other.rest,
            self.plane or other.plane,
        )
