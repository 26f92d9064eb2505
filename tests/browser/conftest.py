import os
import shutil
import time

import pytest
from browser.editions import FIRST, SECOND, Host
from browser.engines import ENGINES, Tab, started
from browser.programs import give_up, program
from browser.reader import PATIENCE, SUB_PATH, Reader, serve
from browser.sample import FILES
from courses import ROOT, SmallCourse, make_course
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def chromium():
    """The shell has no window to set up for each test, which takes the whole browser a second or two."""
    path = os.environ.get("COURSE_CHROMIUM") or shutil.which("chromium-headless-shell") or program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """The first of pytest's workers to ask for a site builds it, and the others wait."""
    if not any(ROOT.glob(".vendor/bytecode-*")):
        give_up("the browser's packages are missing: run `course setup`")
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared

    def site(name, course_in):
        folder = shared / name
        try:
            folder.mkdir()
        except FileExistsError:
            while not (folder / "log").exists():
                time.sleep(0.2)
        else:
            log = "The build did not finish."
            try:
                log = course_in(folder).run("course", "build", "--site-dir", folder / "site").stdout
            finally:
                (folder / "log").write_text(log, encoding="utf-8")
        assert (folder / "site" / "index.html").exists(), (folder / "log").read_text(encoding="utf-8")
        return folder / "site"

    return site


@pytest.fixture(scope="session")
def real_site(built_once):
    return (
        ROOT / os.environ["COURSE_SITE"]
        if "COURSE_SITE" in os.environ
        else built_once("real", lambda _: SmallCourse(ROOT))
    )


@pytest.fixture(scope="session")
def sample_site(built_once):
    if "COURSE_SAMPLE_SITE" in os.environ:
        return ROOT / os.environ["COURSE_SAMPLE_SITE"]
    return built_once("sample", lambda folder: make_course(folder / "course", vendored=True).write_all(FILES))


@pytest.fixture
def visit(chromium):
    """Makes readers of a site. Afterwards, none may have met an error, a cookie or another origin."""
    readers = []

    def new_reader(site, **options):
        readers.append(Reader(chromium.new_context(**options), serve(site)))
        return readers[-1]

    yield new_reader
    faults = [fault for reader in readers for fault in reader.leave()]
    assert faults == []


@pytest.fixture
def reader(visit, sample_site):
    return visit(sample_site)


@pytest.fixture
def page(reader):
    return reader.open("study/sample.html")


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    with started(request.param) as driver:
        yield driver


@pytest.fixture
def tab(engine):
    """Opens a page of a site in each engine. A new port is a new origin, with no saved work."""
    servers = []

    def open_page(site, address):
        servers.append(serve(site))
        page = Tab(engine, f"http://127.0.0.1:{servers[-1].server_port}{SUB_PATH}/")
        page.open(address)
        return page

    yield open_page
    engine.get("about:blank")
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def first_edition(built_once):
    return built_once("first", lambda folder: make_course(folder / "course", vendored=True).write_all(FIRST))


@pytest.fixture(scope="session")
def second_edition(built_once, first_edition):
    """Built after the first, since servers tell browsers of a change by a file's time."""
    return built_once(
        "second", lambda folder: make_course(folder / "course", vendored=True).write_all(SECOND)
    )


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path / "published")
