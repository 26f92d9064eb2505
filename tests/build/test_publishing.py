import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from courses import SCRIPTS, cell, make_course, snapshot, wait_for

from coursekit.problems import CourseError
from coursekit.write import publishing


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("good"))
    course.write("docs/old.md", "# Old")
    assert course.run("mkdocs", "build").returncode == 0
    return course.root / "site"


@pytest.fixture
def site(course, good):
    return shutil.copytree(good, course.root / "site")


def test_a_build_replaces_its_own_files_and_keeps_hidden_ones(course, site):
    course.write("site/.git/HEAD", "mine")
    assert course.run("course", "build").returncode == 0
    assert not (site / "old.html").exists()
    assert course.read("site/.git/HEAD") == "mine"


@pytest.mark.parametrize("program", ["course", "mkdocs"])
def test_a_folder_of_someones_files_is_refused(course, tmp_path, program):
    theirs = tmp_path / "thesis"
    theirs.mkdir()
    (theirs / "draft.tex").write_text("Years of work.")
    before = snapshot(theirs)
    result = course.run(program, "build", "--site-dir", theirs)
    assert (result.returncode, snapshot(theirs)) == (1, before)
    assert "such as draft.tex" in result.stdout


@pytest.mark.parametrize("name", ["notes.txt", "assets/notes.txt", "verified.txt"])
def test_a_file_added_to_a_built_site_is_not_lost(site, name):
    (site / name).write_text("Mine.")
    with pytest.raises(CourseError, match="no build of the course wrote"):
        publishing.stage(site)


def publish(site, *names):
    staging = publishing.stage(site)
    for name in names:
        (staging / name).mkdir()
        (staging / name / "page.html").write_text(str(names))
    publishing.publish(staging, site, "Verified.")


@pytest.mark.parametrize("error", [KeyboardInterrupt, PermissionError])
@pytest.mark.parametrize("renames", range(8))
def test_a_swap_that_is_interrupted_or_refused_puts_the_last_site_back(tmp_path, monkeypatch, renames, error):
    def failing(origin, target):
        if next(counter) == renames:
            raise error
        rename(origin, target)

    site, rename, counter = tmp_path / "site", Path.rename, iter(range(99))
    publish(site, "a", "b", "c")
    before = snapshot(site)
    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(error):
        publish(site, "b", "c", "d")
    assert snapshot(site) == before


def test_a_site_that_cannot_be_put_back_is_kept_and_its_place_is_told(tmp_path, monkeypatch):
    def refusing(origin, target):
        if next(counter) >= 2:
            raise PermissionError
        rename(origin, target)

    site, rename, counter = tmp_path / "site", Path.rename, iter(range(99))
    publish(site, "a", "b", "c")
    before = sorted(snapshot(site).values())
    monkeypatch.setattr(Path, "rename", refusing)
    with pytest.raises(CourseError, match="The rest of it is in"):
        publish(site, "d")
    assert sorted(data for path, data in snapshot(site).items() if "new" not in path.parts) == before


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM", "SIGKILL"])
def test_an_interrupted_build_leaves_the_last_site_and_no_process(course, site, name):
    before, note = snapshot(site), course.write("lab.pid", "")
    code = (
        f"import os, pathlib, time\npathlib.Path({str(note)!r}).write_text(str(os.getpid()))\ntime.sleep(90)"
    )
    course.write("docs/slow.md", cell(code))

    def heed_signals():
        """A background job ignores interrupts, and nohup hang-ups. The build would inherit that."""
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    with subprocess.Popen(
        [SCRIPTS / "mkdocs", "build", "--quiet"],
        cwd=course.root,
        start_new_session=True,
        preexec_fn=heed_signals,
    ) as build:
        wait_for(note.read_text)
        # Ctrl-C and a closed terminal reach the whole group; kill reaches one process.
        (os.killpg if name in {"SIGINT", "SIGHUP"} else os.kill)(build.pid, getattr(signal, name))
        assert build.wait(20) != 0
    wait_for(lambda: not psutil.pid_exists(int(note.read_text())))
    assert snapshot(site) == before
    assert name in {"SIGHUP", "SIGKILL"} or not list(course.root.glob(".site-*"))
