"""The wheel holds all that runs, and nothing else."""

import subprocess
import sys
import zipfile

import pytest

from tests.conftest import ROOT
from tests.support.scenes import titles

PACKAGES = {"api", "graph", "nodes", "tools", "gofer"}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        yield wheel


@pytest.mark.parametrize("pattern", ["*.py", "replies.toml", "migrations/versions/*.py", "network.onnx", "py.typed"])
def test_the_wheel_holds_what_runs(wheel, pattern):
    needed = {path.relative_to(ROOT).as_posix() for package in PACKAGES for path in (ROOT / package).rglob(pattern)}
    assert needed
    assert needed <= set(wheel.namelist())


def test_the_wheel_holds_no_tests_and_no_training_code(wheel):
    tops = {name.partition("/")[0] for name in wheel.namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == PACKAGES


def test_the_wheel_installs_the_command(wheel):
    (entry_points,) = (name for name in wheel.namelist() if name.endswith("entry_points.txt"))
    assert b"gofer = api.cli:main" in wheel.read(entry_points)


def test_the_wheels_own_files_make_a_home_and_add_a_task(wheel, tmp_path, open_gofer):
    site = tmp_path / "site"
    wheel.extractall(site)

    def python(*args):
        return subprocess.check_output([sys.executable, *args], cwd=site, text=True)

    assert str(site) in python("-c", "import gofer; print(gofer.__file__)")
    assert "buy oat milk" in python("-m", "api.cli", "say", "add buy oat milk")
    assert titles(open_gofer()) == ["buy oat milk"]
