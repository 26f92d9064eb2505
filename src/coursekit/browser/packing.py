"""Packs Python for the page. `course setup` runs this inside Pyodide, whose bytecode it needs.

Compiling is most of a stock Pyodide's start, so what nearly every page imports travels as bytecode.
The rest stays as source, in zips that `fetching` downloads on the first import of anything in them.
"""

import gzip
import hashlib
import io
import json
import py_compile
import re
import site
import sys
import zipfile
from importlib.util import cache_from_source
from pathlib import Path

ABI = "2026_0"  # that of the Pyodide in package.json
AT_START = """
numpy numpy.linalg numpy.ma numpy.random numpy.typing
array ast base64 bisect codecs compression.zstd copy csv dataclasses datetime decimal enum
fractions glob gzip hashlib heapq hmac html importlib.resources importlib.util json locale mmap pickle pprint
random secrets shlex shutil statistics string tempfile textwrap traceback _colorize unicodedata zipfile
_strptime _py_warnings urllib.request concurrent.futures.thread
encodings.ascii encodings.cp437 encodings.cp1252 encodings.latin_1 encodings.unicode_escape
encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32 pyodide.ffi
"""
NEVER_RUN = re.compile(r"/(tests|include|f2py|_examples)/|\.(pyi|pxd|a)$|_tests\.cpython")
MODULE = re.compile(r"([\w/]+?)(?:/__init__)?\.(?:py|[\w-]+\.so)")

Files = dict[str, bytes]


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            # A bare ZipInfo has a fixed date, so the same files give the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, compression)
    return packed.getvalue()


def bundled(files: Files) -> bytes:
    """A zip that is compressed as a whole, which is smaller, and which a browser can inflate by itself."""
    return gzip.compress(zipped(files, zipfile.ZIP_STORED), 6, mtime=0)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if "/licenses/" in name or not NEVER_RUN.search(name)]
        return {name: archive.read(name) for name in names if not name.endswith("/")}


def _compiled(source: bytes, place: str) -> bytes:
    """Where its source is at hand, Python uses this only if that has not changed since."""
    Path("/tmp/source.py").write_bytes(source)
    mode = py_compile.PycInvalidationMode.CHECKED_HASH
    py_compile.compile("/tmp/source.py", "/tmp/source.pyc", place, doraise=True, invalidation_mode=mode)
    return Path("/tmp/source.pyc").read_bytes()


def _take_imported(files: Files, folder: str) -> Files:
    loaded = {getattr(getattr(module, "__spec__", None), "origin", None) for module in sys.modules.values()}
    taken = {name for name in files if f"{folder}/{name}" in loaded or "/licenses/" in name}
    sources = {name: files.pop(name) for name in taken if name.endswith(".py")}
    bytecode = {f"{name}c": _compiled(source, f"{folder}/{name}") for name, source in sources.items()}
    return bytecode | {name: files.pop(name) for name in taken - sources.keys()}


def pack(wheels: Path, ours: Path, target: Path) -> None:
    packages, library = site.getsitepackages()[0], next(path for path in sys.path if path.endswith(".zip"))
    later = {path.name.partition("-")[0]: _unzipped(path) for path in sorted(wheels.glob("*.whl"))}
    later["stdlib"] = _unzipped(Path(library))
    zipfile.ZipFile(next(wheels.glob("numpy-*"))).extractall(packages)
    for name in AT_START.split():
        __import__(name)
    (target / "stdlib.bin").write_bytes(bundled(_take_imported(later["stdlib"], library)))
    numpy = _take_imported(later["numpy"], packages)
    index = {found[1]: name for name in later for found in map(MODULE.fullmatch, later[name]) if found}
    (target / "numpy.bin").write_bytes(bundled(numpy | {"later.json": json.dumps(index).encode()}))
    for name, files in later.items():
        (target / f"{name}.zip").write_bytes(zipped(files))
    sources = {name: text for name, text in _unzipped(ours).items() if name.endswith(".py")}
    compiled = {cache_from_source(name): _compiled(sources[name], f"{packages}/{name}") for name in sources}
    bytecode = bundled(compiled)
    (target.parent / f"bytecode-{digest(bytecode)}.bin").write_bytes(bytecode)
