"""Tells the preview which files have been saved with new content."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from watchdog import events
from watchdog.events import FileModifiedEvent, FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

# Editors' swap and backup files, and Python's bytecode.
NOISE = re.compile(r"^[.#]|~$|^\d+$|\.(pyc|swp|tmp)(\.\d+)?$|^__pycache__$")
CHANGES = [events.FileCreatedEvent, FileModifiedEvent, events.FileDeletedEvent, events.FileMovedEvent]
CHANGES += [events.DirDeletedEvent, events.DirMovedEvent]


class Watcher(FileSystemEventHandler):
    """It also stands in for the observer of MkDocs' server, which polls and cannot say what changed."""

    def __init__(self, root: Path) -> None:
        self.touched: set[Path] = set()
        self._digests: dict[Path, bytes] = {}
        self._listeners: list[FileSystemEventHandler] = []
        (root / "labs").mkdir(exist_ok=True)  # so that a course's first lab is seen
        self._followed = {root / name for name in ("docs", "labs", "theme", "src") if (root / name).is_dir()}
        self._observer = Observer()
        for folder in self._followed:
            self._observer.schedule(self, str(folder), recursive=True, event_filter=CHANGES)
        self.follow([root / "mkdocs.yml"])
        self._observer.start()
        self.stop = self._observer.stop

    def follow(self, files: Iterable[Path]) -> None:
        """Also watch these files, which labs have read, wherever they are."""
        for file in files:
            if file.parent.is_dir() and self._followed.isdisjoint([file, *file.parents]):
                self._observer.schedule(self, str(file.parent), event_filter=CHANGES)
                self._followed.add(file)

    def on_any_event(self, event: FileSystemEvent) -> None:
        for path in (Path(str(name)) for name in (event.src_path, event.dest_path) if name):
            if not NOISE.search(path.name) and not self._followed.isdisjoint([path, *path.parents]):
                self.touched.add(path)
                for listener in self._listeners:
                    listener.dispatch(FileModifiedEvent(str(path)))

    def take(self) -> set[Path]:
        """The files that differ from when they were last taken, so that a lab may rewrite one of its own."""
        self.touched -= (touched := self.touched.copy())
        before, self._digests = self._digests, self._digests | {path: _digest(path) for path in touched}
        return {path for path in touched if self._digests[path] != before.get(path)}

    def schedule(self, listener: FileSystemEventHandler, path: str, recursive: bool) -> None:
        self._listeners.append(listener)

    def start(self) -> None:
        """Tell the listeners of whatever was saved before they listened."""
        for path in self.touched.copy():
            self.on_any_event(FileModifiedEvent(str(path)))


def _digest(path: Path) -> bytes:
    try:
        return hashlib.sha256(path.read_bytes()).digest()
    except OSError:
        return b""
