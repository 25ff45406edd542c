"""Saves the files of `format-2/`, and records what they mean. It runs on the release that wrote that format:

cd CHECKOUT_OF_b94d88d && python PATH/TO/tests/released/record.py
"""

import json
import shutil
from dataclasses import replace as with_fields
from pathlib import Path

import msgspec
import numpy as np
from meaning import answers, lesson_scenes, marks, outline, run, solved
from msgspec.structs import replace

from vsvm_gui.scene import edits
from vsvm_gui.scene.annotations import Arrow, Note, Text
from vsvm_gui.scene.display import Extent, Overlays, OwnLine
from vsvm_gui.scene.figure import FigureSettings, Sweep
from vsvm_gui.scene.file import VERSION, load_scene, save_scene
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.goals import Goal, Homework
from vsvm_gui.scene.lessons import load_lesson
from vsvm_gui.scene.lessons.writing import save_lesson
from vsvm_gui.scene.model import Origin, Scene
from vsvm_gui.scene.settings import L2, Hausdorff, Linf, Midpoint, Minimax, Svm, Tolerant, VersionSpace

FOLDER = Path(__file__).resolve().with_name("format-2")


def drawn(generator, size, model, **origin):
    return replace(generate(Origin(generator=generator, size=size, seed=3, **origin)), model=model)


def drawn_scenes():
    boxes = {"box_width": 0.15, "noise": 0.05}
    moons = drawn("moons", 24, VersionSpace(C=30, gamma=3), noise=0.05)
    yield "svm", drawn("three-classes", 24, Svm(kernel="poly", degree=2, coef0=0.5, multiclass="rest"))
    yield "set-aside", drawn("moons", 30, VersionSpace(C=3, misfits="set-aside"), label_noise=0.1)
    yield "tolerant", drawn("moons", 30, Tolerant(tolerance=0.002), label_noise=0.1)
    yield "guarded", drawn("moons", 30, Tolerant(tolerance=0.002, guard_far=True), label_noise=0.1)
    yield "minimax", drawn("three-classes", 15, Minimax(multiclass="pairs", box_scale=0.5), **boxes)
    yield "l2", drawn("blobs", 4, L2(kernel="epanechnikov", sigma2=3, search="published"), **boxes)
    yield "linf", drawn("blobs", 8, Linf(kernel="triangular", sigma2=2, nu=0.4, random_state=7), **boxes)
    yield "midpoint", drawn("moons", 16, Midpoint(kernel="linear", positive="-1"), **boxes)
    yield "hausdorff", drawn("moons", 16, Hausdorff(gamma=2), **boxes)
    yield "pinned", replace(moons, overlays=Overlays(pinned_C=300, compare=Midpoint(), reliability_map=True))
    yield "idle-pin", replace(moons, model=Svm(), overlays=Overlays(pinned_C=300, compare=Tolerant(C=2)))
    yield (
        "blackboard",
        replace(
            drawn("linear", 8, Svm(kernel="linear", C=100), noise=0.03),
            own_units=True,
            overlays=Overlays(shading=True, bump=1, grid=0.25, line=OwnLine((0, -1), (0.2, 1), 0.3)),
        ),
    )
    noted = replace(moons.samples[0], note=Note("Größe $x_1$", (0.1, -0.1), True))
    yield "annotated", replace(
        moons,
        samples=(noted, *moons.samples[1:]),
        view=Extent((-1.5, 1.5), (-1.2, 1.2)),
        annotations=(Text(text="$w$", at=(0, 0.5), formulas=True), Arrow(tail=(0, 0), head=(0.3, 0.3))),
        overlays=Overlays(
            hidden=("margins",), probe=(0.1, 0.2), probe_size=(0.05, 0.1), check_assumption=True, concept=True
        ),
        figure=FigureSettings(
            width_mm=90, height_mm=70, dpi=40, font_size=7, font="serif", aspect=1.2, title="Two $C$",
            axis_titles=(("x1", "Width"),), formulas=True, legend=False, legend_position="right",
            colours=("#112233",), marks=("star",), greyscale=True, transparent=True, embed_scene=False,
            sweep=Sweep("C", (1, 10)), columns=1, captions=("Low", None),
        ),
    )  # fmt: skip
    yield (
        "round",
        replace(drawn("moons", 12, Minimax(), **boxes), overlays=Overlays(round=1, boxes="crosses")),
    )


