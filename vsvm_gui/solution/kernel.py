"""From a scene's settings to the solvers' kernel."""

from typing import cast

from vsvm_gui.scene.settings import Settings
from vsvm_gui.solvers.kernels import Kernel, KernelName


def kernel_of(settings: Settings) -> Kernel:
    name = cast(KernelName, settings.kernel)
    return Kernel(name, settings.value("gamma"), settings.degree, settings.coef0, settings.sigma2)
