"""A replay as a program of its own."""

from tichu.client.replay.cursor import ReplayCursor
from tichu.client.settings import Settings
from tichu.client.ui.plain import has_screen


def run_replay(reel: ReplayCursor, settings: Settings, *, plain: bool = False) -> None:
    if plain or not has_screen():
        from tichu.client.ui.plain.command_loop import Talk
        from tichu.client.ui.plain.replay import PlainReplay

        talk = Talk()
        PlainReplay(talk, reel)
        talk.run()
        return
    import asyncio

    from tichu.client.ui.terminal.driver import show
    from tichu.client.ui.terminal.page_stack import PageStack
    from tichu.client.ui.terminal.replay import Replay

    stage = PageStack(settings)
    stage.open(Replay(stage, reel))
    asyncio.run(show(stage))
