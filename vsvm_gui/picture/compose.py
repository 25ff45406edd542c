"""Scene, solutions and view to Picture."""

from dataclasses import replace

import numpy as np

from vsvm_gui.picture.by_score.layer import score_layer
from vsvm_gui.picture.concept import concept_shapes, wrong_answers_note
from vsvm_gui.picture.crosses import as_drawn
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.methods import family_of
from vsvm_gui.picture.model import Picture, View
from vsvm_gui.picture.overlays.adversary import adversary_layer
from vsvm_gui.picture.overlays.guides import guide_shapes
from vsvm_gui.picture.overlays.new_rows import new_rows_layer
from vsvm_gui.picture.overlays.probe import probe_layer
from vsvm_gui.picture.overlays.shading import shaded
from vsvm_gui.picture.overlays.verdicts import verdicts
from vsvm_gui.picture.samples import sample_shapes
from vsvm_gui.picture.slices import slice_words
from vsvm_gui.picture.steps import step_layer
from vsvm_gui.picture.theme import arranged
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import Solutions
from vsvm_gui.solution.summary import second_title, shown_report
from vsvm_gui.solution.teaching.own_line import LineFit
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.version_space.starts import Starts


def result_layer(
    scene: Scene,
    solutions: Solutions,
    view: View,
    monitor: Monitor,
    *,
    draft: bool = False,
    starts: Starts | None = None,
) -> Layer:
    """Everything but the samples and the probe, which the window draws on their own."""
    main, second = solutions.main, solutions.second
    if scene.is_by_score:
        with np.errstate(over="ignore", invalid="ignore"):
            return score_layer(scene, main, monitor, draft)
    context = DrawingContext.of(scene, main.problem, view, monitor, draft, starts)
    with np.errstate(over="ignore", invalid="ignore"):
        if solutions.step:
            layer = step_layer(solutions.step, main, context)
        else:
            layer = family.draw(main, context) if (family := family_of(main)) else Layer()
        if any(shape.role == "mistaken" for shape in layer.shapes) and not solutions.step:
            layer += Layer(notes=(wrong_answers_note(main, context),))
        layer = shaded(layer, main, context)
        if second and (draw_as_second := getattr(family_of(second), "draw_as_second", None)):
            title = second_title(scene.model, second.problem.scene.model)
            layer += Layer(tuple(draw_as_second(second, context, title)))
        layer += new_rows_layer(main, context) + verdicts(main, context)
        layer = replace(layer, shapes=tuple(as_drawn(layer.shapes, scene, main.problem.samples)))
        nearness = context.slice.nearness(main.problem.sample_lo, main.problem.sample_hi)
        return layer + Layer(tuple(concept_shapes(context)), nearness=nearness, rest=tuple(context.rest))


def compose(scene: Scene, solutions: Solutions, view: View, monitor: Monitor = unmonitored) -> Picture:
    main = solutions.main
    layer = result_layer(scene, solutions, view, monitor) + probe_layer(scene, main, view)
    layer += adversary_layer(scene, solutions, view, monitor)
    report, fit = shown_report(scene, main), LineFit.of(scene)
    shapes, plane = list(layer.shapes), layer.plane
    if plane is None:
        shapes += [
            *guide_shapes(scene, view.extent),
            *sample_shapes(scene, main.problem.samples, layer.nearness),
        ]
    axes = plane.axes if plane else scene.axes
    return Picture(
        plane.extent if plane else view.extent,
        arranged(shapes, scene.overlays.hidden),
        (axes.x.name, axes.y.name),
        fit.lines()[0] if fit else report.caption or report.headline,
        main.report.notice,
        layer.colour_bar,
        axes=axes,
        slice_note=slice_words(scene),
        plane=plane,
    )


def overlay_notes(scene: Scene, solutions: Solutions, monitor: Monitor) -> tuple[str, ...]:
    """What the probe and the other overlays find in the scene's view."""
    view = View(scene.view or scene.home, 400, 400)
    layer = probe_layer(scene, solutions.main, view) + adversary_layer(scene, solutions, view, monitor)
    if (
        scene.overlays.concept or scene.overlays.check_assumption or scene.overlays.fan
    ) and not scene.is_by_score:
        layer = result_layer(scene, solutions, view, monitor) + layer
    own_line = fit.lines(solutions.main.report.figures.get("objective")) if (fit := LineFit.of(scene)) else ()
    return (*filter(None, [slice_words(scene)]), *layer.notes, *own_line)
