"""From a table's values to the classifiers' features, learnt from training rows only."""

from dataclasses import dataclass

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers

# A new row may lie outside [0, 1], but not so far that a polynomial kernel loses all precision.
_FARTHEST = 100.0


@dataclass(frozen=True, eq=False)
class Preparation:
    """Numbers: the mean for a gap, then scaled to [0, 1]. Categories: the commonest, then one-hot."""

    pipeline: ColumnTransformer
    levels: Integers  # per feature: 0 for a number, else how many categories its column has

    @classmethod
    def fit(cls, X: Floats, is_nominal: Booleans) -> "Preparation":
        numbers = make_pipeline(SimpleImputer(strategy="mean", keep_empty_features=True), MinMaxScaler())
        categories = make_pipeline(
            SimpleImputer(strategy="most_frequent", keep_empty_features=True),
            OneHotEncoder(handle_unknown="ignore", sparse_output=False),
        )
        pipeline = ColumnTransformer(
            [("numbers", numbers, ~is_nominal), ("categories", categories, is_nominal)]
        ).fit(X)
        seen = pipeline.named_transformers_["categories"][-1].categories_ if is_nominal.any() else []
        levels = [0] * int(np.sum(~is_nominal)) + [len(values) for values in seen for _ in values]
        return cls(pipeline, np.array(levels))

    def __call__(self, X: Floats) -> Floats:
        """Of shape (len(X), len(levels)). A category that training did not see is none of the known ones."""
        return np.ascontiguousarray(self.pipeline.transform(X).clip(-_FARTHEST, _FARTHEST))
