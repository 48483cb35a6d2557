"""`tichu plays` lists what a hand may play on its turn, and says why a play is not allowed."""

import argparse
import re
import sys
from typing import NamedTuple

from tichu.client.text.cards import (
    as_laid,
    card_words,
    combo_words,
    rank_words,
    shape_words,
)
from tichu.client.text.parse_cards import (
    Mistyped,
    TypedCards,
    from_hand,
    from_one_deck,
    typed_cards,
    typed_rank,
)
from tichu.client.text.refusals import refusal_words
from tichu.engine.actions import PASS, Play
from tichu.engine.cards import DOG, PHOENIX, SPECIALS, Cards, name, rank_name, rank_of
from tichu.engine.combos import Combo, Kind, is_flush, read, readings
from tichu.engine.legality import bound_by_wish, legal_plays, may_pass, refusal
from tichu.engine.refusals import Refusal, Why
from tichu.engine.view import View, position
from tichu.protocol.runtime.cli import print_json

EXAMPLES = """\
  tichu plays "5 5 6 Phoenix"
  tichu plays "6 7 8 10 Phoenix" --on "MahJong 2 3 4 5" --wish 8
  tichu plays "8 9 10 J Q" --on "8 9 10 J Phoenix=7"
  tichu plays "8g 8k 8b 8r Ar Ab" --on "K K" --wish 8 --play "A A"
A card is its rank and suit (g Jade, k Sword, b Pagoda, r Star), as in 10r or Kk, or a bare rank,
or one of MahJong, Dog, Phoenix and Dragon. 55 is a pair and 3-8 a straight; two Kings are K K."""

# In a game, pressing K twice selects a pair, so people may expect `kk` to mean a pair here.
_KK = re.compile(r"(?<![\w-])kk(?![\w-])", re.IGNORECASE)
_KK_NOTE = 'Kk was read as one card, the King of Swords. A pair of Kings is "K K".'


class Ruling(NamedTuple):
    """A `Ruling` says whether the play given with --play is allowed, and why."""

    refused: Why | None
    words: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hand", nargs="*", metavar="HAND", help="the cards held, 14 at most")
    parser.add_argument(
        "--on",
        nargs="+",
        default=[],
        metavar="PLAY",
        help="the play to beat; without it the hand leads. Phoenix=9 says what the Phoenix "
        "stands for or, if it is alone, the card that it covers",
    )
    parser.add_argument("--wish", metavar="RANK", help="the open wish, 2 to A")
    parser.add_argument(
        "--play", nargs="+", default=[], metavar="CARDS", help='rule on these cards, or on "pass"'
    )
    parser.add_argument("--json", action="store_true", help="list every set of cards, as JSON")


def run(args: argparse.Namespace) -> int:
    held, on, play = _split_arguments(args.hand, args.on, args.play)
    notes = [_KK_NOTE] if _KK.search(f"{held} {on} {play}") else []
    try:
        hand = typed_cards(held)
        view = _position(hand, on, args.wish)
        verdict = _ruling_on(view, play) if args.play else None
    except Mistyped as mistake:
        print(mistake, *notes, sep="\n", file=sys.stderr)
        return 2
    if args.json:
        _print_as_json(view, verdict)
    else:
        _print_for_people(view, verdict, typed_suits=hand.cards)
        for note in notes:
            print(note)
    return 1 if verdict and verdict.refused else 0


def _split_arguments(hand: list[str], on: list[str], play: list[str]) -> tuple[str, str, str]:
    """Return the hand, the play to beat and the play to rule on, as text.

    --on and --play take all the words after them, so a hand that comes last is taken back out.
    """
    if not hand and len(on) > 1:
        on, hand = on[:1], on[1:]
    elif not hand:
        play, hand = play[:1], play[1:]
    return " ".join(hand), " ".join(on), " ".join(play)


