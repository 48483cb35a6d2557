"""This module runs a replay as a program of its own, on the full screen or in lines."""

from tichu.client.model.context import TYPED, UiContext
from tichu.client.replay.cursor import ReplayCursor
from tichu.client.settings import Settings
from tichu.client.ui.plain import has_screen


def run_replay(cursor: ReplayCursor, settings: Settings, *, plain: bool = False) -> None:
    if plain or not has_screen():
        from tichu.client.ui.plain.command_loop import CommandLoop
        from tichu.client.ui.plain.output import LineOutput
        from tichu.client.ui.plain.replay import PlainReplay

        ui, out = UiContext(settings, TYPED), LineOutput()
        CommandLoop(ui, out, PlainReplay(ui, out, cursor)).run()
        return
    from tichu.client.ui.terminal.driver import show
    from tichu.client.ui.terminal.replay import ReplayPage

    ui = UiContext(settings)
    show(ui, ReplayPage(ui, cursor))
