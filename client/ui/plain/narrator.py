"""This module tells a round as it goes, each event once, and says what there is to decide."""

from collections.abc import Iterator
from dataclasses import replace

from tichu.client.model.seat_status import FEW_CARDS
from tichu.client.model.selection import wish_warning
from tichu.client.model.table import TableModel, TableStep
from tichu.client.model.table_snapshot import TableSnapshot
from tichu.client.text.cards import combo_words, count_words, face_words
from tichu.client.text.events import event_words
from tichu.client.ui.plain import describe
from tichu.engine.board import Board
from tichu.engine.combos import read
from tichu.engine.events import CardsPlayed, Event, GrandDecided, PickedUp, Pushed, RoundEnded
from tichu.engine.legality import legal_plays
from tichu.engine.view import View
from tichu.protocol.text.language import _


class Narrator:
    """A `Narrator` remembers how much of a round it has told."""

    def __init__(self, snapshot: TableSnapshot) -> None:
        self.snapshot, self._told = snapshot, Board(snapshot.board.rules, snapshot.board.totals)

    def news(self, snapshot: TableSnapshot) -> list[str]:
        """Return what has happened since the last call, with the rest of an earlier round."""
        lines = []
        if snapshot.board is not self.snapshot.board and snapshot.take_backs:
            still_true = snapshot.board.log[: min(len(self._told.log), snapshot.take_backs[-1][0])]
            self._told = Board(snapshot.board.rules, snapshot.board.totals)
            for event in still_true:
                self._told.apply(event)
        elif snapshot.board is not self.snapshot.board:
            lines += self._catch_up()
            self._told = Board(snapshot.board.rules, snapshot.board.totals)
            if snapshot.board.log and snapshot.heading:
                lines.append(snapshot.heading.capitalize() + ".")
        self.snapshot = snapshot
        return lines + self._catch_up()

    def _catch_up(self) -> list[str]:
        lines: list[str] = []
        for event in self.snapshot.board.log[len(self._told.log) :]:
            lines += self._lines(event)
            self._told.apply(event)
        return lines

    def _lines(self, event: Event) -> Iterator[str]:
        board, snapshot, view = self._told, self.snapshot, self.snapshot.view
        if isinstance(event, GrandDecided) and not event.called:
            return
        if view and isinstance(event, Pushed | PickedUp) and event.seat == view.seat:
            event = replace(event, cards=view.gave if isinstance(event, Pushed) else view.got)
        line = event_words(event, board, snapshot.names, snapshot.me, face_words)
        if isinstance(event, CardsPlayed):
            combo = read(event.cards, event.phoenix_as, board.top)
            assert combo is not None
            line = line.replace(combo_words(combo), describe.play_words(combo), 1)
            left = board.counts[event.seat] - combo.size
            if 0 < left <= FEW_CARDS and event.seat != snapshot.me:
                line += " " + _("{cards} left.").format(cards=count_words(left))
        yield line
        if isinstance(event, RoundEnded):
            yield from describe.summary_lines(snapshot)


def turn_lines(table: TableModel, view: View) -> list[str]:
    """Say what an awaited seat must decide. In play the hand is last, to be cut short."""
    hand = describe.hand_line(view.hand)
    if table.step is TableStep.GRAND:
        return [hand, f"{_('Grand Tichu?')} {_('Type yes or no.')}"]
    if table.step is TableStep.PUSH:
        names = ", ".join(table.snapshot.names[s] for s in view.board.rules.receivers(view.seat))
        return [hand, _("Type one card for each, in this order: {names}.").format(names=names)]
    turn = f"{_('Your turn.')} {describe.trick_line(table.snapshot)}"
    if not legal_plays(view):
        return [turn, _("Nothing in your hand beats this. Type pass.")]
    return [turn, wish_warning(view), hand]
