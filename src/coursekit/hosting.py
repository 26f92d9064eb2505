"""Serves a built site on this machine, whatever types the system gives to its files."""

import mimetypes
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from coursekit.problems import CourseError, short


class Handler(SimpleHTTPRequestHandler):
    # Python's own table. It otherwise asks the system, and some Windows machines call a script text/plain.
    extensions_map = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # a site that is rebuilt shows at once
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


def server_for(site: Path, port: int) -> ThreadingHTTPServer:
    if not (site / "index.html").is_file():
        raise CourseError(f"{short(site)} holds no built site. Run `course build`, or name its folder.")
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(site)))
    except OSError as error:
        raise CourseError(f"Port {port} cannot be used ({error.strerror}). Try another --port.") from error