def write_tables():
    random = np.random.default_rng(0)

    def row(number, has_gaps):
        is_oak = number % 2
        height, mass = random.normal(10 + 3 * is_oak, 1), 10 ** random.normal(2 + 0.4 * is_oak, 0.2)
        cells = [f"{height:.2f}", f"{mass:.1f}", f"2021-0{1 + number % 9}-1{number % 7}"]
        cells += [f"{random.normal(6 - is_oak):.2f}", "0.1", "0.2", random.choice(["clay", "sand"])]
        if has_gaps and number in (3, 8):
            cells[0 if number == 3 else 3] = ""
        return ",".join([*cells, "oak" if is_oak else "elm"])

    for name, count in (("trees.csv", 30), ("new-trees.csv", 20)):
        rows = [row(number, count == 30) for number in range(count)]
        (FOLDER / name).write_text("\n".join(["height,mass,planted,ph,small,large,soil,kind", *rows, ""]))
    places = np.linspace(-1.8, 1.8, 9)
    (FOLDER / "new-points.csv").write_text(
        "x1,x2\n" + "".join(f"{x + 0.013:.3f},{y / 1.5:.3f}\n" for x in places for y in places[::2])
    )


def imported(name, *flags):
    run("import", FOLDER / "trees.csv", "-o", FOLDER / f"{name}.vsvm", *flags)
    return load_scene(FOLDER / f"{name}.vsvm")


def imported_scenes():
    axes = ("--label", "kind", "--x", "height", "--y", "mass", "--log", "y")
    many = imported(
        "many-features", *axes, "--features", "all", "--method", "tolerant", "--test-share", "0.2"
    )
    parked = Text(text="Elsewhere", at=(5, 1), parked_on=("ph", "height"))
    overlays = Overlays(new_rows=(many.samples[0].values,))
    yield (
        "many-features",
        replace(
            edits.with_model(many, gamma=0.3, tolerance=0.02),
            slice_through=2,
            annotations=(parked,),
            overlays=overlays,
        ),
    )
    yield (
        "some-features",
        imported("some-features", *axes, "--features", "height,mass,soil", "--method", "svm"),
    )
    yield "two-axes", imported("two-axes", "--label", "kind", "--x", "planted", "--y", "height", "--auto")
    yield (
        "errors",
        imported("errors", "--label", "kind", "--x", "height", "--x-error", "small", "--y", "mass"),
    )
    curve = imported(
        "regression", "--method", "regression", "--x", "height", "--y", "mass", "--set", "epsilon=0.2",
        "--part", "small=below:height", "--part", "large=above:height",
    )  # fmt: skip
    first, *others = curve.features
    named = replace(first, source="height", below="small", above="large")
    yield "regression", replace(curve, features=(named, *others))


def write_homework():
    goals = (Goal("training_errors", "at most", 0), Goal("support", "at most", 12))
    exercise = replace(
        drawn("moons", 24, Svm(C=0.1), noise=0.05),
        task="Make no error.",
        locked=("samples", "kernel", "degree", "misfits", "layers"),
        homework=Homework(goals=goals, question="Why?"),
    )
    done = replace(
        edits.with_model(exercise, C=100), homework=replace(exercise.homework, name="A", answer="C")
    )
    save_scene(exercise, FOLDER / "exercise.vsvm")
    save_scene(done, FOLDER / "handed-in.vsvm")
    save_scene(edits.with_model(done, kernel="poly"), FOLDER / "handed-in-unlocked.vsvm")
    return marks(*(FOLDER / f"{name}.vsvm" for name in ("exercise", "handed-in", "handed-in-unlocked")))


