"""The licences of everything in a bundle."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from trimming import Entry

# The texts that their packages leave out, Qt's among them.
_KEPT_HERE = Path(__file__).parents[1] / "licences"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def gathered(folder: Path, contents: list[Entry]) -> list[Entry]:
    """Fill the folder with one subfolder for each component, and list its files for PyInstaller."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_KEPT_HERE, folder)
    # PyInstaller gives the bundle its executable.
    modules = {"PyInstaller", *(Path(place).parts[0].removesuffix(".pyc") for place, _, _ in contents)}
    owners = packages_distributions()
    packages = [
        distribution(name) for name in {name for module in modules for name in owners.get(module, ())}
    ]
    for package in packages:
        _copy_from_package(package, folder / package.name.lower())
    for name, file in _of_system({Path(source) for _, source, _ in contents}):
        _copy(file, folder / name / file.name)
    with (folder / "README.txt").open("a", encoding="utf-8") as readme:
        readme.writelines(sorted({f"    {package.name} {package.version}\n" for package in packages}))
    files = (file for file in folder.rglob("*") if file.is_file())
    return [(str(file.relative_to(folder.parent)), str(file), "DATA") for file in files]


def _copy_from_package(package: Distribution, target: Path) -> None:
    for file in package.files or ():
        is_code = file.suffix in (".py", ".pyc")
        if _LICENCE_FILE.search(str(file)) and not is_code and "solverdir" not in file.parts:
            # Flat, as Windows limits the length of a path.
            _copy(
                Path(file.locate()), target / "-".join(part for part in file.parts[1:] if part != "licenses")
            )
    if not target.exists():
        raise SystemExit(f"{package.name} brings no licence. Put it in {_KEPT_HERE / target.name}.")


def _of_system(sources: set[Path]) -> Iterator[tuple[str, Path]]:
    """Python's licence, and those of the libraries that came with it or from Debian."""
    base = Path(sys.base_prefix)
    for place in (base, Path(sysconfig.get_path("stdlib"))):
        yield from (("python", file) for file in place.glob("LICENSE*.txt"))
    for record in base.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if any(base / file in sources for file in package["files"]):
            texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            yield from ((package["name"], file) for file in texts if file.is_file())
    if shutil.which("dpkg"):
        names = [f"*/{each.resolve().name}" for each in sources if each.match("*-linux-gnu/lib*.so*")]
        owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True, check=False)
        for name in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
            yield from ((name, file) for file in Path("/usr/share/doc", name).glob("copyright"))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    shutil.copyfile(source, target)
