"""A figure's panels are whole scenes, kept in the scene whose figure it is."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.scene.model import Scene

Captioned = tuple[Scene, str | None]


def as_panel(scene: Scene) -> Scene:
    """Of its own figure, a panel keeps only the title, which captions it."""
    title = "" if scene.panels else scene.figure.title
    return changed(scene, panels=(), figure=FigureSettings(title=title), task="", locked=(), homework=None)


def captioned_panels(scene: Scene) -> list[Captioned]:
    """What a scene adds to another's figure: its panels, or else itself."""
    if not scene.panels:
        return [(as_panel(scene), None)]
    return list(zip_longest(scene.panels, scene.figure.captions[: len(scene.panels)]))


def with_panels(scene: Scene, captioned: Sequence[Captioned]) -> Scene:
    captions = [caption for _, caption in captioned]
    while captions and captions[-1] is None:
        captions.pop()
    figure = changed(scene.figure, captions=tuple(captions), sweep=None)
    return changed(scene, panels=tuple(panel for panel, _ in captioned), figure=figure)


def with_panel_shown(scene: Scene, panel: Scene) -> Scene:
    """The panel becomes the scene to work on. The figure stays as it is."""
    return changed(panel, panels=scene.panels, figure=scene.figure)


def class_names(scenes: Iterable[Scene]) -> list[str]:
    """In the order of a shared legend, which the figure's colours and marks follow."""
    return list(dict.fromkeys(group.name for scene in scenes for group in scene.groups))
