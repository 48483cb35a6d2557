"""How far real processes have come, as their journals tell it."""

import sqlite3
import time
from contextlib import closing

from tests.support.processes import PATIENCE
from tichu.protocol.game.record import read_record
from tichu.protocol.storage.journal import FILE_NAME


def journal(data_dir):
    """That of the folder's one player, or else of its host; or None."""
    return max(data_dir.rglob(FILE_NAME), default=None)


def progress(data_dir):
    """How many entries the journal holds. Looking changes nothing."""
    if (path := journal(data_dir)) is None:
        return 0
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            return database.execute("SELECT count(*) FROM entries").fetchone()[0]
    except sqlite3.OperationalError:  # it is just being made
        return 0


def wait_until(condition, seconds=PATIENCE):
    """Returns how long it took."""
    start = time.monotonic()
    while not condition():
        assert time.monotonic() - start < seconds, "it never came to that"
        time.sleep(0.02)
    return time.monotonic() - start


def agreed_record(data_dirs):
    """Requires the same finished game, with nothing amiss, in each folder. Returns its audit."""
    paths = [path for folder in data_dirs for path in folder.glob("records/*.tichu")]
    assert len(paths) == len(data_dirs), paths
    assert len({path.read_bytes() for path in paths}) == 1
    audit = read_record(paths[0])
    assert audit.game.decided and not audit.findings, audit.findings
    return audit
