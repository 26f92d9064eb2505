"""Saves and restores the state that cells leave, so that the page can rerun one without those above it.

The cells' names and the course's own modules are saved whole. Of a library, only what each name is bound to.
"""

import builtins
import io
import os
import pickle
import random
import shutil
import sys
import types
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

MAX_SNAPSHOT_BYTES = 100_000_000
DATA = {"builtins", "collections", "evidence", "functools", "numpy"}
ROOT = Path("/tmp")  # every file here is part of the state

# What pickle cannot copy, such as a cell's functions. These keep their identity, and get their data back.
_defined: dict[int, Any] = {}
# A library cannot be imported twice, so one that is put back to before its import is put back to this.
_as_imported: dict[types.ModuleType, dict[str, Any]] = {}
_plain_import = builtins.__import__

Files = dict[Path, bytes | None]  # None for a folder


class Snapshot(NamedTuple):
    pickled: bytes
    arrays: list[bytes]
    bindings: dict[types.ModuleType, dict[str, Any]]
    files: Files


def watch_imports() -> None:
    """Note each library's names as soon as a cell has imported it, before the cell can change them."""

    def noting(*arguments: Any, **keywords: Any) -> Any:
        count = len(sys.modules)
        imported = _plain_import(*arguments, **keywords)
        modules = _modules().values() if len(sys.modules) != count else []
        if not any(getattr(each.__spec__, "_initializing", False) for each in modules):
            new = (each for each in modules if each not in _as_imported and not _is_own(each))
            _as_imported.update({module: dict(vars(module)) for module in new})
        return imported

    builtins.__import__ = noting


def take(previous: Snapshot | None = None) -> Snapshot | None:
    """None if the state is too large, or holds something that cannot be copied, such as an open file."""
    own = {name: module for name, module in _modules().items() if _is_own(module)}
    names = {name: _data_in(name, module) for name, module in own.items()}
    legacy = sys.modules.get("numpy.random")
    seeds = random.getstate(), legacy and legacy.get_state()
    settings = [np.get_printoptions(), np.geterr(), dict(os.environ), sys.path, sys.getrecursionlimit()]
    file = io.BytesIO()
    buffers: list[pickle.PickleBuffer] = []
    try:
        _Pickler(file, 5, buffer_callback=buffers.append).dump((own, names, seeds, [*settings, Path.cwd()]))
    except Exception:
        return None
    if file.tell() + sum(buffer.raw().nbytes for buffer in buffers) > MAX_SNAPSHOT_BYTES:
        return None
    # Most arrays and files outlive many cells unchanged, so snapshots share them.
    held = [*previous.arrays, *filter(None, previous.files.values())] if previous else []
    earlier = {(len(data), data[:64], data[-64:]): data for data in held}

    def shared(data: bytes) -> bytes:
        alike = earlier.get((len(data), data[:64], data[-64:]), data)
        return alike if alike == data else data

    arrays = [shared(bytes(buffer.raw())) for buffer in buffers]
    files = {path: data and shared(data) for path, data in _read_files().items()}
    return Snapshot(file.getvalue(), arrays, {each: dict(vars(each)) for each in _modules().values()}, files)


def restore(snapshot: Snapshot | None) -> bool:
    """Whether it could be done. Each module keeps its dictionary, since that is its functions' globals."""
    if snapshot is None:
        return False
    for name, module in _modules().items():
        if module not in snapshot.bindings and _is_own(module):
            del sys.modules[name]
    for module, bound in (_as_imported | snapshot.bindings).items():
        for name in vars(module).keys() - bound.keys():
            # A library's submodule stays imported, so it must stay within reach.
            if _is_own(module) or not isinstance(vars(module)[name], types.ModuleType):
                del vars(module)[name]
        vars(module).update(bound)
    _write_files(snapshot.files)
    try:
        own, names, seeds, settings = pickle.loads(snapshot.pickled, buffers=map(bytearray, snapshot.arrays))
        os.chdir(settings.pop())
    except Exception:
        return False
    sys.modules.update(own)
    for name, module in own.items():
        vars(module).update(names[name])
    random.setstate(seeds[0])
    if legacy := sys.modules.get("numpy.random"):
        legacy.set_state(seeds[1]) if seeds[1] else legacy.seed()
    printing, errors, environment, sys.path[:], depth = settings
    np.set_printoptions(**printing)
    np.seterr(**errors)
    os.environ.clear()
    os.environ.update(environment)
    sys.setrecursionlimit(depth)
    return True


