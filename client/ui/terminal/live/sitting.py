"""One game as it is shown: the table, each round's summary, and the end."""

import math
from dataclasses import replace
from functools import partial

from tichu.client.session.session import Link
from tichu.client.text.language import _, ngettext
from tichu.client.text.table import declined_words, waiting_words
from tichu.client.ui.terminal.canvas import Area, Span, StyledLine, wrap
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.page_stack import KeyBinding, Page
from tichu.client.ui.terminal.panels import Entry
from tichu.client.ui.terminal.summary import draw_game_end, draw_round
from tichu.client.ui.terminal.table.layout import draw_header, draw_table
from tichu.client.ui.terminal.table.page import Table
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.terminal.table.side_panels import Log
from tichu.engine.actions import Action
from tichu.engine.board import Board
from tichu.engine.cards import DECK
from tichu.engine.deal import cutter
from tichu.engine.defaults import must_pass
from tichu.engine.round import Round
from tichu.engine.rules import Seat
from tichu.engine.view import View
from tichu.protocol.audit.round_replay import OpenedRound
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.requests import Hold, NextRound

LINGER_SECONDS = 2.0  # the last play stays in sight, and a key meant for it skips no summary
UNATTENDED_SECONDS = 15.0  # for the last summary on a spectator's screen


class Sitting(Page):
    def __init__(self, desk: Desk, game: Game) -> None:
        self.desk, self.game = desk, game
        self.left = False  # the player has seen the end, and gone on to the lobby
        self._read = len(game.results) - (
            game.stage is not GameStage.PLAYING and bool(game.results)
        )
        self.summary: Round | None = None
        self._cut: int | None = None
        self._lingers_until = 0.0
        self._told_host = False
        self._playing = False
        self.table = Table(desk.stage, self._scene, desk.act)

    def refresh(self) -> None:
        session, game, now = self.desk.session, self.game, self.desk.stage.clock()
        playing = game.stage is GameStage.PLAYING
        if self._playing and not playing and game.round and game.round.over:
            self._lingers_until = now + LINGER_SECONDS
        self._playing = playing
        self._read = min(self._read, len(game.results))  # a void round takes its result along
        if playing:
            self._cut = None
        if session.seat is None or game.players[session.seat].bot:
            self._turn_pages_alone(now)
        self.summary = self._round_to_sum_up()
        if now < self._lingers_until:
            self.desk.stage.redraw_at(self._lingers_until)
        self._tell_host_once_read()
        self.table.refresh()
        if session.declined and session.declined.counter and self.at_table:
            self.table.move.note = declined_words(session.declined, session.view), "bad"
            session.declined = None
        board = game.round.board if playing and game.round else None
        # The host passes for a seat that cannot play, so no bell need ring for that.
        self.urgent = board is not None and session.seat in board.awaited() and not must_pass(board)
        self.title = _("Your turn - Tichu") if self.urgent else "Tichu"

    def offers(self) -> list[KeyBinding]:
        if self.at_table:
            return self.table.offers()
        stage = self.desk.stage
        keys = [KeyBinding("l", _("log"), lambda: stage.open(Log(stage, self.table)))]
        keys.append(KeyBinding("?", "", self.table.open_help))
        if opened := self._opened():
            keys.insert(0, KeyBinding("r", _("replay"), partial(self._replay, opened)))
        if self.summary:
            return [*self._summary_keys(), *keys]
        evening = self.desk.session.evening
        if evening and evening.closing:
            return [KeyBinding("q", _("leave"), stage.quit), *keys]
        return [
            KeyBinding("enter", _("to the lobby"), self._leave),
            KeyBinding("q", _("leave"), stage.quit),
            *keys,
        ]

    def press(self, name: str) -> None:
        if self.at_table:
            self.table.press(name)
        else:
            super().press(name)

    def draw(self, area: Area) -> None:
        area.cut_bottom(1)
        scene = self.table.scene
        if self.at_table:
            draw_table(area, self.table)
            return
        draw_header(area.cut_top(1), scene).on_click(self.table.open_help)
        if self.summary:
            before = replace(scene, scores=scene.scores[:-1])
            draw_round(area, before, self.summary_notes())
        else:
            draw_game_end(area, scene, self.game.totals, self.end_notes(area.width - 4))

    @property
    def at_table(self) -> bool:
        lingering = self.desk.stage.clock() < self._lingers_until
        return lingering or not (self.summary or self.game.over)

    @property
    def unread(self) -> bool:
        return self._read < len(self.game.results)

    @property
    def may_cut(self) -> bool:
        game = self.game
        resting = game.stage is GameStage.RESTING and not game.decided
        return resting and self.desk.session.seat == cutter(game.rules, game.shuffler)

    def _turn_pages_alone(self, now: float) -> None:
        """A screen that nobody plays at may have nobody at its keys."""
        due = self._lingers_until + UNATTENDED_SECONDS
        if self._playing or (self.game.over and now >= due):
            self.finish_reading()
        elif self.game.over:
            self.desk.stage.redraw_at(due)

    def _opened(self) -> OpenedRound | None:
        audit = self.desk.session.audit
        last = audit.opened[-1] if audit and audit.opened else None
        return last if last and last.number == len(self.game.results) else None

    def _round_to_sum_up(self) -> Round | None:
        game = self.game
        if game.round and game.round.over and (self.unread or not game.over):
            return game.round
        opened = self._opened()
        return opened.round if opened and self.unread else None

    def _tell_host_once_read(self) -> None:
        """Also after a lost connection or a restart of the host, which then asks again."""
        session = self.desk.session
        due = not self.unread and session.key in session.status.resting and session.link is Link.UP
        told, self._told_host = self._told_host, due
        if due and not told:
            self.desk.request(NextRound())

    def _scene(self) -> Scene:
        session, game = self.desk.session, self.game
        round_ = self.summary or game.round or Round(Board(game.rules, game.totals))
        seat, table = session.seat, session.table
        aided = table is not None and seat in table.aided
        number = len(game.results) if round_.over else game.round_number
        opened = self._opened() if round_.over else None  # seats may have changed hands since
        return Scene(
            round_.board,
            [player.name for player in (opened or game).players],
            None if seat is None else round_.views[seat],
            heading=_("round {number}").format(number=number),
            badge=self._badge(),
            remarks=self._remarks(),
            scores=[result.score for result in game.results],
            chat=self.desk.chat,
            status=_("Someone is thinking…") if session.status.held else self._shuffle_delay(),
            seconds_left=self._seconds_left(),
            waiting=session.pending is not None,
            tracker=aided,
            hint=self._hint if aided else None,
            hold=self.desk.asking(Hold()),
        )

    def _shuffle_delay(self) -> str:
        game = self.game
        if game.stage is GameStage.PLAYING or game.decided:
            return ""
        return waiting_words(game.players[seat].name for seat in self.desk.missing_seats())

    def _hint(self, view: View) -> tuple[Action | None, str]:
        from tichu.client.model.hint_worker import best_hint
        from tichu.client.text.hints import hint_words

        found = best_hint(view)
        return found.action, hint_words(found, view, self.table.scene.names)

    def _badge(self) -> Span:
        audit = self.desk.session.audit
        if audit and audit.findings:
            return "✗ " + _("check failed"), "alarm"
        return ("✓ " + _("deals checked"), "good") if audit and audit.opened else ("", "")

    def _remarks(self) -> dict[Seat, Span]:
        session, remarks = self.desk.session, {}
        for seat, player in enumerate(self.game.players):
            if player.key and player.bot:
                remarks[seat] = _("a bot stands in"), "accent"
            elif self.desk.is_away(player.key):
                remarks[seat] = _("away"), "bad"
            elif player.key and session.table and seat in session.table.aided:
                remarks[seat] = _("with hints"), "dim"
        return remarks

    def _seconds_left(self) -> int | None:
        session, stage = self.desk.session, self.desk.stage
        if session.status.turn_left is None or session.status.paused:
            return None
        left = session.status.turn_left - (session.now - session.status_at)
        stage.redraw_at(stage.clock() + 1)
        return max(math.ceil(left), 0)

    def _summary_keys(self) -> list[KeyBinding]:
        game, keys = self.game, []
        if self.unread and (self.desk.session.seat is not None or game.decided or game.over):
            label = _("the result") if game.decided or game.over else _("next round")
            keys.append(KeyBinding("enter", label, self.finish_reading))
        if self.may_cut:
            label = (
                _("cut the deck")
                if self._cut is None
                else _("cut: {count}").format(count=self._cut)
            )
            keys.append(KeyBinding("k", label, self._ask_for_cut))
        return keys

    def summary_notes(self) -> list[StyledLine]:
        session, game = self.desk.session, self.game
        number = len(game.results)
        verdict = session.audit.verdict(number) if session.audit else "pending"
        check: StyledLine = [("✗ " + _("This round failed its check."), "bad")]
        if verdict == "pending":
            check = [(_("The deal will be checked as soon as the host opens it."), "dim")]
        elif verdict == "ok":
            check = self._check_line(_("Deal and moves checked."))
        if game.stage is GameStage.PLAYING:
            return [check, [(_("The next round has begun. Press Enter to join it."), "accent")]]
        if self.unread and session.seat is not None:
            return [check, [(_("Press Enter when you have read this."), "dim")]]
        if others := [key for key in session.status.resting if key != session.key]:
            return [check, [(waiting_words(map(self.desk.name_of, others)), "dim")]]
        shuffling = f"{_('Shuffling…')} {self._shuffle_delay()}".rstrip()
        return [check, [("" if game.decided or game.over else shuffling, "dim")]]

    def _check_line(self, sentence: str) -> StyledLine:
        words = " ".join(self.game.results[-1].check_words)
        label = _("Check words, the same on every screen:")
        return [(f"✓ {sentence} ", "good"), (label + " ", "dim"), (words, "bold")]

    def end_notes(self, width: int) -> list[StyledLine]:
        game, audit, record = self.game, self.desk.session.audit, self.desk.wire.record
        notes: list[StyledLine] = []
        if audit and game.results and not audit.findings:
            notes.append(self._check_line(_("Every deal checked.")))
        remarks = [_("The game was ended early.")] * game.ended_early
        if game.terms.duplicate:
            remarks.append(_("The standings count how you did against the other tables."))
        if voids := len(game.voids):
            remarks.append(
                ngettext("{count} deal was void.", "{count} deals were void.", voids).format(
                    count=voids
                )
            )
        if record:
            remarks.append(_("Your record: {path}").format(path=record))
        return notes + [[(line, "dim")] for line in wrap(" ".join(remarks), width)[:3]]

    def finish_reading(self) -> None:
        self._read = len(self.game.results)

    def _leave(self) -> None:
        self.left = True

    def _replay(self, opened: OpenedRound) -> None:
        from tichu.client.replay.cursor import ReplayCursor
        from tichu.client.replay.rounds import PlayedRound
        from tichu.client.ui.terminal.replay import Replay

        stage = self.desk.stage
        stage.open(
            Replay(stage, ReplayCursor([PlayedRound.opened(opened)], self.desk.session.seat))
        )

    def _ask_for_cut(self) -> None:
        def cut(count: int) -> None:
            self._cut = count
            self.desk.session.choose_cut(count)

        stage = self.desk.stage
        stage.open(Entry.for_number(stage, _("Cards to cut off"), range(len(DECK)), cut))
