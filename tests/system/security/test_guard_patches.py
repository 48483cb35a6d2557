"""Every patch in guards.txt still applies. `guards.py`, which is slow, runs their tests."""

import pytest

from tests.system.security.guards import Guard, StalePatch, guards, patched_source


@pytest.mark.parametrize("guard", list(guards()), ids=lambda guard: guard.test)
def test_the_patch_still_applies(guard):
    assert guard.replacement != guard.text
    assert guard.replacement in patched_source(guard)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"file": "moved.py"}, "there is no moved.py"),
        ({"text": "x > 9"}, "has 0 times"),
        ({"text": "x"}, "has 2 times"),
        ({"replacement": "if"}, "does not compile"),
        ({"test": "test_renamed"}, "0 tests are called"),
    ],
)
def test_a_stale_patch_is_noticed(tmp_path, change, complaint):
    (tmp_path / "check.py").write_text("x = 1\nassert x > 0\n")
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "test_check.py").write_text("def test_check(): ...\n")
    guard = Guard("check.py", "test_check", "x > 0", "True")
    assert patched_source(guard, tmp_path) == "x = 1\nassert True\n"
    with pytest.raises(StalePatch, match=complaint):
        patched_source(guard._replace(**change), tmp_path)
