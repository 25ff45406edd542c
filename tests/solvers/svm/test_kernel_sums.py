import numpy as np
import pytest

from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.svm.kernel_sums import kernel_matrix, values_at


@pytest.mark.parametrize("features", [3, 31, 32, 200])
@pytest.mark.parametrize(
    ("shift", "parting"), [(0, 0), (1.7e9, 0), (0, 1e6)], ids=["plain", "timestamps", "two far groups"]
)
def test_they_are_the_kernels_own_values(features, shift, parting):
    rng, kernel = np.random.default_rng(0), Kernel("rbf", 1 / features)
    X = rng.normal(size=(300, features)) + shift + parting * (np.arange(300) % 2)[:, None]
    X[7] = X[9]
    K = kernel_matrix(kernel, X, unmonitored)
    np.testing.assert_allclose(K, kernel(X, X), rtol=0, atol=1e-14)
    assert K.max() <= 1
    f = Expansion(kernel, X[:150], rng.normal(size=150), 0.5)
    np.testing.assert_allclose(values_at(f, X, unmonitored), f(X), rtol=0, atol=1e-13)
    assert values_at(f, X[:0], unmonitored).shape == (0,)
    np.testing.assert_array_equal(values_at(Expansion(kernel, X[:0], np.zeros(0), 2), X, unmonitored), 2)
