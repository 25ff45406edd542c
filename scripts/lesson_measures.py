"""What a lesson's claims can measure beyond what a goal can. docs/lesson-file.md lists these."""

from functools import cached_property

import numpy as np
from scipy.optimize import linprog

from vsvm_gui.evaluation.study_data import scene_dataset
from vsvm_gui.picture.fan import MEMBERS
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.generators import true_concept
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS
from vsvm_gui.solution.bundle import SolutionCache, second_scene
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.members import members_of
from vsvm_gui.solution.methods.interval import IntervalTraining
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.teaching.measures import Inapplicable, Measures
from vsvm_gui.solvers.interval.limits import search_size
from vsvm_gui.solvers.interval.linf.polytope import vertex_counts
from vsvm_gui.solvers.kernels import grid_points
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.version_space.assumption import contradicted
from vsvm_gui.solvers.version_space.least_c import least_consistent_c
from vsvm_gui.solvers.version_space.leave_one_out import literal_leave_one_out
from vsvm_gui.study.protocols import run_study
from vsvm_gui.study.result import VSSVMS
from vsvm_gui.study.volume_extension import extend_volume

SETTINGS = {"method", "kernel", "search", *PARAMETERS}

_CACHE = SolutionCache(size=50)
_AXIS = np.linspace(-1, 1, 101)
# A wide window shows this much on either side of the axes' range.
_WIDE_AXIS = np.linspace(-3.5, 3.5, 351)
# Closer than this to a box's side, in the solvers' units, looks like lying on it.
_VISIBLY = 0.02


