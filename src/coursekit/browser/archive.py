"""The course's own Python and data, packed for the browser."""

from pathlib import Path
from typing import Any

from coursekit.browser.packing import ABI, Files, bundled, digest
from coursekit.model import Course, Page
from coursekit.read.source import source_files
from coursekit.read.toolkit import TOOLKIT

IN_PAGE = """__init__ cells outputs run/__init__ run/attempts run/execution run/grading run/values
browser/__init__ browser/fetching browser/session browser/snapshots"""


def contents(folder: Path, place: str) -> Files:
    return {f"{place}/{name}": path.read_bytes() for name, path in source_files(folder).items()}


def page_modules() -> Files:
    names = (f"coursekit/{name}.py" for name in IN_PAGE.split())
    return contents(TOOLKIT, "evidence") | {name: (TOOLKIT.parent / name).read_bytes() for name in names}


def shared_data(page: Page, course: Course) -> dict[str, Path]:
    """The files in labs/data that the page or its lab names."""
    modules = (path.read_text("utf-8", "replace") for path in page.lab.parent.rglob("*.py"))
    code = "".join([page.source.text, *modules])
    return {name: path for name, path in source_files(course.root / "labs/data").items() if path.name in code}


def runtime(course: Course) -> tuple[Files, dict[str, Any] | None]:
    """What the site adds so that pages can run Python, and what they tell their worker to download."""
    vendor, files = course.root / ".vendor", Files()
    wasm, bytecode = (next(vendor.glob(pattern), None) for pattern in ("python-*/python.wasm", "bytecode-*"))
    if not wasm or not bytecode:  # until `course setup`
        return {}, None

    def add(name: str, content: Files) -> tuple[str, int]:
        packed = bundled(content)
        files[f"assets/{(place := f'python/{name}-{digest(packed)}.bin')}"] = packed
        return place, len(packed)

    def vendored(path: Path) -> tuple[str, int]:
        return f"vendor/{path.relative_to(vendor).as_posix()}", path.stat().st_size

    common: dict[str, Any] = {"python": f"vendor/{wasm.parent.name}/", "abi": ABI, "wasm": vendored(wasm)}
    common["stdlib"], numpy = (vendored(wasm.with_name(name)) for name in ("stdlib.bin", "numpy.bin"))
    common["packages"] = [numpy, vendored(bytecode), add("course", page_modules())]
    data = contents(course.root / "labs/data", "data")
    shared, labs = {name: add("data", {name: content}) for name, content in data.items()}, {}
    for page in course.pages.values():
        own = contents(page.lab.parent, "lab")
        own.pop("lab/lab.py", None)  # its cells are already in the page
        labs[page.uri] = [shared[f"data/{name}"] for name in shared_data(page, course)]
        labs[page.uri] += [add("lab", own)] if own else []
    return files, {"common": common, "labs": labs}
