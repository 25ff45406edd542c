"""The scene file: UTF-8 JSON, one sample to a line."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.file_kinds import file_kind
from vsvm_gui.files import read_file, write_file
from vsvm_gui.limits import MAX_SAMPLES, check_limit
from vsvm_gui.scene.embedded import embedded_scene
from vsvm_gui.scene.migrations import VERSION, check_version, migrate_scene
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import explain

FORMAT = "vsvm-scene"
SUFFIX = ".vsvm"


class _Header(msgspec.Struct):
    format: str
    version: int
    samples: msgspec.Raw = msgspec.Raw(b"[]")


class _Unread(msgspec.Struct, gc=False):
    """Any object."""


class _SceneFile(Scene, frozen=True, kw_only=True):
    format: str
    version: int


def scene_to_json(scene: Scene) -> str:
    def text(value: Any) -> str:
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)

    fields = {"format": text(FORMAT), "version": text(VERSION)}
    blank = Scene()
    for name, value in msgspec.structs.asdict(scene).items():
        if name in ("features", "samples", "unplaced", "automatic", "annotations", "panels") and value:
            fields[name] = "[\n" + ",\n".join(f"    {_one_line(each)}" for each in value) + "\n  ]"
        elif name in ("axes", "classes", "samples", "model") or value != getattr(blank, name):
            fields[name] = text(value)
    return "{\n" + ",\n".join(f'  "{name}": {value}' for name, value in fields.items()) + "\n}\n"


def _one_line(record: msgspec.Struct) -> str:
    return msgspec.json.format(msgspec.json.encode(record), indent=0).decode()


def parse_scene(content: bytes, name: str = "The scene") -> Scene:
    """A scene from its JSON, or from an exported image that carries it."""
    try:
        text = (embedded_scene(content) or content).decode("utf-8-sig")
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise InputError(f"`format` is {header.format[:40]!r}, not {FORMAT!r}.")
        check_version(header.version)
        # Every sample is one object, so too many are refused without building any.
        if (listed := bytes(header.samples)).startswith(b"[") and listed.count(b"{") > MAX_SAMPLES:
            check_limit(len(msgspec.json.decode(listed, type=list[_Unread])), MAX_SAMPLES, "samples")
        fields = msgspec.json.decode(text)
        migrate_scene(fields, header.version)
        file = msgspec.convert(fields, _SceneFile)
        for scene in (file, *file.panels):
            _check_values(scene)
    except InputError as error:
        kind = LimitError if isinstance(error, LimitError) else InputError
        raise kind(f"{name} cannot be opened: {error}") from error
    except msgspec.ValidationError as error:
        raise InputError(f"{name} cannot be opened: {explain(error)[:400]}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{name} cannot be opened: a scene is UTF-8 text, and this is not.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{name} cannot be opened: a scene is JSON, and this is not ({error}).") from error
    return Scene(**{field: getattr(file, field) for field in Scene.__struct_fields__})


def _check_values(scene: Scene) -> None:
    """Too slow to repeat at every edit, and edits keep it true."""
    features, on_axes = scene.all_features, scene.axis_places
    # A new row that a logarithmic axis cannot show is kept for other axes.
    plain = [msgspec.structs.replace(feature, log=False) for feature in features]
    for index, row in enumerate(scene.overlays.new_rows):
        try:
            for feature, cell in zip(plain, row, strict=True):
                feature.check(cell)
        except ValueError as error:
            raise InputError(f"overlays.new_rows[{index}] does not fit the features: {error}.") from error
    for field, samples in (("samples", scene.samples), ("unplaced", [row.sample for row in scene.unplaced])):
        for index, sample in enumerate(samples):
            for place, cell in enumerate(sample.values):
                is_shown = field == "samples" and place in on_axes
                try:
                    (scene.features if is_shown else features)[place].check(cell)
                except ValueError as error:
                    raise InputError(f"{field}[{index}].values: {error}.") from error


def load_scene(path: str | PathLike[str]) -> Scene:
    return parse_scene(read_file(Path(path)), Path(path).name)


def save_scene(scene: Scene, path: str | PathLike[str]) -> None:
    write_file(Path(path), scene_to_json(scene).encode())


def is_scene_file(path: Path) -> bool:
    """Whether a file is meant as a scene rather than as a table, whatever its name."""
    try:
        with path.open("rb") as file:
            kind = file_kind(file.read(64))
    except OSError:
        return True  # load_scene names the cause
    return path.suffix.lower() == SUFFIX or kind in ("json", "png", "svg", "pdf", "gif")
