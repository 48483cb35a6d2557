"""A replay in lines."""

from collections.abc import Callable, Iterator
from functools import partial

from tichu.client.replay.cursor import ReplayCursor
from tichu.client.text.language import _
from tichu.client.ui.plain import describe
from tichu.client.ui.plain.command_loop import Command, CommandContext, Talk, number


class PlainReplay(CommandContext):
    def __init__(self, talk: Talk, reel: ReplayCursor) -> None:
        self.talk, self.reel = talk, reel
        talk.topics.append(self)
        talk.say(_("Replay. Press Enter for each move, or type help."))
        self._describe()

    def on_enter(self) -> None:
        self._on(self.reel.by_move)

    def commands(self) -> list[Command]:
        reel, bare = self.reel, Command.bare
        commands = [
            bare("next n", _("one move on"), self.on_enter),
            bare("trick t", _("to the end of this trick"), partial(self._on, reel.by_trick)),
            Command("round r", _("to the next round, or to round N"), self._to_round, "N"),
            Command("back b", _("one move, trick or round back"), self._back, "trick|round"),
            bare("end", _("to the end of this round"), self._to_end),
            bare("hands hand v", _("the cards held"), lambda: self.talk.say(*self._hands())),
            bare("table status s", _("the players, and what is to beat"), self._table),
            Command("seat", _("see only what that seat saw; alone, see all"), self._look, "N"),
            bare("quit close q", _("close"), self.talk.topics.pop),
        ]
        remark = bare("remark m", _("next remark"), self._to_mark)
        return [remark, *commands] if reel.marks else commands

    def _on(self, step: Callable[[int], bool]) -> None:
        """Tell all that happens on the way."""
        reel = self.reel
        index, made = reel.index, reel.made
        if not step(1):
            self.talk.say(_("That was the last move. Type back or quit."))
        elif reel.index != index:
            self._describe()
        else:
            self.talk.say(*reel.since(made), *self._notes())

    def _back(self, unit: str) -> None:
        reel = self.reel
        step = {"t": reel.by_trick, "r": reel.by_round}.get(unit[:1].lower(), reel.by_move)
        step(-1)
        self._describe()

    def _to_round(self, text: str) -> None:
        reel = self.reel
        if not text:
            self._on(reel.by_round)
            return
        reel.go_to_round(number(text, range(1, reel.rounds[-1].number + 1)))
        self._describe()

    def _to_end(self) -> None:
        self.reel.go(self.reel.index, len(self.reel.played.moves))
        self._describe()

    def _to_mark(self) -> None:
        self.reel.by_mark(1)
        self._describe()

    def _look(self, text: str) -> None:
        names = [name.casefold() for name in self.reel.played.names]
        if text.casefold() in names:
            self.reel.look_from(names.index(text.casefold()))
        else:
            self.reel.look_from(number(text, range(1, len(names) + 1)) - 1 if text else None)
        self.talk.say(*self._hands())

    def _table(self) -> None:
        scene = self.reel.scene()
        self.talk.say(*describe.player_lines(scene), describe.trick_line(scene))

    def _describe(self) -> None:
        reel, scene = self.reel, self.reel.scene()
        self.talk.say(f"{scene.heading.capitalize()}. {reel.place_words()}.")
        if not reel.round.over:
            self.talk.say(*self._hands(), describe.trick_line(scene) * bool(reel.made))
        self.talk.say(*self._notes())

    def _hands(self) -> Iterator[str]:
        scene = self.reel.scene()
        if scene.open_hands:
            yield from describe.open_hand_lines(scene.names, scene.open_hands)
        elif scene.view:
            yield describe.hand_line(scene.view.hand)

    def _notes(self) -> Iterator[str]:
        reel = self.reel
        if reel.round.over:
            yield from describe.summary_lines(reel.scene())
        if reel.at_end:
            yield reel.played.problem
        if mark := reel.mark:
            yield from (mark.title, *mark.text.splitlines())
