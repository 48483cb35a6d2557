"""The table in lines. Like that on the screen, it shows a Scene and lets only legal moves out."""

import time
from collections.abc import Callable
from functools import partial
from itertools import accumulate

from tichu.client.model import selection as choosing
from tichu.client.text.language import _
from tichu.client.text.refusals import refusal_words
from tichu.client.text.table import denial_words, no_aids_words, waiting_words
from tichu.client.ui.plain import describe as speech
from tichu.client.ui.plain.command_loop import (
    Command,
    CommandContext,
    InputError,
    Prompt,
    Talk,
    listing,
    yes_or_no,
)
from tichu.client.ui.plain.narrator import Narrator, prompt_lines
from tichu.client.ui.plain.parse_moves import (
    looks_like_cards,
    typed_push,
    typed_rank,
    typed_selection,
)
from tichu.client.ui.terminal.table.page import GUARD_SECONDS
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.terminal.table.story import Story
from tichu.engine.actions import Action, CallTichu, DecideGrand, Pass, Play, WithdrawPush
from tichu.engine.board import Phase
from tichu.engine.combos import Kind
from tichu.engine.defaults import must_pass
from tichu.engine.legality import legal_plays, may_pass, refusal
from tichu.engine.scoring import add
from tichu.engine.view import View
from tichu.protocol.wire.messages import Denial

_FEW_OPTIONS = 8


