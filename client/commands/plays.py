"""`tichu plays` lists what a hand may play on its turn, and says why a play is not allowed."""

import argparse
import sys
from contextlib import nullcontext
from typing import NamedTuple
from unicodedata import east_asian_width

from tichu.client.text.card_spellings import is_pass
from tichu.client.text.cards import (
    as_laid,
    card_words,
    combo_words,
    rank_words,
    shape_words,
)
from tichu.client.text.parse_cards import Mistyped, read_rank
from tichu.client.text.refusals import refusal_words
from tichu.client.text.typed_hands import TypedCards, from_hand, from_one_deck, typed_cards
from tichu.engine.actions import PASS, Play
from tichu.engine.cards import DOG, PHOENIX, SPECIALS, Cards, name, rank_name, rank_of
from tichu.engine.combos import Combo, Kind, is_flush, read, readings
from tichu.engine.legality import bound_by_wish, legal_plays, may_pass, refusal
from tichu.engine.refusals import Refusal, Why
from tichu.engine.view import View, position
from tichu.protocol.runtime.cli import example_lines, print_json
from tichu.protocol.storage.data_path import typed_path
from tichu.protocol.text.language import ENGLISH, _, current_language, set_language, using_language


class Ruling(NamedTuple):
    """A `Ruling` says whether the play given with --play is allowed, and why."""

    refused: Why | None
    words: str


def examples() -> str:
    return example_lines(
        {
            'tichu plays "5 5 6 Phoenix"': "",
            'tichu plays "6 7 8 10 Phoenix" --on "MahJong 2 3 4 5" --wish 8': "",
            'tichu plays "8 9 10 J Q" --on "8 9 10 J Phoenix=7"': "",
            'tichu plays "8g 8k 8b 8r Ar Ab" --on "K K" --wish 8 --play "A A"': "",
        },
        _(
            "A card is its rank and suit (g Jade, k Sword, b Pagoda, r Star), as in 10r or Kk, or "
            "a bare rank, or one of MahJong, Dog, Phoenix and Dragon. 55 is a pair and 3-8 a "
            "straight; two Kings are K K."
        ),
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("hand", nargs="*", metavar="HAND", help=_("the cards held, 14 at most"))
    on = _(
        "the play to beat; without it the hand leads. Phoenix=9 says what the Phoenix "
        "stands for or, if it is alone, the card that it covers"
    )
    add("--on", nargs="+", default=[], metavar="PLAY", help=on)
    add("--wish", metavar="RANK", help=_("the open wish, 2 to A"))
    play = _('rule on these cards, or on "pass"')
    add("--play", nargs="+", default=[], metavar="CARDS", help=play)
    add("--json", action="store_true", help=_("list every set of cards, as JSON"))
    add(
        "--data-dir",
        type=typed_path,
        metavar="DIR",
        help=_("where the remembered language is kept"),
    )
    parser.set_defaults(language=current_language())


def run(args: argparse.Namespace) -> int:
    set_language(args.language)  # even with --json, cards are typed in the player's language
    held, on, play = _split_arguments(args.hand, args.on, args.play)
    notes: list[str] = []

    def read_noting(text: str) -> TypedCards:
        typed = typed_cards(text)
        notes.extend(note for note in typed.notes if note not in notes)
        return typed

    try:
        hand = read_noting(held)
        view = _position(hand, read_noting(on) if on.strip() else TypedCards(), args.wish)
        cards = read_noting(play) if args.play and not is_pass(play) else None
    except Mistyped as mistake:
        print(mistake, *notes, sep="\n", file=sys.stderr)
        return 2
    # Scripts get the same words on every laptop.
    with using_language(ENGLISH) if args.json else nullcontext():
        verdict = _ruling_on(view, cards) if args.play else None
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


def _position(hand: TypedCards, table: TypedCards, wish: str | None) -> View:
    held, laid = from_one_deck([hand, table])
    # The Dog leaves the table empty for whoever comes next.
    top = None if laid in (0, DOG) else _top(laid, table)
    return position(held, top, None if wish is None else read_rank(wish))


def _top(cards: Cards, typed: TypedCards) -> Combo:
    if cards == PHOENIX and typed.phoenix_as:
        return Combo(Kind.SINGLE, 1, typed.phoenix_as + 0.5, PHOENIX)
    top = read(cards, typed.phoenix_as)
    if top is not None:
        return top
    if options := [f"Phoenix={rank_name(combo.phoenix_as or 0)}" for combo in readings(cards)]:
        sentence = _("The cards after --on make a combination only with {readings}.")
        raise Mistyped(sentence.format(readings=_(" or ").join(options)))
    raise Mistyped(_("The cards after --on make no combination: give only the last play."))


def _ruling_on(view: View, typed: TypedCards | None) -> Ruling:
    """Rule on the cards, or without any on a pass."""
    if typed is None:
        refused = refusal(view, PASS)
        return _refused(refused, view) if refused else Ruling(None, _("Allowed: you may pass."))
    # If ranks without suits could be a straight or a bomb, try the plain straight first.
    choices = sorted(from_hand(typed, view.hand), key=is_flush)
    if not choices:
        return _not_allowed(Why.CARDS_NOT_HELD, _("The hand does not hold all of those cards."))
    refusals = []
    for cards in choices:
        phoenix_as = None if cards == PHOENIX else typed.phoenix_as
        if refused := refusal(view, Play(cards, phoenix_as)):
            refusals.append(refused)
        elif combo := read(cards, phoenix_as, view.board.top):
            return Ruling(None, _("Allowed: {play}.").format(play=combo_words(combo)))
    return _refused(refusals[0], view)


def _refused(refused: Refusal, view: View) -> Ruling:
    return _not_allowed(refused.why, refusal_words(refused, view))


def _not_allowed(why: Why, reason: str) -> Ruling:
    return Ruling(why, _("Not allowed. {reason}").format(reason=reason))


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
    width = max((_width(cards) for cards, _words in rows), default=0)
    for cards, words in rows:
        padding = " " * (width - _width(cards))
        print(f"  {cards}{padding}   {words}" if words != cards else f"  {cards}")
    wish = view.board.wish
    if wish is not None and not bound_by_wish(view):
        sentence = _("The wish does not bind you: you have no play with a real {rank}.")
        print(sentence.format(rank=rank_words(wish)))
    if not rows:
        print(_("You must pass."))
    elif refused := refusal(view, PASS):
        print(refusal_words(refused, view))
    else:
        print(_("Or you may pass."))


def _situation(view: View) -> str:
    top = view.board.top
    if top is None:
        return _("You may lead:")
    table = _("On the table: {play}.")
    if top.cards == PHOENIX and top.rank < 2:
        table = _("On the table: {play}, as a lead (if it covers a 9, say Phoenix=9).")
    choice = _("You may play:") if legal_plays(view) else _("Nothing in the hand beats it.")
    return f"{table.format(play=shape_words(top))} {choice}"


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) == "W" else 1 for character in text)


def _as_typed(combo: Combo, typed_suits: Cards) -> str:
    """Return the cards as text, with a suit only where the user typed one."""
    return " ".join(
        card_words(card) if card & (typed_suits | SPECIALS) else rank_name(rank_of(card))
        for card in as_laid(combo)
    )
