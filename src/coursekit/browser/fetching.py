"""Downloads a package, or the rest of the standard library, when something first imports from it."""

import io
import json
import sys
import zipfile
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

PACKAGES = Path(__file__).parents[2]


class Fetcher:
    def __init__(self, download: Callable[[str], Any]) -> None:
        self.download = download
        self.archives: dict[str, str] = json.loads((PACKAGES / "later.json").read_bytes())
        self.fetched: set[str] = set()
        sys.meta_path.append(self)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if (place := name.replace(".", "/")) not in self.archives:
            return None
        if (archive := self.archives[place]) not in self.fetched:
            zipfile.ZipFile(io.BytesIO(self.download(f"{archive}.zip").to_bytes())).extractall(PACKAGES)
            self.fetched.add(archive)
            sys.path_importer_cache.clear()
        # Its package may be in the standard library's zip, which lacks it.
        return PathFinder.find_spec(name, [str((PACKAGES / place).parent)])
