"""The lock files, and what installs from them."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LOCKS = {"requirements.txt": [], "requirements-dev.txt": ["test", "lint"]}


def pins(lock):
    return [line for line in (ROOT / lock).read_text().splitlines() if not line.startswith("#")]


@pytest.mark.parametrize(("lock", "extras"), LOCKS.items())
def test_a_lock_pins_what_the_project_asks_for_and_names_no_host(lock, extras):
    assert "//" not in (ROOT / lock).read_text()
    versions = dict(re.match(r"([\w-]+)==(\S+)", pin).groups() for pin in pins(lock))
    optional = [name for extra in extras for name in PROJECT["optional-dependencies"][extra]]
    for wanted in map(Requirement, [*PROJECT["dependencies"], *optional]):
        version = versions.get(canonicalize_name(wanted.name))
        assert version and version in wanted.specifier, f"Run scripts/lock for {wanted}."


def test_the_tests_run_on_the_versions_that_a_host_gets():
    assert set(pins("requirements.txt")) <= set(pins("requirements-dev.txt"))


def test_the_procfile_starts_from_the_source_on_a_supported_python(tmp_path):
    assert (ROOT / ".python-version").read_text().strip() in ("3.11", "3.12", "3.13")
    python, *arguments = shlex.split((ROOT / "Procfile").read_text().removeprefix("worker:"))
    assert python == "python"  # The buildpack installs the lock's packages, but not Navvu.
    started = subprocess.run(
        [sys.executable, *arguments],
        cwd=tmp_path,
        env={"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert "Set TELEGRAM_TOKEN or DISCORD_TOKEN" in started.stderr


@pytest.fixture
def install(tmp_path):
    """scripts/install in a clone, with a pip that notes its arguments and is never online."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", *LOCKS):
        shutil.copy(ROOT / name, tmp_path)
    pip = tmp_path / ".venv/bin/pip"
    pip.parent.mkdir(parents=True)
    pip.write_text('#!/bin/sh\necho "$@" >>calls\necho Collecting\necho Oops >&2\nexit $STATUS\n')
    pip.chmod(0o755)

    def run(status=0):
        variables = {"PATH": os.defpath, "PYTHON": sys.executable, "STATUS": str(status)}
        return subprocess.run(
            [tmp_path / "scripts/install"], env=variables, capture_output=True, text=True
        )

    return run


def test_installing_is_one_line_and_is_repeated_only_when_a_lock_changes(install, tmp_path):
    first, second = install(), install()
    assert (first.returncode, first.stdout, len(first.stderr.splitlines())) == (0, "", 1)
    assert (second.returncode, second.stderr) == (0, "")
    (tmp_path / "requirements.txt").write_text("rich==14.0.0\n")
    install()
    calls = (tmp_path / "calls").read_text().splitlines()
    assert len(calls) == 2
    assert all(f"--constraint {lock}" in calls[0] for lock in LOCKS)


def test_a_failed_installation_shows_pips_log_and_is_tried_again(install):
    failed = install(status=1)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Collecting\nOops\n" in failed.stderr
    assert "Installing" in install().stderr
