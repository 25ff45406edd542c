import numpy as np
import pytest

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.dealer import dealt_folds, dealt_share, parcels_of


def test_equal_rows_and_subjects_are_joined_through_each_other():
    rows = np.array([[1, np.nan], [2, 0.0], [1, np.nan], [2, -0.0], [3, 3], [4, 4], [5, 5]])
    assert parcels_of(rows).tolist() == [0, 1, 0, 1, 2, 3, 4]
    assert parcels_of(rows, ["a", "b", "c", "d", "c", None, None]).tolist() == [0, 1, 0, 1, 0, 2, 3]


def test_rows_that_are_equal_only_because_few_rows_are_possible_are_dealt_singly():
    rows = np.random.RandomState(0).randint(2, size=(80, 2)).astype(float)
    assert parcels_of(rows).tolist() == list(range(80))


def test_rows_that_meet_by_chance_do_not_chain_the_subjects_into_one():
    patients = np.repeat(np.arange(40), 8)
    rows = np.random.RandomState(0).normal(100, 5, size=(320, 2)).round()
    assert parcels_of(rows, patients).tolist() == patients.tolist()
    # Copies that have no subject still stay together.
    rows, patients = np.vstack([rows, [[1, 1], [1, 1]]]), [*patients, None, None]
    assert parcels_of(rows, patients)[-3:].tolist() == [39, 40, 40]


@pytest.mark.parametrize("seed", range(20))
def test_no_split_parts_a_parcel_and_each_is_even(seed):
    rng = np.random.RandomState(seed)
    parcels = rng.randint(60, size=200)
    classes = (parcels % 4 == 0).astype(int)
    folds, tests = dealt_folds(classes, parcels, 5, seed), dealt_share(classes, parcels, 0.25, seed)
    assert (np.sum(folds, axis=0) == 1).all()
    for held in (*folds, tests):
        assert not set(parcels[held]) & set(parcels[~held])
        assert abs(classes[held].mean() - classes.mean()) < 0.13
    assert np.ptp([held.sum() for held in folds]) <= 6
    assert abs(tests.sum() - 50) <= 5


def test_every_class_keeps_a_row_to_train_on():
    classes = np.array([0] * 9 + [1])
    assert not dealt_share(classes, np.arange(10), 0.95, 0)[9]


def test_groups_of_another_length_are_refused():
    with pytest.raises(InputError, match="each of the 3 rows"):
        parcels_of(np.eye(3), ["a", "b"])
