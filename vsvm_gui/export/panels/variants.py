"""The scenes that a figure shows. Light enough for the GUI thread to import."""

from collections.abc import Sequence

from vsvm_gui.errors import InputError
from vsvm_gui.export.panels.sweep import Variant, sweep_variants
from vsvm_gui.scene.comparisons import distinction
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model

ANIMATED = {"gif": "A GIF is an animation", "html": "The page has a slider"}
A_SWEEP = "a sweep of two or more values, such as C=1:1000"


def variants(scene: Scene, format: str = "png") -> list[Variant]:
    """Its panels, or those of its sweep, or the scene by itself. Frames never come from panels."""
    sweep = scene.figure.sweep
    if format in ANIMATED and sweep and len(sweep.values) < 2:
        raise InputError(f"{ANIMATED[format]}: it needs {A_SWEEP}.")
    if scene.panels and format not in ANIMATED:
        return panel_variants(scene.panels)
    return sweep_variants(scene, sweep) if sweep else [Variant(scene)]


def panel_variants(panels: Sequence[Scene]) -> list[Variant]:
    """Each is labelled with its title, or else by what sets its model apart."""
    has_several_methods = len({panel.model.method for panel in panels}) > 1

    def label(model: Model) -> str:
        settings = distinction(model, [panel.model for panel in panels if panel.model.method == model.method])
        return ", ".join(filter(None, [model.title if has_several_methods else "", settings]))

    return [Variant(panel, panel.figure.title or label(panel.model)) for panel in panels]
