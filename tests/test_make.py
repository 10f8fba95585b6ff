"""The Makefile, in a folder whose pip and holecard only say how they were called."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.windows import posix_only

ROOT = Path(__file__).parents[1]

pytestmark = [posix_only, pytest.mark.skipif(not shutil.which("make"), reason="needs make")]


def script(path, line):
    Path(path).write_text(f"#!/bin/sh\n{line}\n", "utf-8")
    Path(path).chmod(0o755)


def make(*arguments):
    return subprocess.run(["make", "-s", *arguments], capture_output=True, text=True)


@pytest.fixture(autouse=True)
def clone(no_outside_settings, monkeypatch):
    monkeypatch.delenv("MAKEFLAGS", raising=False)  # from a `make test` around this one
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, name)


@pytest.mark.parametrize(("env", "installed"), [("DISCORD_TOKEN=x", ["."]), ("", [".", ".[demo]"])])
def test_make_run_installs_the_demo_only_without_a_token(env, installed):
    Path(".venv/bin").mkdir(parents=True)
    script(".venv/bin/python", f'exec "{sys.executable}" "$@"')
    script(".venv/bin/pip", 'echo "$6"')
    script(".venv/bin/holecard", 'echo "holecard $*"')
    Path(".env").write_text(env, "utf-8")
    assert make("run").stdout.splitlines() == [*installed, "holecard run --or-demo"]


@pytest.mark.parametrize("minor", [10, 15])
def test_a_python_that_does_not_work_is_refused_before_anything_is_installed(minor):
    posing = f"import sys; sys.version_info = (3, {minor}, 0)"
    script("python", f'exec "{sys.executable}" -c "{posing}; $2"')
    refused = make("run", "PYTHON=./python")
    assert f"Holecard needs Python 3.11 to 3.14, and this is 3.{minor}. Install" in refused.stderr
    assert refused.returncode != 0
    assert not Path(".venv").exists()


def test_pip_and_the_readme_give_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == ">=3.11,<3.15"
    assert "Python 3.11 to 3.14" in (ROOT / "README.md").read_text("utf-8")
