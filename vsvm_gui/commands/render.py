"""`vsvm render`: scenes as a figure, with no display."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any, get_args

from vsvm_gui.commands.progress import terminal_progress
from vsvm_gui.errors import InputError
from vsvm_gui.export.panels.sweep import NAMED, USUAL_FRAMES, parse_number, parse_values, spaced_values
from vsvm_gui.export.panels.variants import ANIMATED
from vsvm_gui.files import check_outputs
from vsvm_gui.scene.display import LAYERS, BoxStyle
from vsvm_gui.scene.edits import changed, with_overlays
from vsvm_gui.scene.edits.panels import captioned_panels, with_panels
from vsvm_gui.scene.figure import (
    PRESETS,
    RANGES,
    FigureSettings,
    Font,
    LegendPosition,
    Mark,
    Sweep,
    check_ranges,
)
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.formulas import as_typed, has_formula
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.scene.sharing import unseen_in_image

_USUAL_PANELS = 3
_SWEPT = (*PARAMETERS, *NAMED)
_SWITCHES = {
    "fill": "let the plots fill a set height, by showing more of the plane",
    "legend": "a legend",
    "greyscale": "black, white and greys only",
    "transparent": "no background",
    "embed_scene": "let a PNG or SVG carry its scenes, so that opening it restores the lab; "
    "otherwise it does only if it shows all that they hold",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Whatever is not given here comes from the figure settings saved in the first scene."
    add = parser.add_argument
    add("scenes", type=Path, nargs="+", metavar="SCENE", help="a scene, or a PNG or SVG that carries one")
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FIG",
        help="a .png, .svg, .pdf, .gif or .html file",
    )
    add("--preset", choices=PRESETS, help="size and type for a journal's column, a page or a 16:9 slide")
    add("--width-mm", type=float, metavar="W", help="the width of the whole figure")
    add("--height-mm", type=float, metavar="H", help="its height, which otherwise follows from the plots")
    add("--aspect", type=float, metavar="A", help="a plot's width over its height")
    add("--dpi", type=float, metavar="D", help="pixels per inch")
    add("--font-size", type=float, metavar="PT", help="in points; marks and lines follow it")
    add("--font", choices=get_args(Font))
    add("--title", metavar="TEXT")
    for axis in "xy":
        add(f"--{axis}-title", metavar="TEXT", help=f"written in place of the {axis} axis's name")
    add(
        "--formulas",
        action=BooleanOptionalAction,
        default=True,
        help="LaTeX between $ and $ in the title, captions and axis titles is mathematics (the default)",
    )
    for name, explanation in _SWITCHES.items():
        add(_flag(name), action=BooleanOptionalAction, help=explanation)
    add("--legend-position", choices=get_args(LegendPosition))
    add("--colours", metavar="#RRGGBB,…", help="of the classes, in the legend's order")
    add("--marks", metavar="MARK,…", help=f"likewise; any of {', '.join(get_args(Mark))}")
    add("--view", choices=("score", "slice"), help="how to show a model of more than two features")
    add("--boxes", choices=get_args(BoxStyle), help="auto draws error-bar crosses in a crowd")
    for flag in ("--hide", "--show"):
        add(flag, action="append", default=[], metavar="LAYERS", help=f"any of {', '.join(LAYERS)}")
    add("--columns", type=int, metavar="N", help="panels in a row")
    add("--caption", action="append", metavar="TEXT", help="once for each panel, in order; '' for none")
    sweep = parser.add_mutually_exclusive_group()
    sweep.add_argument(
        "--sweep",
        metavar="NAME=VALUES",
        help="panels, or the frames of a GIF or web page: a list such as C=1,10,100 or kernel=linear,rbf, or "
        f"FIRST:LAST[:STEPS] such as box_scale=0:1:25. NAME is one of {', '.join(_SWEPT)}",
    )
    sweep.add_argument(
        "--no-sweep",
        action="store_true",
        help="no sweep, whatever the scene says; a GIF or web page then shows Play",
    )


def run(arguments: Namespace) -> None:
    check_outputs([arguments.output], arguments.scenes)
    scene, *others = map(load_scene, arguments.scenes)
    if others and (arguments.sweep is not None or _is_animated(arguments)):
        raise InputError("Several scenes are the panels of a PNG, SVG or PDF. A sweep takes one scene.")
    if others:
        scene = with_panels(scene, [panel for each in (scene, *others) for panel in captioned_panels(each)])
    panels = () if arguments.sweep else tuple(_with_layers(panel, arguments) for panel in scene.panels)
    figure = changed(scene.figure, **_settings(scene, arguments))
    figure = figure if arguments.formulas else _without_formulas(figure)
    scene = changed(_with_layers(scene, arguments), figure=figure, panels=panels)
    # Late, so that help and refusals do not wait for the solvers to load.
    from vsvm_gui.export.figure import export_figure

    with terminal_progress() as monitor:
        export_figure(scene, arguments.output, monitor=monitor)
    could_carry = scene.figure.embed_scene is None and arguments.output.suffix.lower() in (".png", ".svg")
    if could_carry and (unseen := ", ".join(unseen_in_image(scene))):
        print(f"The image does not carry its scene, which holds more ({unseen}). --embed-scene includes it.")


def _without_formulas(figure: FigureSettings) -> FigureSettings:
    def plain(text: str) -> str:
        return as_typed(text) if has_formula(text) else text

    return changed(
        figure,
        title=plain(figure.title),
        captions=tuple(caption and plain(caption) for caption in figure.captions),
        axis_titles=tuple((name, plain(title)) for name, title in figure.axis_titles),
    )


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _is_animated(arguments: Namespace) -> bool:
    return arguments.output.suffix.lower().removeprefix(".") in ANIMATED


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def _with_layers(scene: Scene, arguments: Namespace) -> Scene:
    hide, show = (_words(",".join(lists)) for lists in (arguments.hide, arguments.show))
    for layer in (*hide, *show):
        if layer not in LAYERS:
            raise InputError(f"There is no layer named {layer!r}. The layers are {', '.join(LAYERS)}.")
    hidden = tuple(layer for layer in dict.fromkeys([*scene.overlays.hidden, *hide]) if layer not in show)
    if arguments.view:
        scene = _shown_as(scene, arguments.view)
    return with_overlays(scene, hidden=hidden, boxes=arguments.boxes or scene.overlays.boxes)


def _shown_as(scene: Scene, view: str) -> Scene:
    if view == "slice" and not scene.has_plane:
        raise InputError("A slice needs two features that are numbers, and this scene has fewer.")
    return with_overlays(scene, slice=view == "slice")


def _settings(scene: Scene, arguments: Namespace) -> dict[str, Any]:
    given = dict(PRESETS.get(arguments.preset, {}))
    for name in (*RANGES, "font", "title", "legend_position", *_SWITCHES):
        if (value := getattr(arguments, name)) is not None:
            given[name] = value
    check_ranges(given, _flag)
    for name in ("colours", "marks"):
        if (listed := getattr(arguments, name)) is not None:
            given[name] = _words(listed)
    axes = (scene.panels or (scene,))[0].axes
    written = {axes.x.name: arguments.x_title, axes.y.name: arguments.y_title}
    titles = dict(scene.figure.axis_titles) | {
        name: text for name, text in written.items() if text is not None
    }
    given["axis_titles"] = tuple((name, text) for name, text in titles.items() if text)
    if arguments.sweep is not None:
        steps = USUAL_FRAMES if _is_animated(arguments) else _USUAL_PANELS
        given |= {"sweep": _parse_sweep(arguments.sweep, steps), "captions": ()}
    elif arguments.no_sweep:
        given["sweep"] = None
    if arguments.caption:
        given["captions"] = tuple(arguments.caption)
    return given


def _parse_sweep(text: str, usual_steps: int) -> Sweep:
    spelt, equals, values = text.partition("=")
    name: Any = {name.lower(): name for name in _SWEPT}.get(spelt.strip().lower().replace("-", "_"))
    if name is None or not equals or not values.strip(" ,"):
        raise InputError(f"--sweep takes NAME=VALUES, with NAME one of {', '.join(_SWEPT)}; not {text!r}.")
    if name in NAMED:
        return Sweep(name, _words(values))
    if ":" not in values:
        return Sweep(name, parse_values(values))
    numbers = [parse_number(word) for word in values.split(":") if word.strip()]
    if len(numbers) != values.count(":") + 1 or len(numbers) > 3 or any(steps % 1 for steps in numbers[2:]):
        raise InputError(f"--sweep takes FIRST:LAST, or FIRST:LAST:STEPS with whole steps; not {values!r}.")
    first, last, steps = (*numbers, usual_steps)[:3]
    return Sweep(name, spaced_values(name, first, last, int(steps)))