def _position(hand: TypedCards, on: str, wish: str | None) -> View:
    table = typed_cards(on) if on.strip() else TypedCards()
    held, laid = from_one_deck([hand, table])
    # The Dog leaves the table empty for whoever comes next.
    top = None if laid in (0, DOG) else _top(laid, table)
    return position(held, top, None if wish is None else typed_rank(wish))


def _top(cards: Cards, typed: TypedCards) -> Combo:
    if cards == PHOENIX and typed.phoenix_as:
        return Combo(Kind.SINGLE, 1, typed.phoenix_as + 0.5, PHOENIX)
    top = read(cards, typed.phoenix_as)
    if top is not None:
        return top
    if options := " or ".join(f"Phoenix={rank_name(c.phoenix_as or 0)}" for c in readings(cards)):
        raise Mistyped(f"The cards after --on make a combination only with {options}.")
    raise Mistyped("The cards after --on make no combination: give only the last play.")


def _ruling_on(view: View, text: str) -> Ruling:
    if text.strip().lower() == "pass":
        refused = refusal(view, PASS)
        return _refused(refused, view) if refused else Ruling(None, "Allowed: you may pass.")
    typed = typed_cards(text)
    # If ranks without suits could be a straight or a bomb, try the plain straight first.
    choices = sorted(from_hand(typed, view.hand), key=is_flush)
    if not choices:
        return Ruling(Why.CARDS_NOT_HELD, "Not allowed. The hand does not hold all of those cards.")
    refusals = []
    for cards in choices:
        phoenix_as = None if cards == PHOENIX else typed.phoenix_as
        if refused := refusal(view, Play(cards, phoenix_as)):
            refusals.append(refused)
        elif combo := read(cards, phoenix_as, view.board.top):
            return Ruling(None, f"Allowed: {combo_words(combo)}.")
    return _refused(refusals[0], view)


def _refused(refused: Refusal, view: View) -> Ruling:
    return Ruling(refused.why, f"Not allowed. {refusal_words(refused, view)}")


def _print_as_json(view: View, verdict: Ruling | None) -> None:
    plays = [
        {
            "cards": [name(card) for card in as_laid(combo)],
            "kind": combo.kind,
            "phoenix_as": combo.phoenix_as,
        }
        for combo in legal_plays(view, every_suit=True)
    ]
    ruling = (
        {"allowed": not verdict.refused, "error": verdict.refused, "reason": verdict.words}
        if verdict
        else {}
    )
    print_json(plays=plays, may_pass=may_pass(view), **ruling)


def _print_for_people(view: View, verdict: Ruling | None, typed_suits: Cards) -> None:
    if verdict:
        print(verdict.words)
        if not verdict.refused:
            return
        print()
    print(_situation(view))
    rows = [(_as_typed(combo, typed_suits), combo_words(combo)) for combo in legal_plays(view)]
    width = max((len(cards) for cards, _ in rows), default=0)
    for cards, words in rows:
        print(f"  {cards:{width}}   {words}" if words != cards else f"  {cards}")
    wish = view.board.wish
    if wish is not None and not bound_by_wish(view):
        print(f"The wish does not bind you: you have no play with a real {rank_words(wish)}.")
    if not rows:
        print("You must pass.")
    elif refused := refusal(view, PASS):
        print(refusal_words(refused, view))
    else:
        print("Or you may pass.")


def _situation(view: View) -> str:
    top = view.board.top
    if top is None:
        return "You may lead:"
    table = f"On the table: {shape_words(top)}"
    if top.cards == PHOENIX and top.rank < 2:
        table += ", as a lead (if it covers a 9, say Phoenix=9)"
    return f"{table}. " + (
        "You may play:" if legal_plays(view) else "Nothing in the hand beats it."
    )


def _as_typed(combo: Combo, typed_suits: Cards) -> str:
    """Return the cards as text, with a suit only where the user typed one."""
    return " ".join(
        card_words(card) if card & (typed_suits | SPECIALS) else rank_name(rank_of(card))
        for card in as_laid(combo)
    )
