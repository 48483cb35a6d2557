"""This module is a live game in lines: the table, the pauses between rounds, and the result."""

from collections.abc import Iterator

from tichu.client.model.commands import by_id
from tichu.client.model.game import GameModel
from tichu.client.model.styled_text import text_of
from tichu.client.text.table import terms_words
from tichu.client.ui.plain import describe
from tichu.client.ui.plain.output import LineOutput
from tichu.client.ui.plain.table import PlainTable
from tichu.protocol.text.language import _
from tichu.protocol.wire.evening import Status


class PlainGame(PlainTable):
    """A `PlainGame` shows a `GameModel`. A latecomer hears how things stand, not every move."""

    def __init__(self, out: LineOutput, game: GameModel) -> None:
        super().__init__(out, game.table)
        self.game, state, snapshot = game, game.state, game.table.snapshot
        self._players, self._status, self._checked = state.players, Status(), len(state.results)
        self._asked_to_go_on = self._waiting = False
        self._compared_deal = b""
        begun = bool(state.results) or bool(snapshot.board.played)
        opening = _("The game is under way: {goal}.") if begun else _("The game begins: {goal}.")
        out.say(opening.format(goal=", ".join(terms_words(state.terms, state.began.take_backs))))
        for team in snapshot.teams:
            names = snapshot.team_members(team, _(" and "))
            out.say(_("{names} are partners.").format(names=names))
        out.say(snapshot.heading.capitalize() + "." if snapshot.board.log else "")
        if begun:
            self.narrator.news(snapshot)
            out.say(describe.score_line(snapshot, _("Game"), state.totals))
            self.describe()

    def tell_moves(self) -> None:
        super().tell_moves()
        self._say(*self._other_tables(), *self._checks(), *self._changes(), *self._result())

    def prompt(self) -> bool:
        asked, self._asked_to_go_on = self._asked_to_go_on, self.game.holds_up_next_round
        if asked or not self._asked_to_go_on:
            return super().prompt()
        self.on_empty_line()
        return True

    def on_empty_line(self) -> None:
        game = self.game
        if game.holds_up_next_round:
            self._say(_("Type next to go on, or replay to go through this round."))
            if "cut" in by_id(game.commands()):
                self._say(_("You cut the next deck. If you like, type cut and a number first."))
        elif game.live.session.status.resting or game.waits_for_other_tables:
            self._say(game.next_round_status()[0])
        else:
            super().on_empty_line()

    def _other_tables(self) -> Iterator[str]:
        game = self.game
        waited, self._waiting = self._waiting, game.waits_for_other_tables
        if self._waiting and not waited:
            yield game.next_round_status()[0]
        if game.comparison and game.comparison.here.deal != self._compared_deal:
            self._compared_deal = game.comparison.here.deal
            yield from game.comparison_lines(_(" and "))

    def _checks(self) -> Iterator[str]:
        state = self.game.state
        self._checked = min(self._checked, len(state.results))
        for result in state.results[self._checked :]:
            line = self.game.check_line(result)
            tone = line[0][1]
            if tone == "dim":  # it is not checked yet
                return
            self._checked += 1
            if tone == "bad" or not state.over:
                yield text_of(line)

    def _changes(self) -> Iterator[str]:
        state, status = self.game.state, self.game.live.session.status
        players, was = self._players, self._status
        self._players, self._status = state.players, status
        for old, new in zip(players, state.players, strict=True):
            if old.key != new.key:
                yield _("{name} takes the seat of {other}.").format(name=new.name, other=old.name)
            elif old.bot != new.bot:
                sentence = _("A bot plays for {name}.") if new.bot else _("{name} plays again.")
                yield sentence.format(name=new.name)
        if was.paused and not status.paused:
            yield _("The game goes on.")
        if status.held and not was.held:
            yield _("Someone is thinking…")

    def _result(self) -> Iterator[str]:
        state, snapshot = self.game.state, self.table.snapshot
        if state.over:
            check, remarks = self.game.result_notes()
            yield describe.score_line(snapshot, _("The game is over"), state.totals)
            yield self.game.result(_(" and ")).verdict
            yield from (text_of(check), remarks)
