"""Keeps the last books under a digest of their sources, so that the site never links a stale one."""

import hashlib
from pathlib import Path

from coursekit.read.source import source_files
from coursekit.read.toolkit import TOOLKIT

KEPT = Path(".cache", "book")


def edition(root: Path) -> str:
    folders = map(source_files, (root / "docs", root / "labs", TOOLKIT))
    content = b"".join(name.encode() + files[name].read_bytes() for files in folders for name in files)
    return hashlib.sha256(content).hexdigest()[:16]


def current_books(root: Path) -> dict[str, Path]:
    """The books that were made from the course exactly as it stands, by their place in the site."""
    books = source_files(root / KEPT / edition(root)) if (root / KEPT).is_dir() else {}
    return {f"book/{name}": path for name, path in books.items()}
