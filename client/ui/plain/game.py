"""One live game in lines: the table, and what happens between its rounds and round its edges."""

from collections.abc import Iterator
from functools import partial

from tichu.client.text.language import _
from tichu.client.text.score import outcome_words
from tichu.client.text.table import terms_words, waiting_words
from tichu.client.ui.plain import describe
from tichu.client.ui.plain.command_loop import Command, CommandContext, InputError, Talk, number
from tichu.client.ui.plain.table import PlainTable
from tichu.client.ui.terminal.canvas import UNWRAPPED
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.live.sitting import Sitting
from tichu.client.ui.terminal.table.scene import Scene
from tichu.engine.cards import DECK
from tichu.protocol.game.state import Game, GameStage
from tichu.protocol.wire.evening import Motion, Status
from tichu.protocol.wire.requests import Propose, SetPause, SetStandIn


class PlainGame(CommandContext):
    def __init__(self, talk: Talk, desk: Desk, game: Game) -> None:
        self.talk, self.desk = talk, desk
        self.sitting = Sitting(desk, game)
        self.table = PlainTable(talk, self._scene, desk.act)
        self._players, self._status = game.players, Status()
        self._checked = len(game.results)
        self._asked_to_go_on = False
        self._introduce(game)

    @property
    def resting(self) -> bool:
        """Whether the next round is waiting for this player."""
        session = self.desk.session
        return self.sitting.unread and session.key in session.status.resting

    def follow(self, game: Game) -> bool:
        """Tell the news. True if the player has just been asked for something."""
        self.sitting.game = game
        self.table.follow()
        self.talk.say(*self._checks(game), *self._changes(game))
        if game.over:
            self.talk.say(*self._ending(game))
            return False
        asked, self._asked_to_go_on = self._asked_to_go_on, self.resting
        if self.resting and not asked:
            self.on_enter()
            return True
        session = self.desk.session
        replaced = session.seat is not None and game.players[session.seat].bot
        return not (session.status.paused or replaced) and self.table.prompt()

    def on_enter(self) -> None:
        session = self.desk.session
        if self.resting:
            self.talk.say(_("Type next to go on, or replay to go through this round."))
            if self.sitting.may_cut:
                self.talk.say(_("You cut the next deck. If you like, type cut and a number first."))
        elif session.status.resting:
            self.talk.say(waiting_words(map(self.desk.name_of, session.status.resting)))
        else:
            self.table.on_enter()

    def understands(self, line: str) -> bool:
        return self.table.understands(line)

    def commands(self) -> list[Command]:
        desk, bare = self.desk, Command.bare
        commands = self.table.commands()
        if desk.session.seat is None:
            return commands
        return [
            bare("next", _("next round") * self.resting, self._go_on),
            Command("cut", _("cut the deck") * self.sitting.may_cut, self._cut, "N"),
            *commands,
            bare("pause", _("pause the game"), desk.asking(SetPause(paused=True))),
            bare("resume", "", desk.asking(SetPause(paused=False))),
            bare("away", _("let a bot play"), desk.asking(SetStandIn(wanted=True))),
            bare("return", "", desk.asking(SetStandIn(wanted=False))),
            bare("end", _("propose to end the game"), self._propose_end),
        ]

    def _scene(self) -> Scene:
        if self.sitting.game.stage is GameStage.PLAYING:
            self.sitting.finish_reading()  # lines that have been said stay there to be read
        self.sitting.refresh()
        return self.sitting.table.scene

    def _introduce(self, game: Game) -> None:
        """Whoever comes late is told how things stand, not all that led there."""
        scene = self.table.scene
        begun = bool(game.results) or bool(scene.board.played)
        opening = _("The game is under way: {goal}.") if begun else _("The game begins: {goal}.")
        self.talk.say(opening.format(goal=", ".join(terms_words(game.terms))))
        for team in scene.teams:
            self.talk.say(_("{names} are partners.").format(names=describe.members(scene, team)))
        if scene.board.log:
            self.talk.say(scene.heading.capitalize() + ".")
        if begun:
            self.table.follow(quietly=True)
            self.talk.say(describe.score_line(scene, _("Game"), game.totals))
            self.table.describe()

    def _checks(self, game: Game) -> Iterator[str]:
        audit = self.desk.session.audit
        self._checked = min(self._checked, len(game.results))
        for result in game.results[self._checked :]:
            verdict = audit.verdict(result.number) if audit else "pending"
            if verdict == "pending":
                return
            self._checked += 1
            if verdict != "ok":
                yield _("This round failed its check.")
            elif not game.over:
                words = " ".join(result.check_words)
                label = _("Check words, the same on every screen:")
                yield f"{_('Deal and moves checked.')} {label} {words}"

    def _changes(self, game: Game) -> Iterator[str]:
        was, status = self._status, self.desk.session.status
        players, self._players, self._status = self._players, game.players, status
        if was.vote and not status.vote and not game.over and players == game.players:
            yield _("The vote is over.")
        for old, new in zip(players, game.players, strict=True):
            if old.key != new.key:
                yield _("{name} takes the seat of {other}.").format(name=new.name, other=old.name)
            elif old.bot != new.bot:
                sentence = _("A bot plays for {name}.") if new.bot else _("{name} plays again.")
                yield sentence.format(name=new.name)
        if was.paused and not status.paused:
            yield _("The game goes on.")
        if status.held and not was.held:
            yield _("Someone is thinking…")

    def _ending(self, game: Game) -> Iterator[str]:
        scene, totals = self.table.scene, game.totals
        yield describe.score_line(scene, _("The game is over"), totals)
        yield outcome_words(totals, len(game.results), partial(describe.members, scene))
        for note in self.sitting.end_notes(UNWRAPPED):
            yield "".join(text for text, _ink in note)

    def _go_on(self) -> None:
        self.sitting.finish_reading()
        self.sitting.refresh()

    def _cut(self, text: str) -> None:
        if not self.sitting.may_cut:
            raise InputError(_("That is not up to you."))
        count = number(text, range(len(DECK)))
        self.desk.session.choose_cut(count)
        self.talk.say(_("cut: {count}").format(count=count))

    def _propose_end(self) -> None:
        lines = [_("The round in play does not count. The others must agree.")]
        propose = self.desk.asking(Propose(Motion.END_GAME))
        self.talk.confirm([*lines, _("End the game now?")], propose)
