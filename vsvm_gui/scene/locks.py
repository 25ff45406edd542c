"""What an exercise can lock. Every setting of every method has a lock, whether or not it is named here."""

from vsvm_gui.scene.parameters import CONTROL_TITLES
from vsvm_gui.scene.settings import METHODS

# A setting that only serves another is held by that one's lock.
SERVES = {"guard_far": "tolerance", "class_tolerances": "tolerance"}

SETTINGS = tuple(dict.fromkeys(name for kind in METHODS.values() for name in kind.__struct_fields__))

_TITLES = {
    "samples": CONTROL_TITLES["samples"],
    "axes": "Axes and features",
    **CONTROL_TITLES,
    "multiclass": "Classes",
    "class_weight": "Class weights",
    "probe": "The probe",
}
LOCK_TITLES = _TITLES | {
    name: name.replace("_", " ").capitalize() for name in SETTINGS if name not in (*_TITLES, *SERVES)
}
