"""From a scene's settings to the solvers' kernel."""

from typing import cast

from vsvm_gui.scene.settings import Settings
from vsvm_gui.solvers.kernel_traits import KernelName
from vsvm_gui.solvers.kernels import Kernel


def kernel_of(settings: Settings) -> Kernel:
    name = cast(KernelName, settings.kernel)
    numbers = {
        each: settings.value(each) for each in ("gamma", "degree", "coef0", "sigma2") if settings.has(each)
    }
    return Kernel(name, **numbers)
