import gc
import json
import tracemalloc

import numpy as np
import pytest
from msgspec.structs import replace

from tests.scenes import orchard, orchard_table
from vsvm_gui.data.features import Feature, learnt
from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.errors import InputError, LimitError
from vsvm_gui.evaluation.choosing.axes import best_pairs
from vsvm_gui.scene import edits, importing
from vsvm_gui.scene.edits.features import (
    as_pictured,
    slice_values,
    with_axes,
    with_axis,
    with_log,
    with_training,
)
from vsvm_gui.scene.edits.roles import holding_out, split, with_role
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.geometry import scene_rows
from vsvm_gui.scene.importing import table_to_scene
from vsvm_gui.scene.importing.options import ImportOptions, with_options
from vsvm_gui.scene.model import Sample, Scene


def places(scene):
    return [(sample.x, sample.y, sample.label) for sample in scene.samples]


def test_every_usable_feature_is_kept_and_the_rest_are_named():
    imported = table_to_scene(orchard_table(), Choices())
    features = {feature.name: feature for feature in imported.scene.features}
    assert list(features) == ["noise", "age", "height", "mass", "ph", "soil"]
    assert features["soil"].categories == ("clay", "sand")
    assert isinstance(imported.scene.samples[0].values[4], tuple)
    report = " ".join(imported.report)
    assert 'an ID: "id"' in report
    assert 'free text: "Comments"' in report


@pytest.mark.parametrize("pair", [("height", "mass"), ("ph", "height"), ("age", "noise")])
def test_other_axes_give_what_importing_them_would(pair):
    direct = table_to_scene(orchard_table(), Choices(x=pair[0], y=pair[1])).scene
    assert places(with_axes(orchard(), *pair)) == places(direct)


def test_a_row_with_a_gap_on_an_axis_comes_back_with_other_axes():
    scene = orchard()
    there = with_axes(scene, "height", "mass")
    assert (len(scene.samples), len(there.samples), len(there.unplaced)) == (59, 58, 2)
    assert with_axes(there, *scene.on_axes) == scene


def test_a_model_of_more_features_takes_those_rows_too_and_knows_their_gaps():
    scene = with_training(with_axes(orchard(), "height", "mass"), "all")
    assert (len(scene.samples), scene.unplaced) == (60, ())
    assert np.flatnonzero(scene_rows(scene).gaps[:, 0]).tolist() == [3, 8]
    assert scene.samples[3].x == pytest.approx(np.nanmean(scene_rows(scene).lo[:, 0]))
    assert np.flatnonzero(scene_rows(edits.moved(scene, [3], 0.5, 0)).gaps[:, 0]).tolist() == [8]


def test_a_move_and_the_settings_outlast_a_change_of_axes():
    scene = edits.with_model(edits.moved(orchard(), [0], 0.25, 0), C=7, gamma=3)
    back = with_axes(with_axes(scene, "ph", "mass"), *scene.on_axes)
    assert (places(back), back.model) == (places(scene), scene.model)


def test_choosing_the_other_axis_swaps_them_and_a_category_is_refused():
    assert with_axis(orchard(), "x", "age").on_axes == ("age", "noise")
    with pytest.raises(InputError, match="An axis needs numbers"):
        with_axis(orchard(), "x", "soil")


def test_a_chosen_set_only_grows_when_the_axes_change():
    scene = with_training(orchard(), ("mass",))
    assert with_axes(scene, "mass", "age").train_on == ("noise", "age", "mass")
    assert with_axes(scene, "height", "age").train_on == ("noise", "age", "height", "mass")


def test_undo_holds_no_copy_of_the_untouched_columns():
    def growth(count):
        rows = np.random.default_rng(0).random((500, count)).tolist()
        scene = Scene(
            features=tuple(Feature(f"f{place}") for place in range(count)),
            on_axes=("f0", "f1"),
            samples=tuple(Sample(row[0], row[1], "+1", values=tuple(row)) for row in rows),
        )
        gc.collect()
        tracemalloc.start()
        history = [scene]
        for place in (2, 3, 0, 2):
            history.append(with_axis(history[-1], "x", f"f{place}"))
        used = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return used

    assert growth(100) < 1.2 * growth(4)


def test_the_pair_that_parts_the_classes_ranks_first():
    scene = orchard()
    best = best_pairs(scene)[0]
    assert {scene.features[best.x].name, scene.features[best.y].name} == {"height", "mass"}
    assert best.score > 0.9 > 0.7 > best_pairs(scene)[-1].score


def test_a_logarithmic_axis_moves_by_factors_and_refuses_zero():
    scene = with_log(with_axes(orchard(), "mass", "noise"), "x", True)
    assert edits.moved(scene, [0], 1, 0).samples[0].x == pytest.approx(10 * scene.samples[0].x)
    assert with_axes(with_axes(scene, "age", "noise"), "noise", "mass").axes.log == (False, True)
    with pytest.raises(InputError, match="above 0, and noise has -"):
        with_log(scene, "y", True)
    with pytest.raises(InputError, match="above 0"):
        edits.added(scene, [Sample(0.0, 1.0, "oak")])


