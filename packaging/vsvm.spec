"""The PyInstaller recipe for every system. It freezes the installed wheel; the build.sh scripts run it."""

import sys
from pathlib import Path

from PIL import Image
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import vsvm_gui

here, work = Path(CONF["specpath"]), Path(CONF["workpath"])
sys.path.append(str(here / "recipe"))

import licences
import metadata
import trimming

package = Path(vsvm_gui.__file__).parent
icon = package / "resources" / "icons" / "vsvm.png"

analysis = Analysis(
    [str(here / "launcher" / "main.py")],
    pathex=[str(here / "launcher")],
    # The commands and the solvers are imported by name.
    hiddenimports=collect_submodules("vsvm_gui"),
    datas=collect_data_files("vsvm_gui"),
    excludes=trimming.UNUSED_MODULES,
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    # Modules lie beside the executable rather than in it, so that Windows' two can share them.
    noarchive=True,
)
binaries, datas = trimming.trimmed(analysis.binaries, analysis.datas)
bootstrap = PYZ(analysis.pure)


def executable(name, **options):
    # In UTF-8 mode, γ and ν reach a pipe or file whatever the code page.
    utf8 = [("X utf8", None, "OPTION")]
    return EXE(bootstrap, analysis.scripts, utf8, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    Image.open(icon).save(work / "vsvm.ico")
    executables = [
        executable(name, console=console, icon=str(work / "vsvm.ico"), version=metadata.windows_version(name))
        for name, console in [("VSVM Lab", False), ("vsvm", True)]
    ]
else:
    executables = [executable("vsvm", console=sys.platform != "darwin")]

notices = licences.gathered(work / "licences", [*binaries, *datas])
if sys.platform == "darwin":
    BUNDLE(
        COLLECT(*executables, binaries, datas, notices, name="vsvm-lab", upx=False),
        name="VSVM Lab.app",
        icon=str(icon),
        bundle_identifier=metadata.MACOS_IDENTIFIER,
        version=vsvm_gui.__version__,
        info_plist=metadata.MACOS_PROPERTIES,
    )
else:
    COLLECT(*executables, binaries, datas, notices, name="vsvm-lab", upx=False)
