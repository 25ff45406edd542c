"""Labelled rows in the user's units, which any model of the same features can be tried on."""

from collections.abc import Sequence
from dataclasses import dataclass

from vsvm_gui.data.features import Rows
from vsvm_gui.scene.geometry import group_indices, scene_rows
from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Booleans, Integers


@dataclass(frozen=True, eq=False)
class Cases:
    rows: Rows
    places: Sequence[int]  # of the columns, in `Scene.all_features`
    groups: Integers  # index into Scene.groups

    @classmethod
    def of(cls, scene: Scene, *, all_features: bool = False) -> "Cases":
        """Every sample. With `all_features` they also serve a model that has chosen other ones."""
        places = range(len(scene.all_features)) if all_features else scene.trained_places
        return cls(scene_rows(scene, places), places, group_indices(scene))

    def __len__(self) -> int:
        return len(self.groups)

    def __getitem__(self, chosen: Integers | Booleans) -> "Cases":
        return Cases(self.rows[chosen], self.places, self.groups[chosen])

    def seen_by(self, scene: Scene) -> Rows:
        """The columns that this scene's model trains on."""
        return self.rows.columns([self.places.index(place) for place in scene.trained_places])
