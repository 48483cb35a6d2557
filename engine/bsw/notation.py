"""This module defines how a log spells cards and headings."""

from tichu.engine.cards import (
    DECK,
    DOG,
    DRAGON,
    JACK,
    MAHJONG,
    PHOENIX,
    QUEEN,
    RANKS,
    Card,
    rank_name,
    rank_of,
    suit_of,
)

FIRST_CARDS, ALL_CARDS, PLAY = "Gr.Tichukarten", "Startkarten", "Rundenverlauf"
PUSH = "Schupfen:"

RANK_WORDS = {rank: rank_name(rank) for rank in RANKS} | {JACK: "B", QUEEN: "D"}
_SUIT_LETTERS = "GSBR"  # grün, schwarz, blau, rot
_SPECIAL_WORDS = {DOG: "Hu", MAHJONG: "Ma", PHOENIX: "Ph", DRAGON: "Dr"}


def spell(card: Card) -> str:
    suit = suit_of(card)
    return _SPECIAL_WORDS[card] if suit is None else _SUIT_LETTERS[suit] + RANK_WORDS[rank_of(card)]


def heading(title: str) -> str:
    return "-" * 15 + title + "-" * 18


CARD_OF_WORD = {spell(card): card for card in DECK}
RANK_OF_WORD = {word: rank for rank, word in RANK_WORDS.items()}
