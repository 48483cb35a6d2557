"""A replay as a program of its own."""

from tichu.client.plain import has_screen
from tichu.client.replay.reel import Reel
from tichu.client.settings import Settings


def run_replay(reel: Reel, settings: Settings, *, plain: bool = False) -> None:
    if plain or not has_screen():
        from tichu.client.plain.replay import PlainReplay
        from tichu.client.plain.talk import Talk

        talk = Talk()
        PlainReplay(talk, reel)
        talk.run()
        return
    import asyncio

    from tichu.client.replay.page import Replay
    from tichu.client.screens.stage import Stage
    from tichu.client.screens.terminal import show

    stage = Stage(settings)
    stage.open(Replay(stage, reel))
    asyncio.run(show(stage))
