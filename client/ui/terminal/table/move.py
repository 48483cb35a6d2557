"""The move in the making: what has been typed, picked and pointed at. Only its owner changes it."""

from tichu.client.model.selection import (
    RANK_KEYS,
    FollowUp,
    Selection,
    lacking_words,
    select_ranks,
    select_typed,
)
from tichu.engine.actions import Action, Play, Push
from tichu.engine.board import Phase
from tichu.engine.cards import MAHJONG, Card, Cards, union
from tichu.engine.view import View

MOST_TYPED = 32


class MoveDraft:
    def __init__(self) -> None:
        self.selection = Selection()
        self.typed = ""
        self.cursor: Card = 0
        self.slots: list[Card] = []  # the push, from left to right as its receivers sit
        self.slot = 0
        self.question: FollowUp | None = None
        self.option = 0
        self.note = ("", "")  # a text and its ink, shown until the next key
        self._picked: Cards = 0  # chosen one by one, which typing adds to
        self._hand: Cards = 0
        self._suggested: Action | None = None

    def follow(self, view: View) -> None:
        """Start afresh when the hand changes, which nobody else's play does."""
        pushing = view.board.phase is Phase.EXCHANGE
        if view.hand != self._hand or pushing != bool(self.slots):
            self._hand = view.hand
            self.slots = [0] * len(view.board.rules.push_offsets) if pushing else []
            self.cursor, self.note = self.cursor & view.hand, ("", "")
            self.clear()
        if pushing and view.gave:
            self.slots = list(view.gave[::-1])

    def clear(self) -> None:
        self.select(Selection())
        self.slots, self.slot, self.question = [0] * len(self.slots), 0, None

    def select(self, selection: Selection) -> None:
        self.selection, self.typed, self._picked, self._suggested = selection, "", 0, None

    def suggest(self, action: Action | None) -> None:
        self.clear()
        if isinstance(action, Play):
            self.select(Selection(action.cards, action.phoenix_as))
        elif isinstance(action, Push):
            self.slots = list(action.cards[::-1])
        self._suggested = action

    def ask(self, question: FollowUp | None) -> None:
        self.question, self.option = question, question.likely if question else 0
        self.prefer(self._suggested)

    def prefer(self, action: Action | None) -> None:
        """Point at the answer that leads to this move, if one does."""
        for place, option in enumerate(self.question.options if self.question else ()):
            if option.action == action:
                self.option = place

    def point(self, cards: list[Card], by: int) -> None:
        self.typed, self._picked = "", self.selection.cards  # or Space would be typed, not pick
        if self.cursor in cards:
            self.cursor = cards[(cards.index(self.cursor) + by) % len(cards)]
        elif cards:
            self.cursor = cards[0 if by > 0 else -1]

    def toggle(self, card: Card) -> None:
        if not self.slots:
            self.select(Selection(self.selection.cards ^ card))
            self._picked = self.selection.cards
        elif card in self.slots:
            self.empty_slot(self.slots.index(card))
        else:
            self._fill_slot(card)

    def type(self, view: View, key: str) -> None:
        if self.slots:
            self._type_into_slot(view, key)
        elif len(self.typed) < MOST_TYPED:
            self._retype(view, self.typed + key)

    def erase(self, view: View) -> None:
        if self.slots:
            filled = [slot for slot, card in enumerate(self.slots) if card]
            self.empty_slot(self.slot if self.slots[self.slot] or not filled else filled[-1])
        elif self.typed:
            self._retype(view, self.typed[: -2 if self.typed.endswith("10") else -1])
        else:
            self.clear()

    def empty_slot(self, slot: int) -> None:
        self.slots[slot], self.slot, self.typed = 0, slot, ""

    @property
    def push(self) -> Push | None:
        return Push(tuple(self.slots[::-1])) if self.slots and all(self.slots) else None

    def _retype(self, view: View, typed: str) -> None:
        self.typed, self.selection = typed, select_typed(view, typed, self._picked)

    def _type_into_slot(self, view: View, key: str) -> None:
        if key == "0" and self.typed == "1" and MAHJONG in self.slots:
            self.empty_slot(self.slots.index(MAHJONG))  # it was the start of a 10
        self.typed = ""
        if key not in RANK_KEYS:
            return
        placed = union(card for slot, card in enumerate(self.slots) if slot != self.slot)
        found = select_ranks(view, [RANK_KEYS[key]], placed)
        if found.lacking is None:
            self._fill_slot(found.cards & ~placed)
            self.typed = key
        else:
            self.note = lacking_words(view.hand, found.lacking), "bad"

    def _fill_slot(self, card: Card) -> None:
        self.slots[self.slot], self.typed = card, ""
        if 0 in self.slots:
            self.slot = self.slots.index(0)