def test_a_slice_runs_through_the_medians_or_a_sample():
    scene = with_training(orchard(), ("mass", "soil"))
    masses = [sample.values[3] for sample in scene.samples]
    assert slice_values(scene)[3] == np.median(masses)
    assert slice_values(replace(scene, slice_through=5))[3:] == (masses[5], None, scene.samples[5].values[5])
    assert edits.removed(replace(scene, slice_through=5), {1}).slice_through == 4


def test_a_split_is_seeded_and_even_over_the_classes():
    scene = with_training(orchard(), "all")
    tests = [sample.label for sample in split(scene, 0.2, 1).samples if sample.role == "test"]
    assert sorted(tests) == ["elm"] * 6 + ["oak"] * 6
    assert split(scene, 0.2, 1) == split(split(scene, 0.5, 3), 0.2, 1) != split(scene, 0.2, 2)
    assert {sample.label for sample in split(scene, 0.999).samples if sample.role == "training"} == {
        "elm",
        "oak",
    }


def test_a_fold_learns_its_scaling_without_the_rows_held_out():
    scene = with_training(orchard(), "all")
    masses = np.array([sample.values[3] for sample in scene.samples])
    mass = holding_out(scene, [int(masses.argmax())]).features[3]
    rest = np.sort(masses)[:-1]
    assert mass.range[1] == pytest.approx(rest.max() + 0.08 * np.ptp(rest))
    assert mass.fill == pytest.approx(rest.mean())
    drawn = Scene(samples=(Sample(0.1, 0.2, "+1"), Sample(0.3, 0.1, "-1"), Sample(0.9, 0.9, "-1")))
    assert holding_out(drawn, [2]).axes == drawn.axes


@pytest.mark.parametrize(
    "later",
    [ImportOptions("all"), ImportOptions("all", log=("y",)), ImportOptions("all", test_share=0.5)],
    ids=str,
)
def test_later_choices_keep_the_test_samples_out_of_the_scaling(later):
    scene = with_options(split(with_axes(orchard(), "noise", "mass"), 0.5), later, seed=3)[0]
    is_training = np.array([sample.role == "training" for sample in scene.samples])
    rows = scene_rows(scene, range(5))[is_training]
    assert scene.all_features[:5] == tuple(map(learnt, scene.all_features, rows.lo.T, rows.hi.T))


def test_a_split_leaves_the_test_samples_in_view():
    scene = split(orchard(), 0.8)
    assert scene.home != scene.view == orchard().home


def test_a_picture_keeps_its_slice_though_some_rows_have_no_place():
    scene = with_training(
        edits.with_model(with_axes(orchard(), "mass", "height"), method="regression"), ("ph",)
    )
    assert scene.unplaced
    assert as_pictured(replace(scene, slice_through=30)).slice_through == 30


def test_a_scene_of_many_features_survives_its_file():
    scene = with_role(with_log(with_axes(orchard(), "height", "mass"), "y", True), [2], "test")
    text = scene_to_json(scene)
    assert parse_scene(text.encode()) == scene
    assert json.loads(text)["version"] == 3
    assert all({"x", "y", "label"} <= set(sample) for sample in json.loads(text)["samples"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"sand"]}', '"loam"]}', "`soil` takes one of"),
        (', "clay"]}', "]}", "has 5 `values` for 6"),
        ('"on_axes": ["noise"', '"on_axes": ["soil"', "an axis needs numbers"),
        ('"on_axes": ["noise"', '"on_axes": ["size"', "none named 'size'"),
    ],
)
def test_a_fault_in_the_features_is_named(old, new, cause):
    with pytest.raises(InputError, match=cause):
        parse_scene(scene_to_json(orchard()).replace(old, new).encode())


def test_a_picture_carries_only_what_it_depends_on():
    flat, sliced = as_pictured(orchard()), as_pictured(with_training(orchard(), ("mass",)))
    assert places(flat) == places(orchard())
    assert not any(word in scene_to_json(flat) for word in ("mass", "soil", "clay", "values"))
    assert [feature.name for feature in sliced.features] == ["noise", "age", "mass"]
    assert "clay" not in scene_to_json(sliced)


def test_past_the_limit_of_values_it_keeps_fewer_rows_or_only_the_features_in_use(monkeypatch):
    for module in (importing, importing.sources):
        monkeypatch.setattr(module, "MAX_VALUES", 1000)
    header = ",".join(f"g{place}" for place in range(201))
    table = parse_text(f"{header},class\n" + "".join(f"{f'{i}.5,' * 201}{'ab'[i % 2]}\n" for i in range(6)))
    with pytest.raises(LimitError, match=r"6 samples of so many features.*limit is 4"):
        table_to_scene(table, Choices(), options=ImportOptions(features="all"))
    assert "choose more with --features" in " ".join(table_to_scene(table, Choices()).report)
    chosen = table_to_scene(table, Choices(), options=ImportOptions(features=("g7", "g9", "g200"))).scene
    assert (chosen.on_axes, len(chosen.trained_places)) == (("g7", "g9"), 3)
