"""What each role looks like. Lengths are in points, at a font size of 10."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from vsvm_gui.picture.model import ColourBar, Shape, by_fade, is_blank
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.solvers.arrays import Floats

Colour = tuple[float, float, float, float]  # red, green, blue and opacity, from 0 to 1

HATCH_SPACING = 6.0
HATCH_WIDTH = 0.6

# Back to front, each with the layer whose switch hides it.
ROLES: dict[str, str | None] = {
    "ground": None,
    "answered": "regions",
    "side": "regions",
    "shading": "regions",
    "reliability": None,
    "empty": None,
    "volume": "volume",
    "no-information": "volume",
    "band": "band",
    "tube": "margins",
    "bump": "support",
    "own-band": None,
    "crowded-overlap": "misfits",
    "contradicted": None,
    "mistaken": None,
    "grid": None,
    "counted": "regions",
    "contour": "regions",
    "fan": "boundary",
    "answered-edge": "regions",
    "overlap": "misfits",
    "drawn-box": "samples",
    "wrong-box": "misfits",
    "box": "samples",
    "test-box": "samples",
    "cross": "samples",
    "crowded-worst": "worst",
    "margin": "margins",
    "slack": "margins",
    "pull": None,
    "concept": None,
    "pinned": None,
    "base-boundary": "boundary",
    "boundary": "boundary",
    "crossing": "boundary",
    "second-boundary": None,
    "challenger": None,
    "move": "worst",
    "width": "margins",
    "width-name": "margins",
    "normal": "boundary",
    "normal-name": "boundary",
    "own-margin": None,
    "own-slack": None,
    "own-line": None,
    "selection": None,
    "support": "support",
    "wrong-cross": "misfits",
    "bounded-support": "support",
    "training-error": "misfits",
    "own-error": None,
    "sample": "samples",
    "box-label": "samples",
    "test-sample": "samples",
    "least": "worst",
    "worst": "worst",
    "misfit": "misfits",
    "set-aside": "misfits",
    "test-unanswered": "misfits",
    "test-wrong": "misfits",
    "new-box": None,
    "new-row": None,
    "new-row-unanswered": None,
    "world-point": None,
    "true-point": None,
    "probe-box": None,
    "challenger-error": None,
    "challenger-worst": None,
    "probe": None,
    "grip": None,
    "heading": None,
}
_DEPTHS = {role: depth for depth, role in enumerate(ROLES)}


def arranged(shapes: Iterable[Shape], hidden: Collection[str] = ()) -> tuple[Shape, ...]:
    """The visible shapes, back to front."""
    parts = (part for shape in shapes if ROLES[shape.role] not in hidden for part in by_fade(shape))
    shown = (shape for shape in parts if not is_blank(shape))
    return tuple(sorted(shown, key=lambda shape: (_DEPTHS[shape.role], shape.fade)))


def _polygon(corners: int, first_degrees: float, radii: tuple[float, ...]) -> Floats:
    angles = np.radians(first_degrees) + np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)]) * np.resize(radii, corners)[:, None]


_ARM = np.array([(1.0, -0.16), (1.0, 0.16), (0.16, 0.16)]) @ np.array([[1], [1j]])
_PLUS = np.concatenate([_ARM * 1j**turn for turn in range(4)]).view(float)

# Outlines about the origin, y upwards, for a mark of size 2.
MARKERS: dict[str, Floats] = {
    "up": _polygon(3, 90, (1.15,)),
    "down": _polygon(3, -90, (1.15,)),
    "square": _polygon(4, 45, (1.0,)),
    "diamond": _polygon(4, 0, (1.05,)),
    "pentagon": _polygon(5, 90, (0.95,)),
    "left": _polygon(3, 180, (1.15,)),
    "right": _polygon(3, 0, (1.15,)),
    "star": _polygon(10, 90, (1.25, 0.55)),
    "hexagon": _polygon(6, 0, (0.9,)),
    "sparkle": _polygon(8, 90, (1.25, 0.5)),
    "circle": _polygon(36, 0, (1.0,)),
    "plus": _PLUS,
    "cross": _PLUS @ np.array([[1, 1], [-1, 1]]) / 2**0.5,
}
_CLASS_MARKERS = tuple(MARKERS)[:10]


@dataclass(frozen=True)
class Look:
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 1.0
    dash: tuple[float, ...] = ()  # on and off, in multiples of the width
    hatch: tuple[int, ...] = ()  # angles of the hatch lines, anticlockwise from the horizontal
    hatch_colour: Colour | None = None
    marker: str = "circle"
    size: float = 0.0  # a mark's diameter


def _colour(code: str, opacity: float = 1.0) -> Colour:
    red, green, blue = (part / 255 for part in bytes.fromhex(code[1:]))
    return red, green, blue, opacity


@dataclass(frozen=True)
class Theme:
    name: str
    paper: str
    ink: str
    muted: str
    alarm: str
    accent: str
    classes: tuple[str, ...]
    ramp: tuple[str, ...]  # the colour bar, from 0 to 1
    tints: tuple[float, ...] = (0.26,)  # opacity of the answered regions, by class
    hollow_negative: bool = False
    markers: tuple[str, ...] = _CLASS_MARKERS

    def class_colour(self, group: int) -> str:
        return self.classes[group % len(self.classes)]

    def paint(self, paint: int | str) -> str:
        """A class's colour by its number, or another by its name."""
        return self.class_colour(paint) if isinstance(paint, int) else str(getattr(self, paint))

    def rgba(self, paint: int | str, opacity: float = 1.0) -> Colour:
        return _colour(self.paint(paint), opacity)

    def shade(self, position: float) -> Colour:
        stops = np.array([_colour(code) for code in self.ramp])
        places = np.linspace(0, 1, len(stops))
        red, green, blue, _ = (float(np.interp(position, places, part)) for part in stops.T)
        return red, green, blue, 1.0

    def bar_colour(self, bar: ColourBar, position: float) -> Colour:
        if bar.sides is None:
            return self.shade(position)
        full = _looks(self, bar.sides[position > 0.5])["shading"].fill
        assert full
        share = full[3] * abs(2 * position - 1)
        red, green, blue, _ = (share * np.array(full) + (1 - share) * np.array(_colour(self.paper))).tolist()
        return red, green, blue, 1.0

    def look(self, shape: Shape) -> Look:
        if shape.role == "reliability":
            return Look(fill=self.shade(shape.shade))
        look = _looks(self, shape.group)[shape.role]
        if shape.mark is not None:
            look = replace(look, marker=self.markers[shape.mark % len(self.markers)])
        if shape.weight == shape.opacity == shape.fade == 1:
            return look
        return replace(
            look,
            width=look.width * shape.weight,
            fill=_faded(look.fill, shape.opacity * shape.fade),
            stroke=_faded(look.stroke, shape.weight**0.5 * shape.fade),
            hatch_colour=_faded(look.hatch_colour, shape.opacity),
        )


