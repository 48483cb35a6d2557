"""The table as a phone shows it. What may be done, and what it does, is the terminal's page."""

from functools import partial

from tichu.client.model import selection
from tichu.client.text.cards import as_laid
from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import Callback
from tichu.client.ui.terminal.cards import arranged
from tichu.client.ui.terminal.panels import Confirm
from tichu.client.ui.terminal.table import lines, seats
from tichu.client.ui.terminal.table.page import Table
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.web.view_json import Buttons, Picture, by_name, face
from tichu.engine.board import Phase
from tichu.engine.cards import name
from tichu.engine.combos import Kind
from tichu.engine.rules import Seat
from tichu.engine.view import View

MOVE = "move"  # begins the tap of whatever answers the play on top


class TablePicture:
    def __init__(self, table: Table, buttons: Buttons, changed_at: int) -> None:
        """A move names `changed_at`, so that a tap delayed on the Wi-Fi answers no later play."""
        self._table, self._scene, self._buttons = table, table.scene, buttons
        self._keys = by_name(table.offers())
        self._move = f"{MOVE} {changed_at}"

    def whole(self) -> Picture:
        table, scene = self._table, self._scene
        board, view, moment = scene.board, scene.view, table.story.moment
        return {
            "page": "table",
            "seats": [_plate(scene, seat) for seat in range(board.rules.seats)],
            "middle": self._middle(),
            "moment": moment and {"word": moment.word, "text": moment.sentence},
            "tracker": lines.still_out(scene) if table.shows_tracker else [],
            "question": self._question(),
            "own": view and self._own(view),
        }

    def _middle(self) -> Picture:
        board, view = self._scene.board, self._scene.view
        if board.phase is not Phase.EXCHANGE:
            return self._trick()
        if not all(board.counts):
            return {"title": _("Shuffling…")}
        if view is None:
            text = _("Everyone decides on Grand Tichu, then pushes.")
            return {"title": _("The exchange"), "lines": [[(text, "dim")]]}
        if not board.decided[view.seat]:
            return {"title": _("Grand Tichu?"), "lines": [[(lines.grand_stakes(view), "")]]}
        pushed = board.pushed[view.seat]
        title = _("Pushed, face down") if pushed else _("Push one card to each")
        receivers = board.rules.receivers(view.seat)[::-1]
        return {
            "title": title,
            "slots": [self._slot(*each, pushed) for each in enumerate(receivers)],
        }

    def _slot(self, slot: int, receiver: Seat, pushed: bool) -> Picture:
        table, scene = self._table, self._scene
        card, empty = table.move.slots[slot], partial(table.click_slot, slot)
        label, ink = scene.names[receiver], scene.seat_ink(receiver)
        return self._buttons.button(f"slot {slot}", label, None if pushed else empty, ink) | {
            "card": ({} if table.hidden else face(card)) if card else None,
            "current": slot == table.move.slot and not pushed,
        }

    def _trick(self) -> Picture:
        scene, board = self._scene, self._scene.board
        top, told = lines.laid_play(board), lines.trick_lines(scene)
        if top is None and (taken := self._table.story.last_trick_words):
            told.append([(taken, "dim")])
        return {
            "cards": [face(card, top.phoenix_as) for card in as_laid(top)] if top else [],
            "from": _place(scene, board.top_seat),
            "bomb": bool(top and top.kind is Kind.BOMB),
            "lines": [*told, [(lines.wish_words(board), "wish"), *lines.state_line(scene)]],
        }

    def _question(self) -> Picture | None:
        table, question = self._table, self._table.move.question
        if question is None:
            return None
        options = [
            self._buttons.button(
                f"{self._move} {question.topic.name} {place}",
                option.label,
                partial(table.answer, place),
                "main" if place == table.move.option else "",
            )
            for place, option in enumerate(question.options)
        ]
        return {"text": question.text, "topic": question.topic.name.lower(), "options": options}

    def _own(self, view: View) -> Picture:
        table = self._table
        exchanged = [(_("gave"), view.gave[::-1]), (_("got"), view.got)]
        return {
            "turn": _("YOUR TURN") if table.urgent else "",
            "exchange": [
                {"label": label, "cards": [*map(face, cards)]}
                for label, cards in exchanged
                if view.got and view.hand and not table.hidden
            ],
            "hand": self._hand(view),
            "verdict": [lines.verdict(table, view, _advice())],
            "tools": self._tools(),
            "moves": self._moves(view),
        }

    def _hand(self, view: View) -> list[Picture]:
        table, move = self._table, self._table.move
        cards = arranged(view.hand, table.stage.settings.sort)
        if table.hidden:
            return [self._buttons.button("show", _("show hand"), self._deed("v"))] * len(cards)
        hand = []
        for card in cards:
            look = "given" if card in move.slots else "chosen" * bool(card & move.selection.cards)
            pick = partial(table.click_card, card)
            hand.append(self._buttons.button(f"card {name(card)}", "", pick, look) | face(card))
        return hand

    def _tools(self) -> list[Picture]:
        playing = not (self._table.move.question or self._table.move.slots)
        tools = [
            ("tichu", _("Tichu"), self._deed("!")),
            ("bomb", _("bomb"), self._deed("b")),
            ("wait", _("wait"), self._deed("w")),
            *[("hint", _("hint"), self._deed("i"))] * bool(self._scene.hint),
            ("next", _("suggest"), self._deed("tab") if playing else None),
            ("clear", _("clear"), None if self._table.move.question else self._deed("escape")),
        ]
        return [self._buttons.button(icon, label, deed, icon) for icon, label, deed in tools]

    def _moves(self, view: View) -> list[Picture]:
        """Two buttons under the thumb, the usual one on the right."""
        board, move = view.board, self._move

        def button(tap: str, label: str, deed: Callback | None, look: str = "") -> Picture:
            return self._buttons.button(tap, label, None if self._scene.waiting else deed, look)

        if self._table.move.question:
            return [button("back", _("back"), self._deed("escape"))]
        if board.phase is not Phase.EXCHANGE:
            return [
                button(f"{move} pass", _("pass"), self._deed("x")),
                button(f"{move} play", _("play"), self._deed("enter"), "main"),
            ]
        if not board.decided[view.seat]:
            call = self._deed("y") and partial(self._confirm_grand, view)
            return [
                button("grand", _("call Grand Tichu"), call, "call"),
                button("no grand", _("no Grand Tichu"), self._deed("n"), "main"),
            ]
        return [
            button("withdraw", _("take the cards back"), self._deed("u")),
            button("push", _("push"), self._deed("enter"), "main"),
        ]

    def _confirm_grand(self, view: View) -> None:
        """A thumb slips more easily than a key does."""
        table = self._table
        call = partial(table.decide_grand, call=True)
        if selection.call_warning(view, self._scene.names):
            call()  # which asks, with the warning
        else:
            stakes = partial(lines.grand_stakes, view)
            table.stage.open(Confirm(table.stage, _("Call Grand Tichu?"), stakes, call))

    def _deed(self, key_name: str) -> Callback | None:
        """What that key would do in the terminal, if it is on offer there."""
        key = self._keys.get(key_name)
        return key.deed if key and key.label else None


def _plate(scene: Scene, seat: Seat) -> Picture:
    board = scene.board
    return {
        "place": _place(scene, seat),
        "name": scene.names[seat],
        "ink": scene.seat_ink(seat),
        "turn": board.phase is not Phase.EXCHANGE and seat in board.awaited(),
        "backs": board.counts[seat],
        "count": seats.count_line(board, seat),
        "call": seats.call_badge(board, seat),
        "remark": [scene.remarks[seat]] if seat in scene.remarks else [],
        "doing": seats.doing_line(scene, seat, width=0),  # with no room for cards, it names them
    }


def _place(scene: Scene, seat: Seat) -> int:
    return (seat - scene.bottom) % scene.board.rules.seats


def _advice() -> lines.Advice:
    pushing = _("Tap a card for each receiver. Tap it again to change it.")
    return lines.Advice(
        hidden=_("Your hand is hidden. Tap it to see it."),
        sending="",
        to_fill_slots=pushing,
        to_push=pushing,
        to_play=_("Tap the cards to play."),
        to_pass=_("Nothing in your hand beats this."),
    )
