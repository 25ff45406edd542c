"""Regression intervals at 90% beside MAPIE's: python -m benchmarks.coverage

Both calibrate the same SVR by 10-fold cross-validation of the same rows (ours by 5 folds from 300 rows on),
and are judged on 1,000 fresh rows for each of 20 seeds. MAPIE uses its default, CV+.
"""

import numpy as np
from mapie.regression import CrossConformalRegressor
from sklearn.model_selection import KFold
from sklearn.svm import SVR
from threadpoolctl import threadpool_limits

from benchmarks.interval import heading, row
from vsvm_gui import IntervalSVR

SEEDS, FRESH, SETTINGS = 20, 1000, {"C": 3.0, "epsilon": 0.1}
# Features, and the response of X with its noise.
CURVES = {
    "Sine": (1, lambda X, random: np.sin(3 * X[:, 0]) + random.normal(0, 0.2, len(X))),
    "Growing noise": (1, lambda X, random: X[:, 0] ** 2 + random.normal(0, 0.2, len(X)) * (1.1 + X[:, 0])),
    "Heavy tails": (1, lambda X, random: np.abs(X[:, 0]) + 0.1 * random.standard_t(3, len(X))),
    "Five features": (
        5,
        lambda X, random: np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + random.normal(0, 0.2, len(X)),
    ),
}


def trial(features, response, count, seed):
    """The share covered and the mean width: ours, MAPIE's, and the ε-tube's."""
    random, gamma = np.random.default_rng(seed), 2.5 / features**1.5
    X, Q = random.uniform(-1, 1, (count, features)), random.uniform(-1, 1, (FRESH, features))
    y, truth = response(X, random), response(Q, random)
    ours = IntervalSVR(gamma=gamma, coverage=0.9, random_state=seed, **SETTINGS).fit(X, y)
    folds = KFold(10, shuffle=True, random_state=seed)
    rival = CrossConformalRegressor(SVR(gamma=gamma, **SETTINGS), confidence_level=0.9, cv=folds)
    intervals = (
        ours.predict_range(Q),
        rival.fit_conformalize(X, y).predict_interval(Q)[1][:, :, 0],
        ours.predict(Q)[:, None] + SETTINGS["epsilon"] * np.array([-1, 1]),
    )
    return [
        (np.mean((low <= truth) & (truth <= high)), np.mean(high - low))
        for low, high in (e.T for e in intervals)
    ]


def main():
    heading("Curve", "Rows", "Covered", "MAPIE covers", "Width against MAPIE's", "The ε-tube covers")
    for name, (features, response) in CURVES.items():
        for count in (30, 100, 400):
            ours, rival, tube = np.mean(
                [trial(features, response, count, seed) for seed in range(SEEDS)], axis=0
            )
            row(
                name,
                count,
                f"{ours[0]:.1%}",
                f"{rival[0]:.1%}",
                f"{ours[1] / rival[1]:.2f}×",
                f"{tube[0]:.0%}",
            )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