def _halfway(first: Colour, second: Colour) -> Colour:
    red, green, blue, opacity = ((a + b) / 2 for a, b in zip(first, second, strict=True))
    return red, green, blue, opacity


def _faded(colour: Colour | None, factor: float) -> Colour | None:
    return colour and (*colour[:3], colour[3] * factor) if factor else None


@lru_cache(maxsize=256)
def _looks(theme: Theme, group: int) -> dict[str, Look]:
    own = theme.class_colour(group)
    tint = theme.tints[group % len(theme.tints)]
    paper, ink, alarm, accent = map(_colour, (theme.paper, theme.ink, theme.alarm, theme.accent))
    marker = theme.markers[group % len(theme.markers)]
    hollow = theme.hollow_negative and group % 2 == 1
    body, rim = (paper, ink) if hollow else (_colour(own), paper)
    return {
        "ground": Look(fill=paper),
        "answered": Look(fill=_colour(own, tint)),
        "side": Look(fill=_colour(own, tint / 2)),
        "shading": Look(fill=_colour(own, min(0.9, 2.2 * tint))),
        "contour": Look(stroke=_colour(theme.ink, 0.22), width=0.5),
        "grid": Look(stroke=_colour(theme.muted, 0.35), width=0.5),
        "counted": Look(stroke=_colour(theme.muted), width=0.8, dash=(1.5, 2.5)),
        "bump": Look(fill=_colour(theme.accent, 0.06), stroke=_colour(theme.accent, 0.8), width=0.7),
        "slack": Look(stroke=_colour(own), width=1.6),
        "pull": Look(stroke=_colour(own), width=4.0),
        "bounded-support": Look(stroke=ink, width=1.0, dash=(2, 1.6), size=14),
        "training-error": Look(stroke=alarm, width=1.4, size=14),
        "own-band": Look(fill=_colour(theme.accent, 0.1)),
        "own-line": Look(stroke=accent, width=2.2),
        "own-margin": Look(stroke=_colour(own), width=1.5, dash=(2, 1.5)),
        "own-slack": Look(stroke=accent, width=1.2),
        "own-error": Look(stroke=alarm, width=1.4, marker="diamond", size=22),
        "grip": Look(fill=paper, stroke=accent, width=1.3, marker="square", size=10),
        "empty": Look(fill=_colour(theme.muted, 0.3)),
        "volume": Look(hatch=(45,), hatch_colour=_colour(theme.muted, 0.6)),
        "no-information": Look(
            fill=_colour(theme.paper, 0.85), hatch=(0,), hatch_colour=_colour(theme.muted, 0.5)
        ),
        "heading": Look(fill=ink),
        "band": Look(fill=_colour(own, 0.13), stroke=_colour(own, 0.6), width=0.7),
        "tube": Look(fill=_colour(own, 0.14)),
        "contradicted": Look(fill=_colour(theme.accent, 0.3), hatch=(135,), hatch_colour=accent),
        "mistaken": Look(fill=_colour(theme.alarm, 0.55), stroke=alarm, width=0.8),
        "answered-edge": Look(stroke=_colour(own), width=1.1),
        "overlap": Look(stroke=alarm, hatch=(45, 135), hatch_colour=_colour(theme.alarm, 0.7)),
        "drawn-box": Look(stroke=_colour(own, 0.55), width=0.7, dash=(1.5, 3)),
        "box": Look(fill=_colour(own, 0.1), stroke=_colour(own), width=1.0),
        # It lies under the box's own outline, which runs down its middle and so still tells the class.
        "wrong-box": Look(stroke=_colour(theme.alarm, 0.7), width=2.8, dash=(1.3, 1.3)),
        # Pale rather than translucent, so that bars do not darken where they pile up.
        "cross": Look(stroke=_halfway(_colour(own), paper), width=0.65),
        "wrong-cross": Look(stroke=_colour(theme.alarm, 0.85), width=0.7, size=12),
        "crowded-worst": Look(fill=_colour(theme.ink, 0.7), size=2.8),
        "crowded-overlap": Look(fill=_colour(theme.alarm, 0.08), stroke=_colour(theme.alarm, 0.6), width=0.6),
        "margin": Look(stroke=_colour(own), width=0.9, dash=(5, 3)),
        "concept": Look(stroke=_colour(theme.class_colour(2)), width=2.2, dash=(1, 1.2)),
        "pinned": Look(stroke=accent, width=1.4, dash=(4, 2)),
        # Thin enough for Qt's fast path.
        "fan": Look(stroke=_colour(theme.ink, 0.45), width=0.6),
        "crossing": Look(stroke=alarm, width=1.5),
        "world-point": Look(fill=paper, stroke=accent, width=1.3, marker="diamond", size=8),
        "true-point": Look(fill=accent, stroke=paper, width=0.8, marker="diamond", size=13),
        "base-boundary": Look(stroke=ink, width=1.3),
        "boundary": Look(stroke=ink, width=1.9),
        "second-boundary": Look(stroke=accent, width=1.9, dash=(3.5, 2)),
        "challenger": Look(stroke=accent, width=2.0, dash=(5, 1.5, 1, 1.5)),
        "normal": Look(stroke=accent, width=2.2),
        "normal-name": Look(fill=accent, size=13),
        "width": Look(stroke=ink, width=1.0),
        "width-name": Look(fill=ink, size=10),
        "move": Look(stroke=accent, width=1.6),
        "selection": Look(fill=_colour(theme.accent, 0.25), stroke=accent, width=0.8, size=18),
        "support": Look(stroke=ink, width=0.7, size=14),
        "sample": Look(fill=body, stroke=rim, width=0.6, marker=marker, size=9.5),
        "box-label": Look(fill=body, stroke=rim, width=0.5, marker=marker, size=7),
        # Open, with a thick rim that tells them from a hollow training mark in greyscale.
        "test-sample": Look(stroke=_colour(own), width=1.6, marker=marker, size=11),
        "test-box": Look(stroke=_colour(own), width=1.0, dash=(1, 1.5)),
        "least": Look(fill=paper, stroke=ink, width=0.7, size=4),
        "worst": Look(fill=ink, stroke=paper, width=0.6, size=8),
        "misfit": Look(stroke=alarm, width=2.0, size=18),
        "test-unanswered": Look(stroke=_colour(theme.muted), width=0.8, marker="square", size=20),
        "test-wrong": Look(stroke=alarm, width=2.0, marker="square", size=20),
        "set-aside": Look(fill=alarm, stroke=paper, width=0.4, marker="cross", size=14),
        "challenger-worst": Look(fill=accent, stroke=paper, width=0.6, size=8),
        "challenger-error": Look(stroke=accent, width=2.0, marker="square", size=24),
        "new-box": Look(stroke=accent, width=0.8),
        "new-row": Look(fill=body, stroke=accent, width=1.8, marker=marker, size=13),
        "new-row-unanswered": Look(fill=paper, stroke=accent, width=1.8, size=10),
        "probe-box": Look(fill=_colour(theme.accent, 0.12), stroke=accent, width=1.6),
        "probe": Look(fill=accent, stroke=paper, width=0.8, marker="plus", size=20),
    }


