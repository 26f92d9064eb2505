"""Starts the labs, and publishes the site only if nothing is wrong."""

import atexit
import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from coursekit.building import Build
from coursekit.check.verifying import Verification
from coursekit.previewing import Preview
from coursekit.problems import CourseError
from coursekit.read.course import read_course
from coursekit.run.runner import Runner
from coursekit.write import publishing

log = logging.getLogger("mkdocs.course")


@contextmanager
def _told_plainly() -> Iterator[None]:
    try:
        yield
    except (CourseError, OSError) as error:
        raise PluginError(str(error)) from error


def on_config(config: MkDocsConfig) -> None:
    """`course build` brings a verification that it has started, and a preview brings its earlier self."""
    config.extra["destination"] = Path(config.site_dir).resolve()
    if "build" not in config.extra:
        with _told_plainly():
            config.extra["build"] = _start(config)
    config.site_dir = str(config.extra["build"].folder)


def _start(config: MkDocsConfig) -> Build:
    cleanup = ExitStack()
    if command := click.get_current_context(silent=True):
        command.with_resource(cleanup)
    atexit.register(cleanup.close)  # when MkDocs is called as a library
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    root, destination = Path(config.config_file_path).parent.resolve(), config.extra["destination"]
    if not (verification := config.extra.get("verification")):
        verification = Verification(read_course(root), cleanup.enter_context(Runner()))
        verification.report_progress(log.info)
    if command and command.command.name == "serve":
        preview = Preview(verification, destination, log.info)
        cleanup.callback(preview.watcher.stop)
        return preview
    staging = publishing.stage(destination)
    cleanup.callback(publishing.discard, staging)
    return Build(verification, staging, log.info)


def on_post_build(config: MkDocsConfig) -> None:
    config.site_dir = str(config.extra["destination"])
    with _told_plainly():
        config.extra["build"].finish(config.extra["destination"])
