"""Telling a round as it goes, each event once, and saying when there is something to decide."""

from collections.abc import Iterator
from dataclasses import replace

from tichu.client.model.selection import wish_warning
from tichu.client.text.cards import combo_words, count_words, face_words
from tichu.client.text.events import event_words
from tichu.client.text.language import _
from tichu.client.ui.plain import describe
from tichu.client.ui.terminal.table.scene import Scene
from tichu.engine.board import Board, Phase
from tichu.engine.combos import read
from tichu.engine.events import CardsPlayed, Event, GrandDecided, PickedUp, Pushed, RoundEnded
from tichu.engine.legality import legal_plays
from tichu.engine.view import View

_FEW_CARDS = 3


class Narrator:
    def __init__(self, board: Board) -> None:
        self._told = Board(board.rules, board.totals)

    def news(self, scene: Scene) -> Iterator[str]:
        """What has happened on the scene's board since the last time."""
        for event in scene.board.log[len(self._told.log) :]:
            lines = list(self._lines(_with_own_cards(event, scene.view), scene))
            self._told.apply(event)
            yield from lines

    def _lines(self, event: Event, scene: Scene) -> Iterator[str]:
        board = self._told
        if isinstance(event, GrandDecided) and not event.called:
            return
        line = event_words(event, board, scene.names, scene.me, face_words)
        if isinstance(event, CardsPlayed):
            combo = read(event.cards, event.phoenix_as, board.top)
            assert combo is not None
            line = line.replace(combo_words(combo), describe.play_words(combo), 1)
            left = board.counts[event.seat] - combo.size
            if 0 < left <= _FEW_CARDS and event.seat != scene.me:
                line += " " + _("{cards} left.").format(cards=count_words(left))
        yield line
        if isinstance(event, RoundEnded):
            yield from describe.summary_lines(scene)


def prompt_lines(scene: Scene, view: View) -> Iterator[str]:
    """For a seat that is awaited. The hand comes last, where a listener can cut it short."""
    board = view.board
    if board.phase is not Phase.EXCHANGE:
        yield f"{_('Your turn.')} {describe.trick_line(scene)}"
        if not legal_plays(view):
            yield _("Nothing in your hand beats this. Type pass.")
            return
        if duty := wish_warning(view):
            yield duty
        yield describe.hand_line(view.hand)
        return
    yield describe.hand_line(view.hand)
    if not board.decided[view.seat]:
        yield f"{_('Grand Tichu?')} {_('Type yes or no.')}"
        return
    names = ", ".join(scene.names[seat] for seat in board.rules.receivers(view.seat))
    yield _("Type one card for each, in this order: {names}.").format(names=names)


def _with_own_cards(event: Event, view: View | None) -> Event:
    if view and isinstance(event, Pushed | PickedUp) and event.seat == view.seat:
        return replace(event, cards=view.gave if isinstance(event, Pushed) else view.got)
    return event
