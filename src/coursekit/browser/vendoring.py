"""Fetches the third-party files that the site serves, so that no build or reader needs another origin."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

from coursekit.browser import packing
from coursekit.browser.archive import page_modules
from coursekit.problems import CourseError

MISSING = (
    "The site lacks running code, sliders and ranked search. To add them, install npm and run `course setup`."
)
COPIED = {f"{name}.js": f"{name}/build/{name}.min.js" for name in ("vega", "vega-lite")}
COPIED["editor.css"] = "prism-code-editor/dist/layout.css"
EDITOR = """
export { createEditor } from "prism-code-editor";
export { defaultKeymap, editHistory, editorCommands } from "prism-code-editor/commands";
import "prism-code-editor/prism/languages/python";
import "prism-code-editor/languages/python";
"""
SEARCH = 'export { default as MiniSearch } from "minisearch"; export { stemmer } from "stemmer";'
BUNDLED = {"editor.js": ("--format=esm", EDITOR), "search.js": ("--global-name=searchLibrary", SEARCH)}
ESBUILD = ("exec", "--no", "--", "esbuild", "--bundle", "--minify")
# Not every server knows that .mjs is JavaScript.
PYODIDE = {"pyodide.js": "mjs", "pyodide.asm.js": "asm.mjs", "python.wasm": "asm.wasm"}
# NumPy's version and the Python version must be those of the Pyodide in package.json.
WHEELS = ("numpy==2.6.0", "charset-normalizer==3.5.3", "openpyxl==3.1.5", "et-xmlfile==2.0.0")
WHEEL_OPTIONS = ("--no-deps", "--only-binary=:all:", "--python-version=3.14")
PLATFORM = f"pyemscripten_{packing.ABI}_wasm32"
DIGITS = "sklearn/datasets/data/digits.csv.gz"
PACK = """
import { loadPyodide } from "pyodide";
const python = await loadPyodide();
python.mountNodeFS("/scratch", process.argv[2]);
python.runPython(`import os; os.chdir("/scratch"); import packing, pathlib
packing.pack(pathlib.Path("."), pathlib.Path("ours.zip"), pathlib.Path("${process.argv[3]}"))`);
"""
MATHS_FONT = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2"
# ASCII, accents, italic Latin and Greek, and the common operators. Any other comes from the reader's fonts.
CHARACTERS = (
    "20-7e,af,b1,b7,d7,302,304,2026,2032,210e,2192,220f,2211,2212,221a,221e,2223,2248,2260,2264,2265,22c5,"
    "1d434-1d467,1d6fc-1d714"
)
FONT_OPTIONS = ("--flavor=woff2", "--no-hinting", "--layout-features=ssty,dtls", f"--unicodes={CHARACTERS}")


def install(root: Path) -> str:
    from fontTools import subset

    npm, modules = shutil.which("npm"), root / "node_modules"
    if npm is None:
        return MISSING
    _run([npm, "ci", "--no-audit", "--no-fund", "--ignore-scripts"], root)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as threads:
        (made := Path(scratch, "vendor")).mkdir()
        python = threads.submit(_gather_python, root, Path(scratch), made)
        for name, origin in COPIED.items():
            shutil.copyfile(modules / origin, made / name)
        for name, (form, script) in BUNDLED.items():
            _run([npm, *ESBUILD, form, f"--outfile={made / name}"], root, script)
        subset.main([str(modules / MATHS_FONT), *FONT_OPTIONS, f"--output-file={made / 'maths.woff2'}"])
        python.result()
        (made / "licences.txt").write_text("\n\n".join(_licences(root)), encoding="utf-8")
        shutil.rmtree(root / ".vendor", ignore_errors=True)
        return f"The browser's packages are in {shutil.move(made, root / '.vendor')}."


def _gather_python(root: Path, scratch: Path, vendor: Path) -> None:
    pyodide = root / "node_modules/pyodide"
    recipe = Path(shutil.copy(packing.__file__, scratch)).read_bytes() + repr((WHEELS, PYODIDE)).encode()
    # Named for its contents, so that a browser never mixes cached files of two releases.
    folder = vendor / f"python-{packing.digest((pyodide / 'package.json').read_bytes() + recipe)}"
    folder.mkdir()
    for name, ending in PYODIDE.items():
        shutil.copyfile(pyodide / f"pyodide.{ending}", folder / name)
    _run([sys.executable, "-m", "pip", "download", *WHEEL_OPTIONS, "--platform", PLATFORM, *WHEELS], scratch)
    # Of scikit-learn, the page has only the file that `evidence.datasets.digits` reads.
    digits = Path(str(metadata.distribution("scikit-learn").locate_file(DIGITS))).read_bytes()
    stub = {DIGITS: digits, "sklearn/__init__.py": b"raise ImportError('the page has no scikit-learn')"}
    (scratch / "sklearn-digits.whl").write_bytes(packing.zipped(stub))
    (scratch / "ours.zip").write_bytes(packing.zipped(page_modules()))
    _run(["node", "--input-type=module", "-", str(scratch), f"vendor/{folder.name}"], root, PACK)


def _licences(root: Path) -> Iterator[str]:
    """The licence of each npm package that is not just a development tool. The wheels carry their own."""
    for place, locked in json.loads((root / "package-lock.json").read_bytes())["packages"].items():
        if place and not locked.get("dev") and not locked.get("optional"):
            package = json.loads((root / place / "package.json").read_bytes())
            yield " ".join(package.get(key, "") for key in ("name", "version", "license", "homepage"))
            yield from (path.read_text(encoding="utf-8") for path in sorted((root / place).glob("LICEN*")))


def _run(command: list[str], folder: Path, text: str = "") -> None:
    done = subprocess.run(command, cwd=folder, input=text.encode(), capture_output=True)
    if done.returncode:
        raise CourseError(f"`{' '.join(command)}` failed:\n{done.stderr.decode(errors='replace')}")
