from typing import get_args

import numpy as np
import pytest

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.kernel_rows import KINDS
from vsvm_gui.solvers.kernel_traits import KERNEL_TRAITS, KernelName
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.svm.kernel_sums import kernel_matrix
from vsvm_gui.solvers.version_space.model import fit_version_spaces

A, B = np.random.default_rng(0).uniform(-0.3, 0.3, (2, 6, 3))


def test_every_kernel_has_traits_and_a_compiled_form():
    assert set(KERNEL_TRAITS) == set(get_args(KernelName)) == set(KINDS)


@pytest.mark.parametrize("name", KERNEL_TRAITS)
def test_the_traits_are_true_of_the_formula(name):
    kernel, traits = Kernel(name), KERNEL_TRAITS[name]
    for parameter in ("gamma", "sigma2", "degree", "coef0"):
        matters = not np.allclose(Kernel(name, **{parameter: 2})(A, B), kernel(A, B))
        assert matters == (parameter in traits.parameters)
    assert np.allclose(kernel(A + 1, B + 1), kernel(A, B)) == (traits.power is not None)
    assert (kernel(A + 2, B) == 0).all() == traits.is_compact
    if traits.power:
        along_one_axis = np.linalg.norm(A, traits.power, axis=1)[:, None]
        assert np.allclose(kernel(A, np.zeros((1, 3))), kernel(along_one_axis, np.zeros((1, 1))))


@pytest.mark.parametrize("name", KERNEL_TRAITS)
def test_the_compiled_form_is_the_formula(name):
    kernel = Kernel(name, gamma=0.7, degree=2, coef0=0.5, sigma2=1.5)
    assert np.allclose(kernel_matrix(kernel, A, unmonitored), kernel(A, A))


@pytest.mark.parametrize("name", KERNEL_TRAITS)
def test_a_kernel_is_called_semidefinite_only_if_it_is(name):
    X, kernel = np.random.default_rng(0).uniform(-1, 1, (200, 2)), Kernel(name)
    assert (np.linalg.eigvalsh(kernel(X, X)).min() > -1e-9) == kernel.is_semidefinite


def test_an_unknown_kernel_is_taken_for_no_other():
    with pytest.raises(InputError, match="not 'sigmoid'"):
        Kernel("sigmoid")
    with pytest.raises(InputError, match="triangular"):
        fit_version_spaces(A, np.arange(6) % 2, Kernel("triangular"), 1.0)
