import numpy as np


def clusters(count, size=12, spread=0.2, seed=0):
    """Centres, radii and classes of small boxes round `count` points of the unit circle."""
    rng = np.random.default_rng(seed)
    classes = np.arange(count * size) % count
    angles = 2 * np.pi * classes / count
    centres = np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(0, spread, (len(classes), 2))
    return centres, rng.uniform(0.05, 0.2, centres.shape), classes


def bounds_of(centres, radii):
    return np.stack([centres - radii, centres + radii], axis=-1).reshape(len(centres), -1)