class PlainTable(CommandContext):
    def __init__(
        self, talk: Talk, scene: Callable[[], Scene], act: Callable[[Action], object]
    ) -> None:
        self.talk, self._scene, self._act = talk, scene, act
        self.scene = scene()
        self.guard_seconds = GUARD_SECONDS
        self._narrator = Narrator(self.scene.board)
        self._situation: object = None
        self._prompted = False
        self._question: Prompt | None = None
        self._suggested: Action | None = None
        self._guarded_until = 0.0

    @property
    def urgent(self) -> bool:
        scene, board = self.scene, self.scene.board
        awaited = any(board.counts) and scene.me in board.awaited()
        return awaited and not (scene.waiting or must_pass(board))  # then the host passes

    def follow(self, *, quietly: bool = False) -> None:
        """Tell what has happened since the last time."""
        old, scene = self.scene, self._scene()
        news: list[str] = []
        if scene.board is not old.board:
            news += self._narrator.news(old)
            self._narrator = Narrator(scene.board)
            if scene.board.log and scene.heading:
                news.append(scene.heading.capitalize() + ".")
        self.scene = scene
        news += self._narrator.news(scene)
        self.talk.say(*[] if quietly else news)
        self._mind_the_situation()

    def prompt(self) -> bool:
        """Say what there is to decide, once. True if it did."""
        scene, view = self.scene, self.scene.view
        if self._prompted or view is None:
            return False
        if self.urgent and view.board.phase is Phase.GIFT:
            self._ask(choosing.gift_question(view, scene.names))
        elif self.urgent:
            self.talk.say(*prompt_lines(scene, view))
        elif view.board.phase is Phase.CLOSING and legal_plays(view) and not scene.waiting:
            self.talk.say(_("All passed. Any bombs?"))
        else:
            return False
        self._prompted = True
        return True

    def on_enter(self) -> None:
        self._prompted = False
        if not self.prompt():
            board = self.scene.board
            waiting = waiting_words([self.scene.names[board.turn]])
            answering = board.top is not None and board.awaited()
            self.talk.say(speech.trick_line(self.scene), waiting if answering else "")

    def describe(self) -> None:
        self.talk.say(*speech.player_lines(self.scene), speech.trick_line(self.scene))

    def understands(self, line: str) -> bool:
        view = self.scene.view
        if view is None:
            return False
        deciding = view.board.phase is Phase.EXCHANGE and not view.board.decided[view.seat]
        if deciding and (call := yes_or_no(line)) is not None:
            (self._call if call else self._send)(DecideGrand(call))
            return True
        if line.casefold() in ("p", "h"):
            raise InputError(_("That could mean two things. Type pass, phoenix, help or dog."))
        if found := looks_like_cards(line):
            self._lay(view, line)
        return found

    def commands(self) -> list[Command]:
        scene, say, bare = self.scene, self.talk.say, Command.bare
        commands = self._move_commands(scene.view) if scene.view else []
        commands += [
            bare("table status players s", _("the players, and what is to beat"), self.describe),
            bare("log l", _("this trick and the last"), self._log),
            bare("score", _("the score sheet"), self._scores),
            bare("rules", _("the rules in brief"), lambda: say(*speech.rule_lines())),
        ]
        tracker = _("the high cards still out") * scene.tracker
        return [*commands, bare("tracker o", tracker, self._track)]

    def _move_commands(self, view: View) -> list[Command]:
        say, bare, lay = self.talk.say, Command.bare, partial(self._lay, view)
        exchange = view.board.phase is Phase.EXCHANGE

        def move(names: str, help: str, action: Action) -> Command:
            deed = self._call if action in (CallTichu(), DecideGrand(call=True)) else self._send
            return bare(names, help, partial(deed, action))

        play = _("play them; the cards alone will do, as in 5 5, or 3-7, or king phoenix")
        return [
            Command("push", _("push them; the cards alone will do") * exchange, lay, "CARDS"),
            Command("play", play * (not exchange), lay, "CARDS"),
            move("pass x", _("pass") * (not exchange), Pass()),
            move("undo u", _("take the cards back") * exchange, WithdrawPush()),
            move("grand", "", DecideGrand(call=True)),
            move("tichu !", _("call Tichu"), CallTichu()),
            bare("bomb b", _("play a bomb, even out of turn"), partial(self._bomb, view)),
            bare("wait w", _("hold the table to think") * bool(self.scene.hold), self._hold),
            bare("hand cards v", _("your cards"), lambda: say(speech.hand_line(view.hand))),
            bare("suits", _("your cards by suit"), lambda: say(*speech.suit_lines(view.hand))),
            Command("options", _("what you may play"), partial(self._options, view), "all"),
            Command("try", _("hear what they would make"), partial(self._try, view), "CARDS"),
            bare("hint i", _("a hint") * bool(self.scene.hint), self._hint),
            bare("ok", "", self._take_hint),
        ]

    def _mind_the_situation(self) -> None:
        """Whatever was asked or suggested is void once the table has moved on."""
        board, view = self.scene.board, self.scene.view
        mine = view and (view.hand, view.gave, view.seat in board.awaited())
        situation = board, board.phase, board.top, mine
        if situation == self._situation:
            return
        if self._prompted and self.urgent and board.phase is Phase.PLAY:
            self._guarded_until = time.monotonic() + self.guard_seconds
        self._situation, self._prompted, self._suggested = situation, False, None
        if self.talk.question is self._question:
            self.talk.question = None

    def _lay(self, view: View, text: str) -> None:
        if view.board.phase is Phase.EXCHANGE:
            self._send(typed_push(view, text))
            return
        selection = typed_selection(view, text)
        seen = choosing.preview(view, selection)
        if not seen.playable:
            raise InputError(seen.text or _("These cards make no combination."))
        self._ask_or_send(selection.play)

    def _try(self, view: View, text: str) -> None:
        self.talk.say(choosing.preview(view, typed_selection(view, text)).text)

    def _options(self, view: View, how_many: str) -> None:
        plays = list(dict.fromkeys(map(speech.play_words, choosing.cheapest_first(view))))
        shown = plays if how_many else plays[:_FEW_OPTIONS]
        choices = "; ".join([*shown, *[_("pass")] * may_pass(view)])
        self.talk.say(listing(_("You may"), choices) if choices else _("It is not your turn."))
        if more := len(plays) - len(shown):
            self.talk.say(_("Type options all for {count} more.").format(count=more))

    def _bomb(self, view: View) -> None:
        held = [combo for combo in choosing.cheapest_first(view) if combo.kind is Kind.BOMB]
        options = tuple(choosing.Option(speech.play_words(bomb), Play.of(bomb)) for bomb in held)
        if len(options) > 1:
            self._ask(choosing.FollowUp(choosing.FollowUpKind.READING, _("Which bomb?"), options))
        elif options:
            self._send(options[0].action)
        else:
            self.talk.say(_("You have no bomb that can be played now."))

    def _call(self, call: Action) -> None:
        view = self._view()
        if refusal(view, call) is None and (why := choosing.call_warning(view, self.scene.names)):
            self.talk.confirm([why, _("Call all the same?")], partial(self._send, call))
        else:
            self._send(call)

    def _ask_or_send(self, action: Action, after: choosing.FollowUpKind | None = None) -> None:
        if question := choosing.follow_up(self._view(), action, self.scene.names, after):
            self._ask(question)
        else:
            self._send(action)

    def _ask(self, question: choosing.FollowUp) -> None:
        options, wishing = question.options, question.topic is choosing.FollowUpKind.WISH
        likely = options[question.likely]

        def answer(line: str) -> Callable[[], object] | None:
            word = line.casefold()
            named = [o for o in options if word and o.label.casefold().startswith(word)]
            if word == "ok":
                chosen = [likely]
            elif not wishing:
                chosen = [o for place, o in enumerate(options, 1) if word == str(place)] or named
            elif word in ("none", _("none").casefold()) or yes_or_no(word) is False:
                chosen = [options[0]]
            else:
                chosen = [o for o in options if o.rank and o.rank == typed_rank(line)]
            if len(chosen) != 1:
                return None
            return partial(self._ask_or_send, chosen[0].action, question.topic)

        listed = [f"{place}: {option.label}." for place, option in enumerate(options, 1)]
        how = _("Type a number, or ok for {answer}.")
        if wishing:
            listed = [_("Type the rank that you wish for, such as 8 or K, or none for no wish.")]
            how = _("Or type ok to take the suggestion: {answer}.")
        self._question = Prompt([question.text, *listed, how.format(answer=likely.label)], answer)
        self.talk.ask(self._question)

    def _send(self, action: Action) -> None:
        view = self._view()
        if refused := refusal(view, action):
            raise InputError(refusal_words(refused, view))
        if time.monotonic() < self._guarded_until:
            raise InputError(denial_words(Denial.STALE))
        if action != CallTichu():
            self._prompted = False  # so that a move which the host declines is asked for again
        self._act(action)

    def _view(self) -> View:
        if self.scene.view is None:
            raise InputError(denial_words(Denial.NOT_SEATED))
        if not any(self.scene.board.counts):
            raise InputError(_("Shuffling…"))
        return self.scene.view

    def _hold(self) -> None:
        if self.scene.hold:
            self.scene.hold()

    def _hint(self) -> None:
        hint, asked, situation = self.scene.hint, self._view().copy(), self._situation
        if hint is None:
            raise InputError(no_aids_words())
        self.talk.in_background(lambda: partial(self._tell_hint, situation, *hint(asked)))

    def _tell_hint(self, situation: object, action: Action | None, reason: str) -> None:
        if situation != self._situation:
            self.talk.say(_("The table has just changed. Look, then press again."))
            return
        self._suggested = action
        self.talk.say(reason, _("Type ok to do that.") if self._suggested else "")
        if self._suggested and self.talk.question is self._question:
            self.talk.question = None  # or it would take the ok

    def _take_hint(self) -> None:
        action, self._suggested = self._suggested, None
        if action is None:
            raise InputError(_("Nothing has been suggested. Type hint first."))
        self._send(action)

    def _track(self) -> None:
        self.talk.say(speech.tracker_line(self.scene) if self.scene.tracker else no_aids_words())

    def _log(self) -> None:
        story = Story()
        story.follow(self.scene, 0)
        lines = [line for _event, line in story.remembered(self.scene)]
        self.talk.say(*lines or [speech.trick_line(self.scene)])

    def _scores(self) -> None:
        scene = self.scene
        for place, figures in enumerate(scene.scores, 1):
            label = _("round {number}").format(number=place).capitalize()
            self.talk.say(speech.score_line(scene, label, figures))
        *_earlier, totals = accumulate(scene.scores, add, initial=(0, 0))
        self.talk.say(speech.score_line(scene, _("Game"), totals))
