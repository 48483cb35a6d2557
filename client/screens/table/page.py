"""The table's keys. Every move leaves through `_send`, which lets no illegal one out."""

from collections.abc import Callable
from functools import partial

from tichu.client import choosing
from tichu.client.screens.canvas import Area
from tichu.client.screens.cards import arranged
from tichu.client.screens.panels import Confirm
from tichu.client.screens.stage import Key, Page, Stage, draw_keys
from tichu.client.screens.table.layout import draw_table
from tichu.client.screens.table.move import Move
from tichu.client.screens.table.scene import Hinter, Scene
from tichu.client.screens.table.sheets import Help, Log
from tichu.client.screens.table.story import Story
from tichu.client.settings import SORTS
from tichu.client.words.language import _
from tichu.client.words.refusals import refusal_words
from tichu.client.words.table import no_aids_words, push_words
from tichu.engine.actions import Action, CallTichu, DecideGrand, Pass, Push, WithdrawPush
from tichu.engine.board import Phase
from tichu.engine.cards import Card
from tichu.engine.defaults import bomb_conceivable
from tichu.engine.legality import legal_plays, may_pass, refusal
from tichu.engine.plays import bombs
from tichu.engine.view import View

GUARD_SECONDS = 0.4  # a key this soon after a change was meant for the table as it was