# Blue and orange lead: they stay apart under every common kind of colour blindness.
LIGHT = Theme(
    "light",
    paper="#ffffff",
    ink="#1b1f24",
    muted="#7a828c",
    alarm="#c4122f",
    accent="#7b2fa8",
    classes=(
        *("#0072b2", "#dd7e00", "#009e73", "#cc79a7", "#56b4e9"),
        *("#a34a00", "#999933", "#332288", "#44aa99", "#882255"),
    ),
    ramp=("#fdf6c9", "#bfe3b4", "#6cc3b9", "#5b9bcb", "#7a74b8"),
)
DARK = Theme(
    "dark",
    paper="#15181d",
    ink="#eef1f5",
    muted="#8b95a1",
    alarm="#ff6b7d",
    accent="#d6a3ff",
    classes=(
        *("#56b4e9", "#ffa826", "#2fd0a2", "#f09ccb", "#8fa2ff"),
        *("#e8763a", "#d6d65a", "#b8e2ff", "#9be08a", "#d4628f"),
    ),
    ramp=("#2b2347", "#31477a", "#21707f", "#2c8c62", "#7d9426"),
    tints=(0.3,),
)
GREYSCALE = Theme(
    "greyscale",
    paper="#ffffff",
    ink="#000000",
    muted="#5c5c5c",
    alarm="#000000",
    accent="#404040",
    classes=("#262626", "#858585"),
    ramp=("#f4f4f4", "#707070"),
    tints=(0.28, 0.17, 0.46, 0.38, 0.2),
    hollow_negative=True,
)


def figure_theme(settings: FigureSettings) -> Theme:
    """With the author's colours and marks for the first classes. Greyscale overrules the colours."""
    theme = GREYSCALE if settings.greyscale else LIGHT
    colours = () if settings.greyscale else settings.colours
    return replace(
        theme,
        classes=(*colours, *theme.classes[len(colours) :]),
        markers=(*settings.marks, *theme.markers[len(settings.marks) :]),
    )