OLD_WAYS = """title = "Old ways"
[[step]]
title = "A pin"
text = "It keeps up with the kernel."
generator = { name = "moons", size = 12 }
model = { kernel = "poly", degree = 2, C = 30, sigma2 = 2, search = "published" }
overlays.pinned_C = 300
[[step.outcome]]
model.degree = 4
[[step.outcome]]
model.method = "midpoint"
[[step.outcome]]
overlays.pinned_C = 1000
[[step]]
title = "Minimax"
text = "It does not take the polynomial kernel along."
model.method = "minimax"
overlays.compare = { method = "hausdorff", degree = 2, misfits = "keep" }
[[step.outcome]]
model = { method = "l2", kernel = "triangular" }
[[step]]
title = "Unless asked"
text = "And nor does regression."
model.kernel = "poly"
[[step.outcome]]
model.method = "regression"
[[step]]
title = "A gallery's pin"
text = "It keeps up too."
preset = "two-volumes"
model.gamma = 0.3
[[step]]
title = "A file"
text = "With its pin."
file = "../pinned.vsvm"
model.kernel = "linear"
"""


def write_lessons():
    shutil.copytree("resources/lessons", FOLDER / "lessons")
    (FOLDER / "lessons/old-ways.toml").write_text(OLD_WAYS)
    asked, old = (load_lesson(FOLDER / "lessons" / name) for name in ("02-by-hand.toml", "old-ways.toml"))
    own = with_fields(asked, steps=(*asked.steps[:3], *old.steps[:2]))
    save_lesson(own, FOLDER / "lessons/own.vsvmlesson")
    paths = sorted((FOLDER / "lessons").iterdir())
    return {path.name: [outline(scene) for scene in lesson_scenes(load_lesson(path))] for path in paths}


def meaning_of(path, new_rows):
    return {"solved": solved(path), "new_rows": new_rows, "answers": answers(path, FOLDER / new_rows)}


def main():
    assert VERSION == 2
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    write_tables()
    meanings = {}
    for scenes, new_rows in ((drawn_scenes(), "new-points.csv"), (imported_scenes(), "new-trees.csv")):
        for name, scene in scenes:
            save_scene(scene, path := FOLDER / f"{name}.vsvm")
            meanings[name] = meaning_of(path, new_rows)
    # As one writes a file by hand: it leaves all to the defaults, and has a setting of another method.
    fields = json.loads((FOLDER / "tolerant.vsvm").read_text())
    fields["model"] = {"method": "tolerant", "tolerance": 0.002, "sigma2": 2}
    (path := FOLDER / "by-hand.vsvm").write_text(json.dumps(fields))
    meanings["by-hand"] = meaning_of(path, "new-points.csv")
    panels = tuple(load_scene(FOLDER / f"{name}.vsvm") for name in ("pinned", "tolerant"))
    save_scene(replace(Scene(), panels=panels), FOLDER / "panels.vsvm")
    small = ("--dpi", "40", "--no-legend", "--hide", "regions,volume")
    for name, image in (("panels", "panels.png"), ("idle-pin", "idle-pin.svg"), ("two-axes", "two-axes.png")):
        run("render", FOLDER / f"{name}.vsvm", "-o", FOLDER / image, *small)
        save_scene(load_scene(FOLDER / image), FOLDER / f"in-{Path(image).stem}.vsvm")
    recorded = {"scenes": meanings, "lessons": write_lessons(), "marks": {"all": write_homework()}}
    for kind, entries in recorded.items():
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(each)}" for name, each in entries.items())
        (FOLDER / f"{kind}.json").write_text(f"{{\n{lines}\n}}\n")
    check_every_field_is_used()


def check_every_field_is_used():
    written = "".join(path.read_text() for path in FOLDER.glob("*.vsvm"))
    parts = msgspec.json.schema(Scene)["$defs"].values()
    names = {name for part in parts for name in part.get("properties", ())}
    assert not (unused := {name for name in names if f'"{name}"' not in written}), unused


if __name__ == "__main__":
    main()
