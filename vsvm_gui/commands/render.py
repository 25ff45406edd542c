"""`vsvm render`: a scene as a figure, with no display."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.errors import InputError
from vsvm_gui.export.sweep import USUAL_FRAMES, parse_values, spaced_values
from vsvm_gui.files import check_outputs
from vsvm_gui.scene.display import LAYERS, FigureSettings, Sweep
from vsvm_gui.scene.edits import with_overlays
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.scene.settings import explain

_USUAL_PANELS = 3
_SWITCHES = {
    "legend": "a legend under the plot",
    "greyscale": "black, white and greys only",
    "transparent": "no background",
    "embed_scene": "let a PNG or SVG carry its scene, so that opening it restores the lab",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Whatever is not given here comes from the figure settings saved in the scene."
    add = parser.add_argument
    add("scene", type=Path, metavar="SCENE", help="a scene, or a PNG or SVG that carries one")
    add("-o", "--output", type=Path, required=True, metavar="FIG", help="a .png, .svg, .pdf or .gif file")
    add("--width-mm", type=float, metavar="W", help="the width of the whole figure")
    add("--dpi", type=float, metavar="D", help="pixels per inch")
    add("--font-size", type=float, metavar="PT", help="in points; marks and lines follow it")
    add("--title", metavar="TEXT")
    for name, explanation in _SWITCHES.items():
        add(_flag(name), action=BooleanOptionalAction, help=explanation)
    for flag in ("--hide", "--show"):
        add(flag, action="append", default=[], metavar="LAYERS", help=f"any of {', '.join(LAYERS)}")
    sweep = parser.add_mutually_exclusive_group()
    sweep.add_argument(
        "--sweep",
        metavar="NAME=VALUES",
        help="panels, or the frames of a GIF: a list such as C=1,10,100, or FIRST:LAST[:STEPS] such as "
        f"box_scale=0:1:25. NAME is one of {', '.join(PARAMETERS)}",
    )
    sweep.add_argument("--no-sweep", action="store_true", help="one plot, whatever the scene says")


def run(arguments: Namespace) -> None:
    check_outputs([arguments.output], [arguments.scene])
    scene = _with_layers(load_scene(arguments.scene), arguments)
    scene = replace(scene, figure=_settings(scene.figure, arguments))
    # Late, so that help and refusals do not wait for the solvers to load.
    from vsvm_gui.export.figure import export_figure

    with terminal_progress() as monitor:
        export_figure(scene, arguments.output, monitor=monitor)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _with_layers(scene: Scene, arguments: Namespace) -> Scene:
    hide, show = (",".join(lists).replace(",", " ").split() for lists in (arguments.hide, arguments.show))
    for layer in (*hide, *show):
        if layer not in LAYERS:
            raise InputError(f"There is no layer named {layer!r}. The layers are {', '.join(LAYERS)}.")
    hidden = dict.fromkeys([*scene.overlays.hidden, *hide])
    return with_overlays(scene, hidden=tuple(layer for layer in hidden if layer not in show))


def _settings(saved: FigureSettings, arguments: Namespace) -> FigureSettings:
    given: dict[str, Any] = {}
    for name in ("width_mm", "dpi", "font_size", "title", *_SWITCHES):
        if (value := getattr(arguments, name)) is not None:
            try:
                given[name] = getattr(msgspec.convert({name: value}, FigureSettings), name)
            except msgspec.ValidationError as error:
                bound = explain(error).partition("Expected `float` ")[2]
                raise InputError(f"{_flag(name)} must be {bound}, not {value:g}.") from error
    if arguments.sweep is not None:
        is_animated = arguments.output.suffix.lower() == ".gif"
        given["sweep"] = _parse_sweep(arguments.sweep, USUAL_FRAMES if is_animated else _USUAL_PANELS)
    elif arguments.no_sweep:
        given["sweep"] = None
    return replace(saved, **given)


def _parse_sweep(text: str, usual_steps: int) -> Sweep:
    spelt, equals, values = text.partition("=")
    name: Any = {name.lower(): name for name in PARAMETERS}.get(spelt.strip().lower().replace("-", "_"))
    if name is None or not equals:
        raise InputError(
            f"--sweep takes NAME=VALUES, with NAME one of {', '.join(PARAMETERS)}; not {text!r}."
        )
    numbers = parse_values(values.replace(":", " "))
    if ":" not in values:
        return Sweep(name, numbers)
    if len(numbers) != values.count(":") + 1 or len(numbers) > 3 or any(steps % 1 for steps in numbers[2:]):
        raise InputError(f"--sweep takes FIRST:LAST, or FIRST:LAST:STEPS with whole steps; not {values!r}.")
    first, last, steps = (*numbers, usual_steps)[:3]
    return Sweep(name, spaced_values(name, first, last, int(steps)))
