"""Names each edition of the site, so that a browser can keep one whole and never mix two."""

import hashlib
import json
from pathlib import Path

from coursekit.read.source import source_files

UNSEALED, WORKER = b"--edition--", "service-worker.js"
# Hosts answer for these in ways of their own, and no reader needs them.
NOT_SAVED = {"404.html", "sitemap.xml", "sitemap.xml.gz", WORKER}


def _digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(files[name]).hexdigest()[:16] for name in sorted(files)}


def joint_digest(files: dict[str, bytes]) -> str:
    return hashlib.sha256(json.dumps(_digests(files)).encode()).hexdigest()[:12]


def seal(site: Path) -> None:
    """Stamp the finished site with its edition, and list the files that a saved copy must hold."""
    files = {name: path.read_bytes() for name, path in source_files(site).items()}
    digests = _digests(saved := {name: content for name, content in files.items() if name not in NOT_SAVED})
    edition = joint_digest({"digests": json.dumps(digests).encode(), WORKER: files[WORKER]})
    for name, content in files.items():
        if name.endswith((".html", WORKER)) and UNSEALED in content:
            (site / name).write_bytes(content.replace(UNSEALED, edition.encode(), 1))
            # Some hosts add to a page as they send it, so a page is known by its stamp.
            digests |= {name: edition} if name in saved else {}
    summary = json.dumps({"edition": edition, "bytes": sum(map(len, saved.values()))}).encode()
    digests |= _digests({"edition.json": summary})
    (site / "edition.json").write_bytes(summary)
    (site / "files.json").write_bytes(json.dumps({"edition": edition, "files": digests}).encode())
