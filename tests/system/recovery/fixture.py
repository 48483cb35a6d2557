"""The stored fixture of an unfinished game. To remake it: python -m tests.system.recovery.fixture

Once a format has been released its fixture stays as it is, and the next format gets a new one.
"""

import shutil
import tempfile
from pathlib import Path

from tests.support.processes import Party
from tests.system.recovery.guests import guest, play_until
from tichu.protocol.game.state import GameStage
from tichu.protocol.runtime import zmq_asyncio
from tichu.protocol.storage.data_dir import LOCK_FILE
from tichu.protocol.storage.journal import FORMAT

FIXTURES = Path(__file__).parents[2] / "fixtures"
FIXTURE = FIXTURES / f"unfinished-{FORMAT}"


async def play_into_the_second_round(party):
    def far_enough():
        game, view = session.game, session.view
        second = game and game.stage is GameStage.PLAYING and game.round_number == 2
        return second and view.board.played and view.seat in view.board.awaited()

    async with guest(party, "Ana") as connection:
        session = connection.session
        await play_until(connection, far_enough)


def main():
    """Two data folders: that of a host with three bots, and that of its guest Ana."""
    with tempfile.TemporaryDirectory() as folder, Party(Path(folder)) as party:
        host = party.host("--bots", 3, "--level", "easy", "--rounds", 2)
        zmq_asyncio.run(play_into_the_second_round(party))
        host.terminate()
        host.wait()
        shutil.rmtree(FIXTURE, ignore_errors=True)
        shutil.copytree(folder, FIXTURE, ignore=shutil.ignore_patterns(LOCK_FILE))


if __name__ == "__main__":
    main()
