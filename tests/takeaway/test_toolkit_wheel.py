"""The toolkit's wheel installs, and works with nothing but the few packages that it asks for."""

import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from courses import ROOT
from packaging.requirements import Requirement

from coursekit.browser.wheel import toolkit_wheel
from coursekit.read.toolkit import WHEEL


def needed(requirements):
    """The installed distributions that these bring, directly or not."""
    found = {}
    for requirement in map(Requirement, requirements or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            found |= {distribution.name: distribution} | needed(distribution.requires)
    return found


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toolkit")
    (file := folder / Path(WHEEL).name).write_bytes(toolkit_wheel())
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--no-compile", "--target", folder / "packages", file], check=True)
    return next(metadata.distributions(path=[str(folder / "packages")]))


def test_it_brings_at_most_ten_packages_which_the_course_also_needs(installed):
    assert 1 + len(needed(installed.requires)) <= 10
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    required = {Requirement(line) for line in installed.requires if "extra" not in line}
    assert len(required) == 5 and required <= set(map(Requirement, project["dependencies"]))
    assert "MIT" in installed.read_text("licenses/LICENSE")


def test_the_command_works_with_only_those_packages(installed, tmp_path):
    packages = Path(installed.locate_file(""))
    for distribution in needed(installed.requires).values():
        for name in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            (packages / name).symlink_to(distribution.locate_file(name))

    def evidence(*arguments):
        # Without the site module, nothing else that is installed can be imported.
        command = [sys.executable, "-S", packages / "bin/evidence", *arguments]
        return subprocess.check_output(
            command, cwd=tmp_path, env={"PYTHONPATH": str(packages)}, encoding="utf-8"
        )

    logs = [ROOT / f"tests/evidence/logs/inspect/{name}.eval" for name in ("none", "filter")]
    printed = evidence(
        "report", *logs, "--success", "includes", "--success-value", "C", "--html", "report.html"
    )
    assert "16 of 20" in printed and "4 of 19" in printed
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert installed.version in evidence("--version")