def _read_files() -> Files:
    return {path: path.read_bytes() if path.is_file() else None for path in ROOT.rglob("*")}


def _write_files(files: Files) -> None:
    ROOT.mkdir(exist_ok=True)
    os.chdir(ROOT)
    present = _read_files()
    for path in sorted((path for path in present if files.get(path, False) != present[path]), reverse=True):
        shutil.rmtree(path) if present.pop(path) is None else path.unlink()
    for path in sorted(files.keys() - present.keys()):
        path.mkdir() if (data := files[path]) is None else path.write_bytes(data)


def _modules() -> dict[str, types.ModuleType]:
    return {name: module for name, module in sys.modules.items() if type(module) is types.ModuleType}


def _is_own(module: types.ModuleType | None) -> bool:
    """Whether it is the cells' module, part of the toolkit, or a file beside the lab."""
    names = vars(module) if module else {}
    is_ours = str(names.get("__name__")).partition(".")[0] in {"__main__", "evidence"}
    return is_ours or str(names.get("__file__")).startswith(f"{ROOT}/")


def _data_in(name: str, module: types.ModuleType) -> dict[str, Any]:
    """The toolkit keeps no data in such things as a library's parser, which may be impossible to copy."""
    names = {key: value for key, value in vars(module).items() if not key.startswith("__")}
    data = {key: value for key, value in names.items() if type(value).__module__.partition(".")[0] in DATA}
    return data if name.partition(".")[0] == "evidence" else names


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, types.ModuleType | types.MappingProxyType) or _is_spent(value):
            return _by_identity(value, {})
        if isinstance(value, types.CellType):
            return _by_identity(value, {"cell_contents": value.cell_contents})
        if isinstance(value, types.FunctionType) and (_is_home_made(value) or "<" in value.__qualname__):
            data = {name: getattr(value, name) for name in ("__defaults__", "__kwdefaults__", "__dict__")}
            return _by_identity(value, data, value.__closure__)
        if isinstance(value, type) and _is_home_made(value):
            members = dict(vars(value))
            _defined[id(members)] = members
            data = {name: item for name, item in members.items() if not hasattr(item, "__get__")}
            return _by_identity(value, {name: data[name] for name in data if name[0] != "_"}, id(members))
        if hasattr(type(value), "cache_clear") and _is_home_made(value):
            return _by_identity(value, {}, value.__wrapped__)
        if type(value) is np.ndarray and isinstance(base := value.base, np.ndarray):
            if not base.flags.forc:
                raise pickle.PicklingError("a copy would be laid out differently")
            offset = value.ctypes.data - base.ctypes.data
            return np.ndarray, (value.shape, value.dtype, base, offset, value.strides)  # still a view
        return NotImplemented


def _is_spent(value: Any) -> bool:
    finished = isinstance(value, types.GeneratorType) and value.gi_frame is None
    return finished or (isinstance(value, io.IOBase) and value.closed)


def _is_home_made(value: Any) -> bool:
    return _is_own(sys.modules.get(value.__module__))


def _by_identity(value: Any, attributes: dict[str, Any], more: Any = None) -> tuple[Any, ...]:
    _defined[id(value)] = value
    return _recall, (id(value),), (attributes, more), None, None, _refill


def _recall(identity: int) -> Any:
    return _defined[identity]


def _refill(value: Any, state: tuple[dict[str, Any], Any]) -> None:
    # A closure's cells have already refilled themselves, by being loaded.
    attributes, more = state
    if isinstance(value, type):
        attributes = _defined[more] | attributes
        for name in vars(value).keys() - attributes.keys():
            delattr(value, name)
        attributes = {name: item for name, item in attributes.items() if vars(value).get(name) is not item}
    elif hasattr(type(value), "cache_clear"):
        value.cache_clear()  # a cell may have changed what it returned
    for name, item in attributes.items():
        setattr(value, name, item)
