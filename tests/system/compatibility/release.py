"""This module takes the released version out of this repository's history, and installs it."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import ENVIRONMENT

ROOT = Path(__file__).parents[3]
COMMIT = "88faaf703cddde0d38a652ddc70c0a7e99768de0"
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


def git(*arguments):
    return subprocess.check_output(["git", "-C", ROOT, *arguments])


def require_history():
    try:
        git("cat-file", "-e", COMMIT)
    except (OSError, subprocess.CalledProcessError):
        pytest.exit(
            f"The released commit {COMMIT[:7]} is not in this checkout's history. "
            "Use a git clone, and in a shallow one run `git fetch --unshallow` first.",
            returncode=1,
        )


def released_files(folder):
    """Return the path and the bytes of each file that the release had in a folder."""
    names = git("ls-tree", "-r", "-z", "--name-only", COMMIT, folder).decode().split("\0")
    return {name: git("cat-file", "blob", f"{COMMIT}:{name}") for name in names if name}


def install(folder):
    """Install the release into a new virtual environment, and return the folder of its commands."""
    source, venv = folder / "release.zip", folder / "venv"
    git("archive", "--prefix=release/", f"--output={source}", COMMIT)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet", "--python", venv]
    subprocess.run([*pip, "install", "--no-compile", source], check=True)
    # With today's code on PYTHONPATH, the checks would only compare that code with itself.
    where = [venv / SCRIPTS / "python", "-c", "import tichu.host; print(tichu.host.__file__)"]
    imported = subprocess.check_output(where, cwd=folder, env=ENVIRONMENT, text=True).strip()
    assert Path(imported).resolve().is_relative_to(venv.resolve()), imported
    return venv / SCRIPTS
