import asyncio
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor

import pytest

from tichu.client.commands import main
from tichu.protocol.runtime import failure_log, zmq_asyncio
from tichu.protocol.runtime.bot_workers import new_pool
from tichu.protocol.runtime.cli import run_command
from tichu.protocol.runtime.failure_log import failure_log_enabled, log_failure, log_to

SECRETS = ("Dragon", "Phoenix", "maple-otter")


def leak():
    hand = "Dragon Phoenix"
    error = KeyError(f"{hand}\n  File 'maple-otter', line 1, in Dragon")
    error.add_note(hand)
    raise error from ValueError("the code is maple-otter")


def caught(function, *arguments):
    with pytest.raises(BaseException) as failure:
        function(*arguments)
    return failure.value


def without_secrets(text):
    assert [secret for secret in SECRETS if secret in text] == []
    return text


def read(log):
    return without_secrets(log.read_text("utf-8"))


@pytest.fixture
def log(tmp_path):
    with failure_log_enabled():
        log_to(tmp_path / "data")
        yield tmp_path / "data" / "tichu.log"


def test_an_entry_has_types_and_frames_but_no_message(log):
    assert log_failure("Dealing failed", ExceptionGroup("Dragon", [caught(leak)])) == log
    line = leak.__code__.co_firstlineno + 4
    for part in ("Dealing failed", "KeyError", f'"{__file__}", line {line}, in leak', "ValueError"):
        assert part in read(log)


def test_the_files_stay_bounded_and_keep_the_latest(log, monkeypatch):
    monkeypatch.setattr(failure_log, "MAX_BYTES", 4000)
    for number in range(100):
        log_failure(f"Failure {number}", caught(leak))
    assert sorted(path.name for path in log.parent.iterdir()) == ["tichu.log", "tichu.log.1"]
    assert all(path.stat().st_size < 4100 for path in log.parent.iterdir())
    assert "Failure 99" in read(log)


def test_an_endless_recursion_or_chain_makes_a_short_entry(log):
    def recur():
        recur()

    error = caught(recur)
    error.__cause__ = error
    log_failure("Recursion", error)
    assert 50 < len(read(log).splitlines()) < 600


def test_a_log_that_cannot_be_opened_is_given_up_silently(log, capsys):
    log.mkdir(parents=True)
    assert log_failure("Dealing failed", caught(leak)) is None
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_so_is_one_on_a_full_disk(log, capsys):
    log.parent.mkdir()
    log.symlink_to("/dev/full")
    assert log_failure("Dealing failed", caught(leak)) is None
    assert capsys.readouterr() == ("", "")


def test_nothing_is_written_outside_a_command(tmp_path, monkeypatch):
    monkeypatch.setenv("TICHU_DATA_DIR", str(tmp_path))
    assert log_failure("Dealing failed", caught(leak)) is None
    assert list(tmp_path.iterdir()) == []


def test_a_workers_frames_reach_the_log_and_a_dead_worker_is_replaced(log):
    with new_pool(1) as pool:
        assert isinstance(pool.submit(os._exit, 1).exception(), BrokenExecutor)
        log_failure("The hint failed", pool.submit(json.loads, "Dragon maple-otter").exception())
    assert "in a worker process: json.decoder.JSONDecodeError" in read(log)
    assert "in JSONDecoder.raw_decode" in read(log)


def test_callbacks_and_threads_are_logged_and_print_nothing(log, capsys):
    async def background():
        asyncio.get_running_loop().call_soon(leak)
        thread = threading.Thread(target=leak)
        thread.start()
        thread.join()
        await asyncio.sleep(0)

    zmq_asyncio.run(background())
    assert "A thread failed" in read(log) and "asyncio reported an exception" in read(log)
    assert capsys.readouterr() == ("", "")


def test_a_crashed_command_names_the_log_and_the_doctor_does_too(tmp_path, monkeypatch, capsys):
    def doctor():
        main(["doctor", "--json", "--host", "127.0.0.1", "--data-dir", str(tmp_path)])
        lines = map(json.loads, capsys.readouterr().out.splitlines())
        return next(line for line in lines if line.get("check") == "log")

    async def reachable(*_):
        return True

    log = tmp_path / "tichu.log"
    monkeypatch.setattr("tichu.client.joining.diagnose.Examination._check_given", reachable)
    assert doctor() == {"check": "log", "status": "ok", "seen": f"no fault so far in {log}"}
    monkeypatch.setattr("tichu.client.commands.stats.run", lambda _: leak())
    assert main(["stats", "--data-dir", str(tmp_path)]) == 1
    (line,) = without_secrets(capsys.readouterr().err).splitlines()
    assert "KeyError" in line and line.endswith(str(log))
    assert "in leak" in read(log)
    check = doctor()
    assert check["status"] == "note" and check["seen"].endswith(str(log))


def test_without_a_log_a_crashed_command_prints_its_frames(tmp_path, monkeypatch, capsys):
    (tmp_path / "tichu.log").mkdir()
    monkeypatch.setenv("TICHU_DATA_DIR", str(tmp_path))
    assert run_command(leak) == 1
    assert "in leak" in without_secrets(capsys.readouterr().err)


def test_a_command_that_does_not_fail_loads_no_logging():
    program = (
        "import sys; from tichu.protocol.runtime.cli import run_command; run_command(int); "
        "print(sorted({'logging', 'traceback'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
