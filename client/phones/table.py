"""The table as a phone shows it. What may be done, and what it does, is the terminal's page."""

from functools import partial

from tichu.client import choosing
from tichu.client.phones.picture import Buttons, Picture, by_name, face
from tichu.client.screens.canvas import Deed, Line, Span
from tichu.client.screens.cards import arranged
from tichu.client.screens.panels import Confirm
from tichu.client.screens.table import felt, seats
from tichu.client.screens.table.page import Table
from tichu.client.screens.table.scene import Scene
from tichu.client.screens.table.story import ends_trick, this_trick
from tichu.client.words.cards import as_laid, rank_words
from tichu.client.words.language import _
from tichu.engine.board import Phase
from tichu.engine.cards import PHOENIX, name
from tichu.engine.combos import Kind, read
from tichu.engine.events import CardsPlayed
from tichu.engine.legality import bound_by_wish, legal_plays, on_turn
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
            "tracker": felt.still_out(scene) if table.shows_tracker else [],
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
            return {"title": _("Grand Tichu?"), "lines": [[(_stakes(view), "")]]}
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
        scene = self._scene
        board, top = scene.board, scene.board.top
        lines: list[Line] = felt.top_lines(scene, top) if top else [felt.lead_line(scene)]
        events = board.log if board.finished else this_trick(board)
        plays = [event for event in events if isinstance(event, CardsPlayed)]
        if plays and not top:  # the Dog, or the round's last play
            top = read(plays[-1].cards, plays[-1].phoenix_as)
        elif not top:
            taken = [line for event, line in self._table.story.lines if ends_trick(event)]
            lines += [[(line, "dim")] for line in taken[-1:]]
        wish = _("Wish: {rank}").format(rank=rank_words(board.wish)) if board.wish else ""
        laid = (
            [face(c, top.phoenix_as if c == PHOENIX else None) for c in as_laid(top)] if top else []
        )
        return {
            "cards": laid,
            "from": _place(scene, board.top_seat),
            "bomb": bool(top and top.kind is Kind.BOMB),
            "lines": [*lines, [(wish, "wish"), *felt.state_line(scene)]],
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
            "verdict": [self._verdict(view)],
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

    def _verdict(self, view: View) -> Span:
        table, board = self._table, view.board
        if table.hidden:
            return _("Your hand is hidden. Tap it to see it."), "dim"
        if table.move.note[0] or not table.playing:
            return table.move.note
        if board.phase is Phase.EXCHANGE:
            return _exchange_advice(self._scene, view), "dim"
        seen = choosing.preview(view, table.move.selection)
        if seen.text:
            return (
                ("✓ " + seen.text, "good") if seen.playable else (seen.text, "bad" * on_turn(view))
            )
        if not on_turn(view):
            return "", ""
        if board.wish and bound_by_wish(view):
            sentence = _("The wish is {rank} and you can play one, so you must.")
            return sentence.format(rank=rank_words(board.wish)), "accent"
        advice = (
            _("Tap the cards to play.")
            if legal_plays(view)
            else _("Nothing in your hand beats this.")
        )
        return advice, "dim"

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

        def button(tap: str, label: str, deed: Deed | None, look: str = "") -> Picture:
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
        if choosing.call_warning(view, self._scene.names):
            call()  # which asks, with the warning
        else:
            table.stage.open(
                Confirm(table.stage, _("Call Grand Tichu?"), lambda: _stakes(view), call)
            )

    def _deed(self, key_name: str) -> Deed | None:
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


def _stakes(view: View) -> str:
    stakes = _("Will you go out first? Call now, on {count} cards, to win 200 or lose 200.")
    return stakes.format(count=view.hand.bit_count())


def _exchange_advice(scene: Scene, view: View) -> str:
    board = view.board
    if not board.decided[view.seat]:
        return _("Most hands say no. Your other cards come as soon as you answer.")
    if board.pushed[view.seat]:
        names = ", ".join(scene.names[seat] for seat in board.awaited())
        return _("Waiting for {names}.").format(names=names)
    return _("Tap a card for each receiver. Tap it again to change it.")
