"""This command removes each guard in guards.txt from a scratch copy, and expects its test to fail.

python -m tests.system.security.guards [a word from a file's or a test's name]
"""

import multiprocessing
import os
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from functools import cache
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[3]
SLOW_TO_IMPORT = ("asyncio", "cryptography.hazmat.primitives.asymmetric.ed25519", "wcwidth", "zmq")
SECONDS = 120


class Guard(NamedTuple):
    """A `Guard` names a check in the source, a patch that removes it, and its test."""

    file: str
    test: str
    text: str
    replacement: str


class StalePatch(Exception):
    """A paragraph of guards.txt no longer fits the source or the tests."""


def guards():
    _comment, *paragraphs = Path(__file__).with_suffix(".txt").read_text("utf-8").split("\n\n")
    for paragraph in paragraphs:
        heading, text, replacement = paragraph.splitlines()
        yield Guard(*heading.split(), text, replacement)


@cache
def files_by_test(tree):
    found = defaultdict(list)
    for path in tree.glob("tests/**/test_*.py"):
        for name in re.findall(r"^def (test_\w+)\(", path.read_text("utf-8"), re.MULTILINE):
            found[name].append(path)
    return found


def patched_source(guard, root=ROOT):
    """Return the guard's file with the guard removed. Raise `StalePatch` if that cannot be done."""
    if (count := len(files_by_test(root)[guard.test])) != 1:
        raise StalePatch(f"{count} tests are called {guard.test}")
    if not (root / guard.file).is_file():
        raise StalePatch(f"there is no {guard.file}")
    source = (root / guard.file).read_text("utf-8")
    if (count := source.count(guard.text)) != 1:
        raise StalePatch(f"{guard.file} has {count} times: {guard.text}")
    patched = source.replace(guard.text, guard.replacement)
    try:
        compile(patched, guard.file, "exec")
    except SyntaxError as error:
        raise StalePatch(f"{guard.file} does not compile without: {guard.text}") from error
    return patched


def run_test(tree, test):
    (path,) = files_by_test(tree)[test]
    os.chdir(tree)
    os.environ.update(PYTHONPATH=str(tree), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    os.environ.update(TICHU_TEST_PATIENCE="10")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.path.insert(0, str(tree))
    # Forget these packages, so that the tests are imported from the scratch copy.
    del sys.modules["tests"], sys.modules["tests.system"], sys.modules["tests.system.security"]
    os._exit(pytest.main(["-qx", "--tb=no", "--assert=plain", f"{path}::{test}"]))


def outcome(tree, test):
    child = multiprocessing.get_context("fork").Process(target=run_test, args=(tree, test))
    child.start()
    child.join(SECONDS)
    if child.is_alive():
        child.kill()
        return "hangs"
    return {0: "PASSES", pytest.ExitCode.TESTS_FAILED: "fails"}.get(child.exitcode, "BROKEN")


def rewrite(path, source):
    path.write_text(source, "utf-8")
    Path(cache_from_source(path)).unlink(missing_ok=True)


def outcome_without(tree, guard):
    try:
        patched = patched_source(guard)
    except StalePatch:
        return "STALE"
    path = tree / "tichu" / guard.file
    source = path.read_text("utf-8")
    rewrite(path, patched)
    try:
        return outcome(tree, guard.test)
    finally:
        rewrite(path, source)


def main(*words):
    for name in SLOW_TO_IMPORT:
        import_module(name)
    outcomes = []
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder)
        for package in ("engine", "protocol", "host", "client"):
            shutil.copytree(ROOT / package, tree / "tichu" / package)
        for other in ("tests", "docs"):
            shutil.copytree(ROOT / other, tree / other)
        shutil.copy(ROOT / "pyproject.toml", tree)
        assert outcome(tree, "test_an_honest_host_raises_no_alarm") == "PASSES"
        for guard in guards():
            if not words or any(word in guard.file + guard.test for word in words):
                outcomes.append(outcome_without(tree, guard))
                print(f"{outcomes[-1]:8}{guard.test}: {guard.text}", flush=True)
    pinned = outcomes.count("fails") + outcomes.count("hangs")
    print(f"{pinned} of {len(outcomes)} guards are pinned by their test.")
    return 0 if outcomes and pinned == len(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
