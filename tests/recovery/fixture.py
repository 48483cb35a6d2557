"""The stored fixture of an unfinished game. To remake it: python -m tests.recovery.fixture

Once a format has been released its fixture stays as it is, and the next format gets a new one.
"""

import shutil
import tempfile
from pathlib import Path

from tests.processes import Party
from tests.recovery.guests import guest, play_until
from tichu.protocol import wire
from tichu.protocol.game import Stage
from tichu.protocol.keyring import LOCK_FILE
from tichu.protocol.store import FORMAT

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIXTURE = FIXTURES / f"unfinished-{FORMAT}"


async def play_into_the_second_round(party):
    def far_enough():
        game, view = session.game, session.view
        second = game and game.stage is Stage.PLAYING and game.round_number == 2
        return second and view.board.played and view.seat in view.board.awaited()

    async with guest(party, "Ana") as connection:
        session = connection.session
        await play_until(connection, far_enough)


def main():
    """Two data folders: that of a host with three bots, and that of its guest Ana."""
    with tempfile.TemporaryDirectory() as folder, Party(Path(folder)) as party:
        host = party.host("--bots", 3, "--level", "easy", "--rounds", 2)
        wire.run(play_into_the_second_round(party))
        host.terminate()
        host.wait()
        shutil.rmtree(FIXTURE, ignore_errors=True)
        shutil.copytree(folder, FIXTURE, ignore=shutil.ignore_patterns(LOCK_FILE))


if __name__ == "__main__":
    main()
