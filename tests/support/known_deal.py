"""Runs a command's module with a known deal in place of the shuffled one.

Each seat holds one whole suit and a special card: the MahJong, the Dog, the Dragon, the Phoenix.
"""

import sys
from importlib import import_module

from tichu.engine.cards import DOG, DRAGON, MAHJONG, OF_SUIT, PHOENIX, each
from tichu.engine.deal import Draw
from tichu.protocol.game import fair_deal


def main():
    specials = (MAHJONG, DOG, DRAGON, PHOENIX)
    hands = [each(suit | special) for suit, special in zip(OF_SUIT, specials, strict=True)]
    fair_deal.draw = lambda *_deck: tuple(Draw(sum(hand[:8]), sum(hand[8:])) for hand in hands)
    return import_module(sys.argv.pop(1)).main()
