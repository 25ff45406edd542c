# What `__init__.py` loads on first use, for editors and type checkers.
from vsvm_gui.estimators.interval_classifier import IntervalSVC as IntervalSVC
from vsvm_gui.estimators.interval_regressor import IntervalSVR as IntervalSVR
from vsvm_gui.estimators.scaler import BoxScaler as BoxScaler
from vsvm_gui.estimators.tolerant import TolerantSVC as TolerantSVC
from vsvm_gui.estimators.version_space import VersionSpaceSVC as VersionSpaceSVC
from vsvm_gui.export.estimator_display import BoundaryDisplay as BoundaryDisplay
from vsvm_gui.export.notebook import draw_scene as draw_scene
from vsvm_gui.scene.file import load_scene as load_scene
from vsvm_gui.scene.file import save_scene as save_scene
from vsvm_gui.scene.model import Scene as Scene
from vsvm_gui.solution.estimator import scene_estimator as scene_estimator
from vsvm_gui.study.volume_extension import extend_volume as extend_volume

__version__: str
