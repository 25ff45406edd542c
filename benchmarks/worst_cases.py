"""Look for the slowest scenes among all that the limits allow: python -m benchmarks.worst_cases.

Each seed draws one scene. It is solved, drawn, cross-validated and asked about new rows, each for at most
`--patience` seconds of CPU time. The unit is one `SVC` fit of the same rows' centres.
"""

import argparse
import warnings
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from time import process_time

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from vsvm_gui.data.features import Feature
from vsvm_gui.errors import Cancelled, InputError, SolverError
from vsvm_gui.evaluation.held_out import assess
from vsvm_gui.export.figure import render_figure
from vsvm_gui.limits import MAX_BOXES, MAX_CLASSES, MAX_FEATURES, MAX_SAMPLES, MAX_VALUES
from vsvm_gui.scene.edits.features import axis_of
from vsvm_gui.scene.model import Axes, Sample, Scene
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solution.bundle import SolutionCache

NEW_ROWS = 200
SVC_STEPS = 2_000_000  # where it is stopped, the ratios err against the lab
STAGES = ("solve", "figure", "evaluate", "predict")


@dataclass(frozen=True)
class Case:
    seed: int
    method: str
    rows: int
    boxes: int
    features: int
    classes: int
    noise: float
    C: float
    gamma: float  # as for two features

    @classmethod
    def drawn(cls, seed):
        random = np.random.default_rng(seed)

        def between(low, high):
            return float(np.exp(random.uniform(np.log(low), np.log(high))))

        rows, method = round(between(30, MAX_SAMPLES)), str(random.choice(list(METHODS)))
        features = round(between(3, min(MAX_FEATURES, MAX_VALUES // rows))) if random.random() < 0.5 else 2
        boxes = min(MAX_BOXES, round(rows * random.choice([0, 0.2, 1])))
        classes = 2 if random.random() < 0.5 else int(random.integers(3, MAX_CLASSES + 1))
        C, gamma = (float(f"{value:.1g}") for value in (between(0.1, 1e4), between(0.3, 100)))
        return cls(seed, method, rows, boxes, features, classes, random.choice([0, 0.1, 0.4]), C, gamma)

    def sampled(self, count, random):
        """Blobs whose centres lie about as far apart in any number of features."""
        centres = np.random.default_rng(self.seed).uniform(-0.7, 0.7, (self.classes, self.features))
        own = np.arange(count) % self.classes
        X = centres[own] * np.sqrt(2 / self.features) + random.normal(0, 0.15, (count, self.features))
        radii = (
            random.uniform(0, 0.08, X.shape) * (np.arange(count) < count * self.boxes / self.rows)[:, None]
        )
        is_flipped = random.random(count) < self.noise
        return X, radii, np.where(is_flipped, random.integers(self.classes, size=count), own)

    def scene(self, X, radii, classes):
        features = tuple(Feature(f"f{place}", (-1.0, 1.0)) for place in range(self.features))
        settings = {"C": self.C} if METHODS[self.method].has("C") else {}
        is_curve = self.method == "regression"
        samples = []
        for row, radius, own in zip(X.tolist(), radii.tolist(), classes, strict=True):
            cells = tuple((x - r, x + r) if r else x for x, r in zip(row, radius, strict=True))
            samples.append(Sample(*cells[:2], None if is_curve else f"c{own}", values=cells))
        return Scene(
            axes=Axes(*map(axis_of, features[:2])),
            features=features,
            on_axes=("f0", "f1"),
            train_on="all" if self.features > 2 else "axes",
            classes=tuple(f"c{own}" for own in range(self.classes)),
            samples=tuple(samples),
            model=METHODS[self.method](gamma=self.gamma * 2 / self.features, **settings),
        )


def timed(work, patience):
    """The CPU time, and a word if it did not finish."""
    start = process_time()

    def monitor(_):
        if process_time() - start > patience:
            raise Cancelled

    try:
        work(monitor)
    except Cancelled:
        return process_time() - start, "stopped"
    except (InputError, SolverError):
        return process_time() - start, "refused"
    return process_time() - start, ""


def measure(case, patience):
    random, cache = np.random.default_rng(case.seed), SolutionCache()
    X, radii, classes = case.sampled(case.rows, random)
    new, new_radii, _ = case.sampled(NEW_ROWS, random)
    scene = case.scene(X, radii, classes)
    svc = SVC(C=case.C, gamma=scene.model.gamma, max_iter=SVC_STEPS)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        unit, _ = timed(lambda _: svc.fit(X, classes), patience)
    times = {"solve": timed(lambda monitor: cache.solutions(scene, monitor), patience)}
    if not times["solve"][1] and (solution := cache.solution(scene)).has_model:
        ask = solution.estimates if scene.is_regression else solution.answers
        times["figure"] = timed(lambda monitor: render_figure(scene, "png", cache, monitor), patience)
        times["evaluate"] = timed(lambda monitor: assess(scene, solution, monitor), patience)
        times["predict"] = timed(lambda monitor: ask(new - new_radii, new + new_radii, monitor), patience)
    return unit, times


def svm_at_the_limits(classes, noise):
    """A scene with its report, against the fit and `predict` of `SVC`."""
    case = Case(0, "svm", MAX_SAMPLES, 0, MAX_VALUES // MAX_SAMPLES, classes, noise, 10, 1)
    X, radii, y = case.sampled(case.rows, np.random.default_rng(0))
    scene = case.scene(X, radii, y)
    ours, _ = timed(lambda monitor: SolutionCache().solutions(scene, monitor), np.inf)
    theirs, _ = timed(lambda _: SVC(C=case.C, gamma=scene.model.gamma).fit(X, y).predict(X), np.inf)
    return f"{classes} classes, {noise:.0%} noise: {ours:.1f} s, {ours / theirs:.2f}× SVC"


def line(case, unit, times):
    cells = [f"{value:,g}" if not isinstance(value, str) else value for value in vars(case).values()]
    for stage in STAGES:
        seconds, word = times.get(stage, (None, ""))
        cells.append("" if seconds is None else f"{seconds:.1f} s, {seconds / unit:,.0f}× {word}".strip())
    return f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 60), metavar=("FIRST", "END"))
    parser.add_argument("--patience", type=float, default=10)
    parser.add_argument("--svm", action="store_true", help="only the ordinary SVM, at the limits")
    given = parser.parse_args()
    for method in METHODS:  # loads the compiled code
        with suppress(InputError):
            measure(Case(0, method, 30, 6, 2, 2, 0, 10, 1), np.inf)
    if given.svm:
        for classes, noise in product((2, MAX_CLASSES), (0, 0.4)):
            print(svm_at_the_limits(classes, noise), flush=True)
        return
    print(f"| {' | '.join([*Case.__dataclass_fields__, *STAGES])} |")
    results = []
    for case in map(Case.drawn, range(*given.seeds)):
        results.append((case, *measure(case, given.patience)))
        print(line(*results[-1]), flush=True)
    for stage in STAGES:
        seconds, words = zip(*(times[stage] for _, _, times in results if stage in times), strict=True)
        print(
            f"{stage}: median {np.median(seconds):.2f} s; {words.count('stopped')} of {len(words)} stopped."
        )
    print("The slowest:")
    for result in sorted(results, key=lambda each: -sum(seconds for seconds, _ in each[2].values()))[:8]:
        print(line(*result))


if __name__ == "__main__":
    main()
