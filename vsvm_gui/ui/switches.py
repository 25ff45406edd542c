"""What the menus switch on and off in a scene. A new switch is one entry here."""

from collections.abc import Callable
from dataclasses import dataclass

from vsvm_gui.scene import edits
from vsvm_gui.scene.edits import blackboard
from vsvm_gui.scene.edits.adversary import allows_adversary
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Svm, Tolerant, VersionSpace
from vsvm_gui.ui.document import Document

Test = Callable[[Scene], bool]
Turn = Callable[[Scene, bool], Scene]


def always(scene: Scene) -> bool:
    return True


def classifies(scene: Scene) -> bool:
    return not scene.is_regression


def uses(*methods: type) -> Test:
    return lambda scene: isinstance(scene.model, methods)


@dataclass(frozen=True)
class SceneSwitch:
    title: str
    key: str
    hint: str
    is_on: Test
    turned: Turn
    applies: Test = always
    tolerant_title: str = ""  # where the tolerance takes the place of C

    def title_in(self, scene: Scene) -> str:
        return (
            self.tolerant_title if self.tolerant_title and isinstance(scene.model, Tolerant) else self.title
        )

    def turn(self, document: Document, on: bool) -> None:
        document.edit(lambda scene: self.turned(scene, on))


def _overlay(name: str) -> tuple[Test, Turn]:
    return (
        lambda scene: getattr(scene.overlays, name),
        lambda scene, on: edits.with_overlays(scene, **{name: on}),
    )


def _has_one_line(scene: Scene) -> bool:
    is_linear = isinstance(scene.model, Svm) and scene.model.kernel == "linear"
    return is_linear and len(scene.groups) == 2 and not scene.is_sliced


def _is_pinned(scene: Scene) -> bool:
    return isinstance(scene.overlays.compare, type(scene.model))


def _pinned(scene: Scene, on: bool) -> Scene:
    return edits.with_overlays(scene, compare=scene.model if on else None)


FIRST_LECTURE = (
    SceneSwitch(
        "Shade f", "D", "Shade the plane by the value of f, with contours.", *_overlay("shading"), classifies
    ),
    SceneSwitch(
        "The Arrow w and the Margin's Width",
        "Shift+W",
        "Draw w at right angles to the boundary, and a bracket from margin to margin.",
        *_overlay("w"),
        _has_one_line,
    ),
    SceneSwitch(
        "Your Own Line",
        "Y",
        "Drag a line and its margin, see its errors and objective, and then reveal the SVM's.",
        lambda scene: scene.overlays.line is not None,
        blackboard.with_own_line,
        classifies,
    ),
)
OWN_UNITS = SceneSwitch(
    "Own Units",
    "U",
    "Solve with the numbers as they are, on equal axes, so that w and b match a calculation by hand.",
    lambda scene: scene.own_units,
    blackboard.with_own_units,
)
SNAP_TO_GRID = SceneSwitch(
    "Snap to Grid",
    "G",
    "Draw a grid, and put the samples that you draw or move on it.",
    lambda scene: scene.snap_step is not None,
    blackboard.with_grid,
    lambda scene: not any(scene.axes.log),
)
WHY_AN_ANSWER = (
    SceneSwitch(
        "Fan of &Members",
        "J",
        "Draw 40 members of the version space, spread through its volume. The probe counts them.",
        *_overlay("fan"),
        uses(VersionSpace, Tolerant),
    ),
    SceneSwitch(
        "&Be the Adversary",
        "O",
        "Drag the true point inside any box, and see the ordinary SVM follow.",
        *_overlay("adversary"),
        allows_adversary,
    ),
    SceneSwitch(
        "&Pin the Volume at This C",
        "V",
        "Keep this volume's edge as a dashed line while you change C or the tolerance.",
        _is_pinned,
        _pinned,
        uses(VersionSpace, Tolerant),
        "&Pin the Volume at This Tolerance",
    ),
    SceneSwitch(
        "&Reliability Map",
        "M",
        "Shade each point by the C, or the tolerance, at which it stops being answered.",
        *_overlay("reliability_map"),
        uses(VersionSpace, Tolerant),
        "&Flip Cost Map",
    ),
    SceneSwitch(
        "Check the &Assumption",
        "K",
        "Mark the answers that another point's challenger contradicts.",
        *_overlay("check_assumption"),
        uses(VersionSpace),
    ),
    SceneSwitch(
        "&True Concept",
        "T",
        "In a generated scene: draw the truth, and mark the wrong answers.",
        *_overlay("concept"),
        lambda scene: scene.origin is not None and not scene.is_regression,
    ),
)
