"""Take each guard out of a scratch copy, and see its test fail.

python -m tests.system.security.guards [a word from a file's or a test's name]
"""

import multiprocessing
import os
import shutil
import sys
import tempfile
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
SLOW_TO_IMPORT = ("asyncio", "cryptography.hazmat.primitives.asymmetric.ed25519", "wcwidth", "zmq")
SECONDS = 120


def guards():
    _comment, *paragraphs = Path(__file__).with_suffix(".txt").read_text("utf-8").split("\n\n")
    for paragraph in paragraphs:
        heading, guard, without = paragraph.splitlines()
        yield *heading.split(), guard, without


def run_test(tree, test):
    (path,) = (p for p in tree.glob("tests/**/test_*.py") if f"def {test}(" in p.read_text("utf-8"))
    os.chdir(tree)
    os.environ.update(PYTHONPATH=str(tree), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    os.environ.update(TICHU_TEST_PATIENCE="10")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.path.insert(0, str(tree))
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


def outcome_without(tree, file, test, guard, without):
    path = tree / "tichu" / file
    source = path.read_text("utf-8")
    if source.count(guard) != 1:
        return "MOVED"
    rewrite(path, source.replace(guard, without))
    try:
        return outcome(tree, test)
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
        for file, test, guard, without in guards():
            if not words or any(word in file + test for word in words):
                outcomes.append(outcome_without(tree, file, test, guard, without))
                print(f"{outcomes[-1]:8}{test}: {guard}", flush=True)
    pinned = outcomes.count("fails") + outcomes.count("hangs")
    print(f"{pinned} of {len(outcomes)} guards are pinned by their test.")
    return pinned < len(outcomes)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
