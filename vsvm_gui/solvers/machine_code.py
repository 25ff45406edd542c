"""Keeps compiled functions on disk, in place of numba's own cache.

numba's watches only a function's own file, so it runs stale code when a callee has changed, and it does
not survive a damaged file. Here a file's name is a digest of all that went into its code. So no file is
ever out of date, there is no index to corrupt, and any processes and checkouts may share a folder.
"""

import dis
import hashlib
import logging
import os
import pickle
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

# Room for about ten releases of every solver. Past it, the files that were used longest ago go.
MAX_BYTES = 200 * 10**6
# What a bundle brings with it. It is only ever read.
PRECOMPILED = Path(__file__).with_name("precompiled")
# The modules that this one imports run the compiler, and put nothing into its output.
_DECORATORS = "vsvm_gui.solvers.compiled"
# numba's settings that change the code, and not its name for the processor.
_SETTINGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT")
_CHECKSUM_BYTES = hashlib.sha256().digest_size

logger = logging.getLogger(__name__)


class MachineCodeCache(NullCache):
    """One function's cache. Trouble with the disk never fails a call: the function is compiled."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self._name = function.__name__
        # Taken now, while the files are those that Python has just read.
        self._origin = (
            sources_digest(function.__module__),
            function.__qualname__,
            function.__code__.co_firstlineno,
            sorted(
                (name, sorted(value) if isinstance(value, set) else value) for name, value in options.items()
            ),
        )

    def load_overload(self, signature: Any, context: Any) -> CompileResult | None:
        context.refresh()
        name = self._file_name(signature, context.codegen())
        for path in (PRECOMPILED / name, cache_folder() / name):
            if payload := _read(path):
                return CompileResult._rebuild(context, *pickle.loads(payload))
        logger.info("Compiling %s", self._name)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        # Such code holds addresses, which mean nothing to another process.
        if not result.library.has_dynamic_globals:
            path = cache_folder() / self._file_name(signature, result.codegen)
            _write(path, serialize.dumps(result._reduce()))

    def _file_name(self, signature: Any, codegen: Any) -> str:
        # A named tuple's type does not print the order of its fields.
        arguments = [(str(kind), getattr(kind, "fields", ())) for kind in signature]
        tools = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__
        settings = [str(getattr(numba.config, name)) for name in _SETTINGS]
        key = repr((self._origin, arguments, tools, settings, codegen.magic_tuple()))
        return f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.nbc"


def cache_folder() -> Path:
    chosen = getattr(numba.config, "CACHE_DIR", "")
    return Path(chosen, "vsvm_gui") if chosen else _default_folder()


@cache
def _default_folder() -> Path:
    usual = platformdirs.user_cache_path("vsvm-lab", appauthor=False) / "machine-code"
    with suppress(OSError):
        usual.mkdir(mode=0o700, parents=True, exist_ok=True)
    return usual if os.access(usual, os.W_OK) else Path(__file__).with_name("__pycache__") / usual.name


def _read(path: Path) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, payload = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if hashlib.sha256(payload).digest() != checksum:
        return None
    if path.parent != PRECOMPILED:
        with suppress(OSError):
            os.utime(path)
    return payload


def _write(path: Path, payload: bytes) -> None:
    draft = path.with_name(f"{uuid.uuid4().hex}.nbc")
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_room(path.parent)
        try:
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@cache  # once in a process is enough
def _make_room(folder: Path) -> None:
    files = []
    for path in folder.glob("*.nbc"):
        with suppress(OSError):  # another process may be clearing up too
            status = path.stat()
            files.append((status.st_mtime, status.st_size, path))
    kept = 0
    for _, size, path in sorted(files, reverse=True):
        kept += size
        if kept > MAX_BYTES:
            with suppress(OSError):
                path.unlink()


@dataclass(frozen=True)
class _Source:
    spec: ModuleSpec
    digest: str
    imports: frozenset[str]


_sources: dict[str, _Source] = {}


def sources_digest(module: str) -> str:
    """Of a module's text, and that of each module of its package that it imports, directly or not."""
    digests: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in digests:
            source = _source(name)
            digests[name] = source.digest
            waiting += () if name == _DECORATORS else source.imports
    return hashlib.sha256(repr((module, sorted(digests.items()))).encode()).hexdigest()


def _source(name: str) -> _Source:
    """Read once for each time that the module is run, so that a later edit is not taken for what runs."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"{name} has no file", name=name)
    if name not in _sources or _sources[name].spec is not spec:
        digest = hashlib.sha256(Path(spec.origin).read_bytes()).hexdigest()
        _sources[name] = _Source(spec, digest, frozenset(_imports(spec)))
    return _sources[name]


def _imports(spec: Any) -> Iterator[str]:
    """From the bytecode, since a bundle has no source. Compiled code sees only module-level imports."""
    package = spec.name.partition(".")[0]
    # An import hook, such as pytest's, need not give its code.
    loader: Any = spec.loader
    if not hasattr(loader, "get_code"):
        loader = SourceFileLoader(spec.name, spec.origin)
    constants = []
    for step in dis.get_instructions(loader.get_code(spec.name)):
        if step.opname == "LOAD_CONST":
            constants.append(step.argval)
        elif step.opname == "IMPORT_NAME":
            level, members = constants[-2:]
            name = resolve_name("." * level + step.argval, spec.parent)
            if name.partition(".")[0] == package and (imported := find_spec(name)):
                yield name
                if imported.submodule_search_locations:
                    inside = (f"{name}.{member}" for member in members or ())
                    yield from filter(find_spec, inside)
