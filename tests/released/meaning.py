"""What a saved file means, in terms that every release can give. `record.py` and the tests both use it."""

import contextlib
import csv
import hashlib
import io
import json

import msgspec

from vsvm_gui.cli import main

FIGURES = ("method", "samples", "status", "objective", "answered", "support_vectors", "set_aside", "misfits")


def run(*arguments):
    printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    with contextlib.redirect_stdout(printed):
        assert main([str(argument) for argument in arguments]) == 0
    return printed.buffer.getvalue().decode("utf-8-sig")


def table(*arguments):
    return list(csv.DictReader(io.StringIO(run(*arguments))))


def marks(*paths):
    return [{name: cell for name, cell in row.items() if name != "file"} for row in table("mark", *paths)]


def solved(path):
    def figures(result):
        second = {"second": figures(result["second"])} if "second" in result else {}
        return {name: result[name] for name in FIGURES if name in result} | second

    return figures(json.loads(run("solve", path, "--json")))


def answers(path, new_rows):
    return [row["answer"] for row in table("predict", path, new_rows)]


def lesson_scenes(lesson):
    for step in lesson.steps:
        yield step.scene
        yield from (each.scene for each in (step.reveal, *step.outcomes) if each)


def outline(scene):
    """All that a lesson sets, with the axes and samples as one short word."""
    samples = [(sample.x, sample.y, sample.label, sample.role) for sample in scene.samples]
    rows = json.dumps([scene.axes.x.range, scene.axes.y.range, samples])
    rounded = json.loads(rows, parse_float=lambda text: round(float(text), 6) + 0, parse_int=float)
    fields = {name: getattr(scene, name) for name in ("classes", "model", "overlays", "locked", "view")}
    samples = hashlib.sha256(json.dumps(rounded).encode()).hexdigest()[:8]
    return json.loads(msgspec.json.encode(fields | {"own_units": scene.own_units, "samples": samples}))