class Table(Page):
    """Shows `scene()`, and hands moves to `act`; without `act` it is only looked at.

    `more_keys()` come before the table's own on the bottom line, and overrule them.
    """

    def __init__(
        self,
        stage: Stage,
        scene: Callable[[], Scene],
        act: Callable[[Action], object] | None = None,
        more_keys: Callable[[], list[Key]] = list,
    ) -> None:
        self.stage, self._scene, self._act, self._more_keys = stage, scene, act, more_keys
        self.scene = scene()
        self.move, self.story = Move(), Story()
        self.hidden = False
        self.guard_seconds = GUARD_SECONDS
        self._tracking = True
        self._guarded_until = 0.0
        self._top = self.scene.board.top

    @property
    def playing(self) -> bool:
        dealt = any(self.scene.board.counts)
        return dealt and self._act is not None and self.scene.view is not None

    @property
    def shows_tracker(self) -> bool:
        """What is still out tells what is held, so it hides with the hand."""
        wanted = self.scene.tracker and self._tracking and not self.hidden
        return wanted and self.scene.board.phase is not Phase.EXCHANGE

    def refresh(self) -> None:
        scene = self.scene = self._scene()
        board, now = scene.board, self.stage.clock()
        self.story.follow(scene, now)
        if self.story.moment:
            self.stage.redraw_at(self.story.moment.until)
        if board.top != self._top:
            self._top, self._guarded_until = board.top, now + self.guard_seconds
            self.move.ask(None)
            self.move.note = ("", "")
        self.urgent = self.playing and scene.me in board.awaited()
        self.title = _("Your turn - Tichu") if self.urgent else "Tichu"
        if scene.view is not None:
            self.move.follow(scene.view)
            self._keep_question_current(scene.view)

    def draw(self, area: Area) -> None:
        draw_keys(area.cut_bottom(1), self.offers())
        draw_table(area, self)

    def press(self, name: str) -> None:
        self.move.note = ("", "")
        super().press(name)

    def offers(self) -> list[Key]:
        more, view = self._more_keys(), self.scene.view
        own = self._move_keys(view) if view is not None and self.playing else []
        taken = {key.name for key in more}
        return more + [key for key in own + self._looking_keys() if key.name not in taken]

    def click_card(self, card: Card) -> None:
        view = self.scene.view
        if view is not None and self._choosing(view):
            self.move.cursor, self.move.note = 0, ("", "")
            self.move.ask(None)
            self.move.toggle(card)

    def click_slot(self, slot: int) -> None:
        if self.scene.view is not None and self._choosing(self.scene.view):
            self.move.empty_slot(slot)

    def answer(self, option: int) -> None:
        if question := self.move.question:
            self._ask_or_send(question.options[option].action, question.topic)

    def decide_grand(self, call: bool) -> None:
        if call and self.scene.view and self._warning():
            self._confirm_call(_("Call Grand Tichu?"), DecideGrand(call=True))
        else:
            self._send(DecideGrand(call))

    def open_help(self) -> None:
        self.stage.open(Help(self.stage))

    def _choosing(self, view: View) -> bool:
        board, seat = view.board, view.seat
        if board.phase is Phase.EXCHANGE and (not board.decided[seat] or board.pushed[seat]):
            return False
        return self.playing and bool(view.hand) and not (self.hidden or board.finished)

    def _move_keys(self, view: View) -> list[Key]:
        board, seat = view.board, view.seat
        if self.move.question:
            keys = self._question_keys(self.move.question)
        elif board.phase is not Phase.EXCHANGE:
            keys = self._play_keys(view)
        elif not board.decided[seat]:
            keys = [
                Key("n", _("no Grand Tichu"), partial(self.decide_grand, call=False)),
                Key("y", _("call Grand Tichu"), partial(self.decide_grand, call=True)),
            ]
        elif board.pushed[seat]:
            keys = [Key("u", _("take the cards back"), partial(self._send, WithdrawPush()))]
        else:
            keys = self._push_keys(view)
        if self._choosing(view) and not self.move.question:
            keys += self._selection_keys(view)
        if refusal(view, CallTichu()) is None and (board.decided[seat] or not self.move.slots):
            keys.append(
                Key("!", _("Tichu"), partial(self._confirm_call, _("Call Tichu?"), CallTichu()))
            )
        if self.scene.hint and not self.hidden and self.urgent:
            keys.append(Key("i", _("hint"), partial(self._hint, view, self.scene.hint)))
        elif not (self.scene.hint or self.scene.tracker):
            keys += [Key(name, "", self._explain_no_aids) for name in "io"]
        return keys

    def _play_keys(self, view: View) -> list[Key]:
        keys, move = [], self.move
        if self._choosing(view):
            playable = choosing.preview(view, move.selection).playable
            keys.append(Key("enter", _("play") * playable, partial(self._play, view)))
            if legal_plays(view):
                keys.append(Key("tab", _("next legal play"), partial(self._step, view, 1)))
                keys.append(Key("s-tab", "", partial(self._step, view, -1)))
        keys.append(Key("x", _("pass") * may_pass(view), partial(self._send, Pass())))
        if self._choosing(view) and (held := bombs(view.hand)):
            held = [bomb for bomb in legal_plays(view) if bomb in held] or held
            keys.append(
                Key("b", _("bomb"), lambda: move.select(choosing.step(held, move.selection)))
            )
        if self.scene.hold and view.hand and bomb_conceivable(view.board):
            keys.append(Key("w", _("wait"), self.scene.hold))
        return keys

    def _push_keys(self, view: View) -> list[Key]:
        if not self._choosing(view):
            return []
        keys = [
            Key("tab", _("next receiver"), partial(self._next_slot, 1)),
            Key("s-tab", "", partial(self._next_slot, -1)),
        ]
        push = self.move.push
        return [Key("enter", _("push"), partial(self._send, push)), *keys] if push else keys

    def _selection_keys(self, view: View) -> list[Key]:
        move = self.move
        cards = arranged(view.hand, self.stage.settings.sort)
        typing = [*choosing.RANK_KEYS, "-"]
        keys = [Key(key, "", partial(move.type, view, key)) for key in typing]
        keys += [
            Key("left", "", partial(move.point, cards, -1)),
            Key("right", "", partial(move.point, cards, 1)),
            Key("backspace", "", partial(move.erase, view)),
        ]
        if move.cursor and not (move.typed and not move.slots):
            keys.append(Key("space", _("pick"), partial(move.toggle, move.cursor)))
        else:
            keys.append(Key("space", "", partial(move.type, view, " " * bool(move.typed))))
        if move.cursor:
            keys += [Key(arrow, "", partial(move.toggle, move.cursor)) for arrow in ("up", "down")]
        if move.typed or move.selection.cards or any(move.slots):
            keys.append(Key("escape", _("clear"), move.clear))
        return keys

    def _question_keys(self, question: choosing.Question) -> list[Key]:
        move = self.move

        def point(option: int) -> None:
            move.option = option % len(question.options)

        keys = [
            Key("enter", _("confirm"), lambda: self.answer(move.option)),
            Key("right", _("another answer"), lambda: point(move.option + 1)),
            Key("tab", "", lambda: point(move.option + 1)),
            *(Key(back, "", lambda: point(move.option - 1)) for back in ("left", "s-tab")),
        ]
        for place, option in enumerate(question.options):
            names = [key for key, rank in choosing.RANK_KEYS.items() if rank == option.rank]
            keys += [Key(name, "", partial(point, place)) for name in names]
        if question.topic is choosing.Topic.WISH:
            keys.append(Key("n", _("no wish"), partial(point, 0)))
        if question.topic is not choosing.Topic.GIFT:
            keys.append(Key("escape", _("back"), partial(move.ask, None)))
        return keys

    def _looking_keys(self) -> list[Key]:
        keys = [Key("l", _("log"), lambda: self.stage.open(Log(self.stage, self)))]
        if self.scene.view is not None:
            hide = Key("v", _("show hand") if self.hidden else _("hide"), self._toggle_hidden)
            keys = [hide, *keys, Key("s", _("sort"), self._sort)]
        if self.scene.tracker and self.scene.board.phase is not Phase.EXCHANGE:
            keys.append(Key("o", _("tracker"), self._toggle_tracking))
        return [*keys, Key("?", "", self.open_help)]

    def _keep_question_current(self, view: View) -> None:
        question = self.move.question
        if question and refusal(view, question.options[0].action):
            self.move.ask(None)
        if self.urgent and view.board.phase is Phase.GIFT and not self.move.question:
            self.move.ask(choosing.gift_question(view, self.scene.names))

    def _play(self, view: View) -> None:
        if choosing.preview(view, self.move.selection).playable:
            self._ask_or_send(self.move.selection.play)

    def _ask_or_send(self, action: Action, after: choosing.Topic | None = None) -> None:
        view = self.scene.view
        if view and (question := choosing.follow_up(view, action, self.scene.names, after)):
            self.move.ask(question)
        else:
            self._send(action)

    def _send(self, action: Action) -> None:
        view = self.scene.view
        if view is None or self._act is None or self.scene.waiting:
            return
        if refused := refusal(view, action):
            self.move.note = refusal_words(refused, view), "bad"
        elif self.stage.clock() < self._guarded_until and not isinstance(action, CallTichu):
            self.move.note = _("The table has just changed. Look, then press again."), "accent"
        else:
            self.move.ask(None)
            self._act(action)

    def _warning(self) -> str:
        view = self.scene.view
        return "" if view is None else choosing.call_warning(view, self.scene.names)

    def _confirm_call(self, question: str, call: Action) -> None:
        def text() -> str:
            return self._warning() or _("You win 100 if you go out first, and lose 100 if not.")

        self.stage.open(Confirm(self.stage, question, text, partial(self._send, call)))

    def _hint(self, view: View, hint: Hinter) -> None:
        asked = view.copy()
        self.move.note = _("Thinking…"), "dim"
        self.stage.in_background(lambda: partial(self._show_hint, asked, *hint(asked)))

    def _show_hint(self, asked: View, action: Action | None, reason: str) -> None:
        view, move = self.scene.view, self.move
        if view is None or (view.hand, view.board.top) != (asked.hand, asked.board.top):
            return
        if move.question:
            move.prefer(action)
        elif self._choosing(view):
            move.suggest(action)
        if isinstance(action, Push):  # the slots, left to right, run against the order of play
            pushes = push_words(action, view, self.scene.names)
            reason = reason.replace(", ".join(pushes), ", ".join(reversed(pushes)))
        move.note = reason, "accent"

    def _explain_no_aids(self) -> None:
        self.move.note = no_aids_words(), "accent"

    def _step(self, view: View, by: int) -> None:
        self.move.select(choosing.step(choosing.cheapest_first(view), self.move.selection, by))

    def _next_slot(self, by: int) -> None:
        self.move.slot = (self.move.slot + by) % len(self.move.slots)

    def _toggle_hidden(self) -> None:
        self.hidden = not self.hidden
        self.move.ask(None)

    def _toggle_tracking(self) -> None:
        self._tracking = not self._tracking

    def _sort(self) -> None:
        settings = self.stage.settings
        settings.sort = SORTS[(SORTS.index(settings.sort) + 1) % len(SORTS)]
        settings.save()