class ClaimMeasures(Measures):
    """The measures of goals, every figure of the result, and those below. Lists count their items."""

    def __init__(self, scene: Scene, before: "ClaimMeasures | None" = None) -> None:
        self._scene, self._monitor, self.before = scene, unmonitored, before

    def __getattr__(self, name: str):
        if hasattr(type(self), name):
            raise Inapplicable(f"`{name}` does not apply to this scene")
        return self._scene.model.value(name) if name in SETTINGS else self._figure(name)

    @cached_property
    def _given(self):
        """Solved only when a claim needs it, since some lessons speak of searches too long to run."""
        return _CACHE.solution(self._scene)

    @property
    def _function(self):
        return self._solution.functions[0, 1]

    def _unit(self, x, y):
        return self._solution.problem.frame.to_unit([[x, y]])

    @cached_property
    def _drawn(self):
        """The report before any long search is started."""
        return SolutionCache().solution(self._scene, run_search=False).with_offers(unmonitored).report

    # Any scene

    @property
    def this(self):
        return self

    @property
    def dashed(self):
        return ClaimMeasures(second_scene(self._scene))

    @property
    def status(self):
        return self._given.report.status

    @property
    def first_status(self):
        return self._drawn.status

    @property
    def offers(self):
        return "; ".join(offer.text for offer in self._drawn.offers)

    @property
    def samples(self):
        return sum(sample.role == "training" for sample in self._scene.samples)

    def with_setting(self, name, value):
        return ClaimMeasures(with_model(self._scene, **{name: value}), self)

    def f(self, x, y=0.0):
        if self._scene.is_regression:
            return self._solution.curve(np.array([x]))[0]
        return self._function(self._unit(x, y))[0]

    def readout(self, x, y):
        return self._solution.readout(x, y)

    def disagreement(self, other):
        """The share of the axes' square on which two boundaries choose differently."""
        return np.mean((self._function.grid(_AXIS, _AXIS) > 0) != (other._function.grid(_AXIS, _AXIS) > 0))

    def labels_at(self, x, y):
        """How many classes have a sample exactly there."""
        return len({sample.label for sample in self._scene.samples if (sample.x, sample.y) == (x, y)})

    def nearest_sample(self, x, y):
        return np.linalg.norm(self._given.problem.arrays.centres - (x, y), axis=1).min()

    def kernel_at(self, distance):
        """Between two points that far apart along the first axis, in the solvers' units."""
        return kernel_of(self._scene.model)(np.zeros((1, 2)), np.array([[distance, 0.0]])).item()

    @property
    def lifted_features(self):
        """The dimension of the kernel's feature space, as the rank of its Gram matrix."""
        points = grid_points(_AXIS[::10], _AXIS[::10])
        return int(np.linalg.matrix_rank(kernel_of(self._scene.model)(points, points)))

    @property
    def test_samples(self):
        return len(self._scene.samples) - self.samples

    # The ordinary SVM

    def _of_sample_at(self, name, x, y):
        places = [(sample.x, sample.y) for sample in self._scene.samples]
        return self._solution.report.figures[name][places.index((x, y))]

    def alpha_at(self, x, y):
        return self._of_sample_at("alpha", x, y)

    def slack_at(self, x, y):
        return self._of_sample_at("slack", x, y)

    # Generated scenes

    @property
    def mislabelled(self):
        centres = self._solution.problem.arrays.centres
        return sum(
            true_concept(self._scene, centre[:1], centre[1:])[sample.label].item() < 0
            for sample, centre in zip(self._scene.samples, centres, strict=True)
        )

    def _truth(self, xs):
        frame = self._solution.problem.frame
        concept = true_concept(self._scene, frame.to_user(xs, 0), frame.to_user(_AXIS, 1))
        return np.sign(concept[self._scene.groups[0].name])

    @cached_property
    def wrong_area(self):
        """The share of a wide window in which the answer contradicts the true concept."""
        if hasattr(self._solution, "spaces"):
            votes = self._solution.spaces.pairs[0, 1].vote_map(_WIDE_AXIS, _AXIS)[0].votes
        else:
            votes = self._function.grid(_WIDE_AXIS, _AXIS)
        return np.mean(votes * self._truth(_WIDE_AXIS) < 0)

    @property
    def is_expressive(self):
        """Whether some polynomial of the kernel's degree has the true concept's sign on a grid, by an LP."""
        degree = {"linear": 1, "poly": kernel_of(self._scene.model).degree}[self._scene.model.kernel]
        x, y = grid_points(_AXIS[::2], _AXIS[::2]).T
        truth = self._truth(_AXIS[::2])[::2].ravel()
        terms = np.column_stack([x**i * y**j for i in range(degree + 1) for j in range(degree + 1 - i)])
        sides = (truth[:, None] * terms)[truth != 0]
        return linprog(np.zeros(terms.shape[1]), -sides, -np.ones(len(sides)), bounds=(None, None)).success

    # Version spaces

    def answer(self, x, y):
        """The class answered at a point, or None."""
        index = self._solution.spaces.answer(self._unit(x, y))[0]
        return self._solution.class_name(index) if index >= 0 else None

    @property
    def wrongly_answered(self):
        """The samples that are answered with another class than their own."""
        votes = zip(self._solution.columns()["vote"], self._scene.samples, strict=True)
        return sum(vote not in (None, sample.label) for vote, sample in votes)

    @property
    def probe_answer(self):
        return self.answer(*self._scene.overlays.probe)

    @property
    def probe_f(self):
        return self.f(*self._scene.overlays.probe)

    @property
    def _members(self):
        return members_of(self._solution, np.empty(0), MEMBERS, unmonitored)

    @property
    def members_against(self):
        """Those of the fan that dispute the SVM's choice at the probe."""
        sides = self._members.fans[0, 1](self._probe)[:, 0] > 0
        return int((sides != (self._solution.spaces.pairs[0, 1].function(self._probe)[0] > 0)).sum())

    @property
    def has_crossing_member(self):
        return self._members.crossing is not None

    @property
    def _probe(self):
        return self._unit(*self._scene.overlays.probe)

    @property
    def _challenger(self):
        return self._solution.spaces.pairs[0, 1].challenge(self._probe[0])

    @property
    def challenger_errors(self):
        return len(self._challenger.wrong_points)

    def challenger_f(self, x, y):
        return self._challenger.function(self._unit(x, y))[0]

    def challenger_disagreement(self, other):
        ours, theirs = (f.grid(_AXIS, _AXIS) > 0 for f in (self._challenger.function, other._function))
        return np.mean(ours != theirs)

    @property
    def least_C(self):
        training = self._solution.training
        return least_consistent_c(training.X, training.classes, training.kernel, radius=training.radius)

    def answered_beyond(self, other):
        """The share of the axes' square that is answered here, but not in the other scene."""
        ours, theirs = (m._solution.spaces.answer_map(_AXIS, _AXIS).answers >= 0 for m in (self, other))
        return np.mean(ours & ~theirs)

    @property
    def contradicted(self):
        """The share of the answers that another point's consistent challenger contradicts."""
        spaces = self._solution.spaces
        return contradicted(spaces, _AXIS, _AXIS).sum() / (spaces.answer_map(_AXIS, _AXIS).answers >= 0).sum()

    @cached_property
    def _left_out(self):
        training = self._solution.training
        y = 2.0 * training.classes - 1
        return y, literal_leave_one_out(training.X, y, training.kernel, self._scene.model.C)

    @property
    def left_out_right(self):
        y, folds = self._left_out
        return int((folds.votes == y).sum())

    @property
    def left_out_wrong(self):
        y, folds = self._left_out
        return int((folds.votes == -y).sum())

    @cached_property
    def _extension(self):
        training, model = self._solution.training, self._scene.model
        settings = {name: model.value(name) for name in ("kernel", "gamma", "degree", "coef0", "misfits")}
        return extend_volume(training.X, training.classes, radius=training.radius, **settings)

    @property
    def extended_C(self):
        return self._extension.C

    @cached_property
    def _study(self):
        return {outcome.protocol: outcome for outcome in run_study(scene_dataset(self._scene)).outcomes}

    def study_right(self, protocol, kernel):
        """At C₀, the left end of the study's curve."""
        return sum(side.right[0] for side in self._study[protocol].curves[VSSVMS[kernel]].sides)

    def study_wrong(self, protocol, kernel):
        return sum(side.wrong[0] for side in self._study[protocol].curves[VSSVMS[kernel]].sides)

    # Interval methods

    def _worst_points_on(self, sides):
        """The worst-case points with weight that lie on so many sides of their box."""
        result, boxes = self._solution.result, self._solution.training.boxes
        lo, hi = boxes.lo[result.worst_boxes], boxes.hi[result.worst_boxes]
        touching = (np.minimum(result.worst_points - lo, hi - result.worst_points) < _VISIBLY).sum(axis=1)
        return int(((touching == sides) & (result.worst_weights > 1e-9) & (hi > lo).any(axis=1)).sum())

    @property
    def at_corners(self):
        return self._worst_points_on(2)

    @property
    def on_edges(self):
        return self._worst_points_on(1)

    @property
    def in_interiors(self):
        return self._worst_points_on(0)

    def weight_near(self, x, y):
        """The share of all the worst-case points' weight that lies within a tenth of an axis of a point."""
        result = self._solution.result
        is_near = np.linalg.norm(result.worst_points - self._unit(x, y), axis=1) < 0.2
        return result.worst_weights[is_near].sum() / result.worst_weights.sum()

    @property
    def rounds(self):
        return len(self._solution.result.rounds)

    def lower(self, number):
        return self._solution.result.rounds[number - 1].lower

    def upper(self, number):
        return self._solution.result.rounds[number - 1].upper

    @cached_property
    def _training(self):
        """Without solving, for a search too long to run."""
        return IntervalTraining.of(Problem.of(self._scene))

    @property
    def programs(self):
        """How many the published search enumerates."""
        training = self._training
        return search_size(training.boxes, training.y, self._scene.model.method, "published", training.C)

    @property
    def vertices(self):
        y = self._training.y
        return vertex_counts((y < 0).sum(), (y > 0).sum(), self._training.C).total

    @property
    def corner_choices(self):
        return search_size(self._training.boxes, self._training.y, "l2", "published", 1.0)

    @property
    def overlaps(self):
        """Pairs of opposite boxes that meet."""
        boxes, y = self._training.boxes, self._training.y
        lo, hi, other_lo, other_hi = (
            boxes.lo[y > 0, None],
            boxes.hi[y > 0, None],
            boxes.lo[y < 0],
            boxes.hi[y < 0],
        )
        return int(((lo <= other_hi) & (other_lo <= hi)).all(axis=2).sum())

    @property
    def too_tall(self):
        """In regression, the boxes that are higher than the tube."""
        problem = self._solution.problem
        return int((problem.hi[:, 1] - problem.lo[:, 1] > 2 * self._scene.model.epsilon).sum())
