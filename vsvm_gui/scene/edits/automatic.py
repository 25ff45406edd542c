"""Edits that record a choice made from the data, and that tell which choices are still automatic."""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, cast

from msgspec.structs import replace

from vsvm_gui.errors import InputError
from vsvm_gui.scene.automatic import ALL_ROWS, MOST_CHOICES, Aimed, AnyChoice, ChoiceName, Compared, Setup
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.edits.features import Side, with_axes, with_log, with_training
from vsvm_gui.scene.edits.roles import blind_to_tests, split
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import SettingName
from vsvm_gui.scene.settings import Regression

Values = Mapping[ChoiceName, Any]

SIDES: tuple[Side, Side] = ("x", "y")
OF_FEATURES: tuple[ChoiceName, ...] = (*SIDES, "train_on")


def setup_of(scene: Scene) -> Setup:
    x, y = scene.on_axes or (scene.axes.x.name, scene.axes.y.name)
    return Setup(x=(x, scene.axes.x.log), y=(y, scene.axes.y.log), train_on=scene.train_on, model=scene.model)


def value_in(setup: Setup, name: ChoiceName) -> Any:
    """None for a setting that the method lacks."""
    if name in OF_FEATURES:
        return getattr(setup, name)
    setting = cast(SettingName, name)
    return setup.model.value(setting) if name == "method" or setup.model.has(setting) else None


def place_of(name: ChoiceName, made: Setup, now: Setup) -> ChoiceName | None:
    """Where the chosen value is now, as swapped axes are still the chosen pair. None if it has gone."""
    if name in SIDES:
        return next((side for side in SIDES if getattr(now, side)[0] == getattr(made, name)[0]), None)
    return name if value_in(made, name) == value_in(now, name) else None


def kept_names(choice: AnyChoice, now: Setup) -> list[ChoiceName]:
    is_same_task = isinstance(choice.made.model, Regression) == isinstance(now.model, Regression)
    return [name for name in choice.names if is_same_task and place_of(name, choice.made, now)]


def remembered(scene: Scene, kind: type[AnyChoice], names: Iterable[ChoiceName], **details: Any) -> Scene:
    """These have just been chosen, as the scene has them now. Choices of which nothing else is left go."""
    choice = kind(names=tuple(names), made=setup_of(scene), **details)
    choice = choice if choice.pending else as_made(choice, scene)
    earlier = [each for each in scene.automatic if set(kept_names(each, choice.made)) - set(choice.names)]
    return changed(scene, automatic=(*earlier, choice)[-MOST_CHOICES:])


def as_made(choice: AnyChoice, scene: Scene) -> AnyChoice:
    return replace(choice, made=setup_of(scene), features=len(scene.features), rows=training_checksum(scene))


def standing_choices(scene: Scene) -> list[AnyChoice]:
    """Those that have been made, and of whose outcome the scene still has something."""
    now = setup_of(scene)
    return [choice for choice in scene.automatic if kept_names(choice, now) and choice.rows]


def training_checksum(scene: Scene) -> int:
    """Of which rows train, wherever the axes place them."""
    roles = [sample.role for sample in scene.samples]
    for row in scene.unplaced:
        roles.insert(row.place, row.sample.role)
    return zlib.crc32(str([place for place, role in enumerate(roles) if role == "training"]).encode())


def is_blind_to_tests(scene: Scene) -> bool:
    """Whether all that is automatic was chosen on the rows that train now, and on no others."""
    rows = training_checksum(scene)
    return not chosen_by_tests(scene) and all(choice.rows == rows for choice in standing_choices(scene))


def chosen_by_tests(scene: Scene) -> str:
    """In words, what the test samples have been used up for; empty if for nothing."""
    choices = standing_choices(scene)
    is_aimed = any(isinstance(choice, Aimed) and choice.on_tests for choice in choices)
    is_compared = any(choice.rows == ALL_ROWS for choice in choices)
    return " and ".join(["the method"] * is_compared + ["the tolerance"] * is_aimed)


def automatic_sides(scene: Scene) -> list[Side]:
    now = setup_of(scene)
    places = {
        place_of(side, c.made, now) for c in standing_choices(scene) for side in SIDES if side in c.names
    }
    return [side for side in SIDES if side in places]


def with_axes_choices(scene: Scene) -> Scene:
    """Remembering only how the axes were chosen, which is all that a search for settings repeats."""
    choices = (replace(c, names=tuple(n for n in c.names if n in SIDES)) for c in standing_choices(scene))
    return changed(scene, automatic=tuple(choice for choice in choices if choice.names))


def has_lost_candidates(scene: Scene) -> bool:
    """Whether the axes decide what trains, and were chosen among features that have since been dropped."""
    return any(
        len(scene.features) < choice.features
        and choice.made.train_on == "axes"
        and set(SIDES) & set(kept_names(choice, setup_of(scene)))
        for choice in standing_choices(scene)
    )


def split_anew(scene: Scene, share: float, seed: int) -> Scene:
    """With test samples split off, and the automatic choices to be made again without them."""
    scene = split(scene, share, seed)
    if has_lost_candidates(scene) or scene.locked:
        return scene
    return changed(scene, automatic=tuple(replace(choice, pending=True) for choice in scene.automatic))


def with_present_choices(scene: Scene) -> Scene:
    """Remembering what is automatic, but no value that the scene no longer has: for a file that is shared."""
    now, choices = setup_of(scene), []
    for choice in standing_choices(scene):
        places = (place_of(name, choice.made, now) for name in choice.names)
        kept = replace(choice, names=tuple(filter(None, places)), made=now)
        choices.append(replace(kept, start=now.model) if isinstance(kept, Compared) else kept)
    return changed(scene, automatic=tuple(choices))


def with_values(scene: Scene, values: Values) -> Scene:
    """A setting that the resulting method lacks is passed over."""
    after = _with_sides(scene, {side: values[side] for side in SIDES if side in values})
    if values.get("train_on", after.train_on) != after.train_on:
        after = with_training(after, values["train_on"])
    if after is not scene:
        after = blind_to_tests(after)
    if "method" in values:
        after = with_model(after, method=values["method"], multiclass=after.model.value("multiclass"))
    settings: dict[str, Any] = {
        name: value
        for name, value in values.items()
        if name not in OF_FEATURES
        and (value is not None or name == "class_weight")
        and after.model.has(cast(SettingName, name))
    }
    if settings.get("kernel", after.model.kernel) not in after.model.kernels:
        del settings["kernel"]
    if "tolerance" in settings:  # which would otherwise end the tolerances by class
        settings.setdefault("class_tolerances", after.model.value("class_tolerances"))
    return with_model(after, **settings) if settings else after


def _with_sides(scene: Scene, sides: Mapping[Side, tuple[str, bool]]) -> Scene:
    now = setup_of(scene)
    x, y = (sides.get(side, getattr(now, side)) for side in SIDES)
    known = {feature.name for feature in scene.features}
    if (x[0], y[0]) != (now.x[0], now.y[0]):
        if x[0] == y[0] or not known.issuperset((x[0], y[0])):
            return scene
        for side in sides:  # the scale was chosen for the picture, and goes with it
            scene = with_log(scene, side, False)
        scene = with_axes(scene, x[0], y[0])
    for side, (_, log) in sides.items():
        with suppress(InputError):  # a test sample is 0 or less
            scene = with_log(scene, side, log)
    return scene
