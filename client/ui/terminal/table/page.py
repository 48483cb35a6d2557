"""The table's keys. Every move leaves through `_send`, which lets no illegal one out."""

from collections.abc import Callable
from functools import partial

from tichu.client.model import selection
from tichu.client.settings import SORTS
from tichu.client.text.language import _
from tichu.client.text.refusals import refusal_words
from tichu.client.text.table import no_aids_words, push_words
from tichu.client.ui.terminal.canvas import Area
from tichu.client.ui.terminal.cards import arranged
from tichu.client.ui.terminal.page_stack import KeyBinding, Page, PageStack, draw_keys
from tichu.client.ui.terminal.panels import Confirm
from tichu.client.ui.terminal.table.layout import draw_table
from tichu.client.ui.terminal.table.move import MoveDraft
from tichu.client.ui.terminal.table.scene import Hinter, Scene
from tichu.client.ui.terminal.table.side_panels import Help, Log
from tichu.client.ui.terminal.table.story import Story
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
        stage: PageStack,
        scene: Callable[[], Scene],
        act: Callable[[Action], object] | None = None,
        more_keys: Callable[[], list[KeyBinding]] = list,
    ) -> None:
        self.stage, self._scene, self._act, self._more_keys = stage, scene, act, more_keys
        self.scene = scene()
        self.move, self.story = MoveDraft(), Story()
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

    def offers(self) -> list[KeyBinding]:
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

    def _move_keys(self, view: View) -> list[KeyBinding]:
        board, seat = view.board, view.seat
        if self.move.question:
            keys = self._question_keys(self.move.question)
        elif board.phase is not Phase.EXCHANGE:
            keys = self._play_keys(view)
        elif not board.decided[seat]:
            keys = [
                KeyBinding("n", _("no Grand Tichu"), partial(self.decide_grand, call=False)),
                KeyBinding("y", _("call Grand Tichu"), partial(self.decide_grand, call=True)),
            ]
        elif board.pushed[seat]:
            keys = [KeyBinding("u", _("take the cards back"), partial(self._send, WithdrawPush()))]
        else:
            keys = self._push_keys(view)
        if self._choosing(view) and not self.move.question:
            keys += self._selection_keys(view)
        if refusal(view, CallTichu()) is None and (board.decided[seat] or not self.move.slots):
            keys.append(
                KeyBinding(
                    "!", _("Tichu"), partial(self._confirm_call, _("Call Tichu?"), CallTichu())
                )
            )
        if self.scene.hint and not self.hidden and self.urgent:
            keys.append(KeyBinding("i", _("hint"), partial(self._hint, view, self.scene.hint)))
        elif not (self.scene.hint or self.scene.tracker):
            keys += [KeyBinding(name, "", self._explain_no_aids) for name in "io"]
        return keys

    def _play_keys(self, view: View) -> list[KeyBinding]:
        keys, move = [], self.move
        if self._choosing(view):
            playable = selection.preview(view, move.selection).playable
            keys.append(KeyBinding("enter", _("play") * playable, partial(self._play, view)))
            if legal_plays(view):
                keys.append(KeyBinding("tab", _("next legal play"), partial(self._step, view, 1)))
                keys.append(KeyBinding("s-tab", "", partial(self._step, view, -1)))
        keys.append(KeyBinding("x", _("pass") * may_pass(view), partial(self._send, Pass())))
        if self._choosing(view) and (held := bombs(view.hand)):
            held = [bomb for bomb in legal_plays(view) if bomb in held] or held
            keys.append(
                KeyBinding(
                    "b", _("bomb"), lambda: move.select(selection.step(held, move.selection))
                )
            )
        if self.scene.hold and view.hand and bomb_conceivable(view.board):
            keys.append(KeyBinding("w", _("wait"), self.scene.hold))
        return keys

    def _push_keys(self, view: View) -> list[KeyBinding]:
        if not self._choosing(view):
            return []
        keys = [
            KeyBinding("tab", _("next receiver"), partial(self._next_slot, 1)),
            KeyBinding("s-tab", "", partial(self._next_slot, -1)),
        ]
        push = self.move.push
        return [KeyBinding("enter", _("push"), partial(self._send, push)), *keys] if push else keys

    def _selection_keys(self, view: View) -> list[KeyBinding]:
        move = self.move
        cards = arranged(view.hand, self.stage.settings.sort)
        typing = [*selection.RANK_KEYS, "-"]
        keys = [KeyBinding(key, "", partial(move.type, view, key)) for key in typing]
        keys += [
            KeyBinding("left", "", partial(move.point, cards, -1)),
            KeyBinding("right", "", partial(move.point, cards, 1)),
            KeyBinding("backspace", "", partial(move.erase, view)),
        ]
        if move.cursor and not (move.typed and not move.slots):
            keys.append(KeyBinding("space", _("pick"), partial(move.toggle, move.cursor)))
        else:
            keys.append(KeyBinding("space", "", partial(move.type, view, " " * bool(move.typed))))
        if move.cursor:
            keys += [
                KeyBinding(arrow, "", partial(move.toggle, move.cursor)) for arrow in ("up", "down")
            ]
        if move.typed or move.selection.cards or any(move.slots):
            keys.append(KeyBinding("escape", _("clear"), move.clear))
        return keys

    def _question_keys(self, question: selection.FollowUp) -> list[KeyBinding]:
        move = self.move

        def point(option: int) -> None:
            move.option = option % len(question.options)

        keys = [
            KeyBinding("enter", _("confirm"), lambda: self.answer(move.option)),
            KeyBinding("right", _("another answer"), lambda: point(move.option + 1)),
            KeyBinding("tab", "", lambda: point(move.option + 1)),
            *(KeyBinding(back, "", lambda: point(move.option - 1)) for back in ("left", "s-tab")),
        ]
        for place, option in enumerate(question.options):
            names = [key for key, rank in selection.RANK_KEYS.items() if rank == option.rank]
            keys += [KeyBinding(name, "", partial(point, place)) for name in names]
        if question.topic is selection.FollowUpKind.WISH:
            keys.append(KeyBinding("n", _("no wish"), partial(point, 0)))
        if question.topic is not selection.FollowUpKind.GIFT:
            keys.append(KeyBinding("escape", _("back"), partial(move.ask, None)))
        return keys

    def _looking_keys(self) -> list[KeyBinding]:
        keys = [KeyBinding("l", _("log"), lambda: self.stage.open(Log(self.stage, self)))]
        if self.scene.view is not None:
            hide = KeyBinding(
                "v", _("show hand") if self.hidden else _("hide"), self._toggle_hidden
            )
            keys = [hide, *keys, KeyBinding("s", _("sort"), self._sort)]
        if self.scene.tracker and self.scene.board.phase is not Phase.EXCHANGE:
            keys.append(KeyBinding("o", _("tracker"), self._toggle_tracking))
        return [*keys, KeyBinding("?", "", self.open_help)]

    def _keep_question_current(self, view: View) -> None:
        question = self.move.question
        if question and refusal(view, question.options[0].action):
            self.move.ask(None)
        if self.urgent and view.board.phase is Phase.GIFT and not self.move.question:
            self.move.ask(selection.gift_question(view, self.scene.names))

    def _play(self, view: View) -> None:
        if selection.preview(view, self.move.selection).playable:
            self._ask_or_send(self.move.selection.play)

    def _ask_or_send(self, action: Action, after: selection.FollowUpKind | None = None) -> None:
        view = self.scene.view
        if view and (question := selection.follow_up(view, action, self.scene.names, after)):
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
        return "" if view is None else selection.call_warning(view, self.scene.names)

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
        self.move.select(selection.step(selection.cheapest_first(view), self.move.selection, by))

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
