"""The processes that run labs and draw figures, when they loop, are suspended or die."""

import contextlib
import os
import subprocess
import sys

import psutil
import pytest
from courses import SCRIPTS, cell, wait_for

from coursekit.cells import Code
from coursekit.model import Job, Step
from coursekit.run.runner import Runner


def test_a_looping_lab_is_ended_with_no_signal_to_its_supervisor(tmp_path, monkeypatch):
    """On Windows a signal would kill the supervisor outright, and leave the lab running."""
    monkeypatch.setattr(subprocess.Popen, "send_signal", lambda *_: pytest.fail("a signal was sent"))
    note = tmp_path / "pid"
    code = "import os, pathlib\npathlib.Path('pid').write_text(str(os.getpid()))\nwhile True: os.getpid()"
    with Runner() as runner:
        runner.submit(Job((Step("cell", Code("loop", code)),), tmp_path / "lab.py"))
        wait_for(lambda: note.exists() and note.read_text())
    assert not psutil.pid_exists(int(note.read_text()))


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_a_check_that_is_suspended_while_a_result_is_sent_carries_on(course):
    """A signal cuts a write short, and an unbuffered stream drops the rest."""
    note, output = course.write("lab.pid", ""), "\n".join(["x" * 89] * 1000)
    code = (
        f"import os, pathlib, time\nnote = pathlib.Path({str(note)!r})\nnote.write_text(str(os.getpid()))\n"
        "while note.exists(): time.sleep(0.01)\nfor row in range(1000): print('x' * 89)"
    )
    course.write("docs/long.md", cell(code, output))
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    check = psutil.Popen([SCRIPTS / "course", "check"], cwd=course.root, env=environment)
    try:
        wait_for(note.read_text)
        supervisor = (lab := psutil.Process(int(note.read_text()))).parent()
        check.suspend()
        note.unlink()
        wait_for(lambda: not lab.is_running() and supervisor.status() == psutil.STATUS_SLEEPING)
        supervisor.suspend()
        wait_for(lambda: supervisor.status() == psutil.STATUS_STOPPED)
        supervisor.resume()
        check.resume()
        assert check.wait(20) == 0
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            check.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_a_process_that_dies_is_reported_and_replaced(tmp_path):
    def job(code):
        return Job((Step("cell", Code("cell", code)),), tmp_path / "lab.py")

    bars = "from evidence import charts\ncharts.show(charts.bars({'a': 0.5}, x_title='Share'))"
    before = psutil.Process().children()
    with Runner() as runner:
        assert "<svg" in runner.submit(job(bars)).result().results[0].figures[0].svg
        for process in set(psutil.Process().children()) - set(before):
            process.kill()
            wait_for(lambda process=process: process.status() == psutil.STATUS_ZOMBIE)
        killing = job("import os\nos.kill(os.getppid(), 9)")
        assert runner.submit(killing).result().stopped == "ended the process that was supervising it"
        assert "<svg" in runner.submit(job(bars)).result().results[0].figures[0].svg
