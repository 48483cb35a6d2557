"""This module holds the lessons about the four special cards, bombs and calling Tichu."""

from tichu.client.tutorial.steps import (
    ALL_PASS,
    BAO,
    LIN,
    Layout,
    Lesson,
    Slip,
    Task,
    Tell,
    bao,
    lin,
    mei,
    ranks,
    you,
)
from tichu.engine.actions import PASS, CallTichu, GiveDragon
from tichu.engine.cards import ACE
from tichu.protocol.text.language import _


def wish() -> Lesson:
    steps = (
        Layout(("mahjong 6 9 K K", "3 4 7 Q A A", "2 5 8 10 J", "4 6 7 9 Q")),
        Task(
            _(
                "The MahJong is a 1, and whoever holds it leads the round's first trick. Play it,"
                " and you may wish for a rank: the first who can play one must. Wish for an Ace."
            ),
            you("mahjong", wish=ACE),
            _("The MahJong beats nothing, so lead it while you can."),
            slips=[
                Slip(
                    lambda play: ranks(play) == [1],
                    _("You may wish as you like, or not at all. But here an Ace hurts Lin most."),
                )
            ],
            guided=True,
        ),
        Tell(
            _("Ouch! Lin had to split two Aces, just to beat a 1. Your Kings look better now."),
            after=[lin("A")],
        ),
        Layout(("5 8 8 K", "3 4 7 Q", "2 5 10 J", "mahjong 6 7 9 Q"), leader=BAO),
        Task(
            _(
                "A wish binds everyone until it is met. Now Bao wishes for an 8. Try to wriggle out"
                " of it: pass, or play the 5. Then do what you must."
            ),
            you("8"),
            after=[bao("mahjong", wish=8)],
        ),
        Tell(_("The wish is met. Only those who cannot play the rank are free to do otherwise.")),
    )
    return Lesson("wish", _("The MahJong and the wish"), steps)


def dog_and_phoenix() -> Lesson:
    why_play = _("You may pass, but the Phoenix would win you this trick.")
    steps = (
        Layout(("dog 4 9 K", "3 7 10 Q A", "2 2", "5 6 8 J")),
        Task(
            _(
                "The Dog beats nothing and can only be led. It runs straight to your partner, and"
                " brings the lead along. Mei is stuck with two low cards: send help!"
            ),
            you("dog"),
            _("Lin takes over, and Mei is still stuck. So is your Dog, until you lead again."),
            then=[lin("A")],
            guided=True,
        ),
        Tell(_("Good dog! A pair of 2s could never have gone any other way."), [mei("2 2")]),
        Layout(("5 6 8 9 K phoenix", "2 4 10 J Q A", "2 7 9 J Q", "3 4 5 6 7 10 K"), leader=BAO),
        Task(
            _(
                "The Phoenix is a joker: it stands for any rank from 2 to Ace, except in a bomb."
                " Find the straight that beats Bao's."
            ),
            you("5 6 phoenix 8 9"),
            why_play,
            after=[bao("3-7")],
            guided=True,
        ),
        Tell(_("The Phoenix plays the 7 that you lacked. It has a second trick, too.")),
        Layout(("3 phoenix", "2 4 10 J", "2 7 9 Q", "6 8 A"), leader=BAO),
        Task(
            _("Alone, the Phoenix is half a rank above the card that it covers. Even an Ace?"),
            you("phoenix"),
            why_play,
            after=[bao("A")],
        ),
        Tell(
            _("Even an Ace. Such magic has its price: the Phoenix counts -25 points in a trick."),
            ALL_PASS,
        ),
    )
    return Lesson("dog-phoenix", _("The Dog and the Phoenix"), steps)


def dragon() -> Lesson:
    steps = (
        Layout(("4 6 dragon", "J A", "3 7 9 Q", "2 3 5 6 8 9 J Q"), leader=LIN),
        Task(
            _(
                "The Dragon is the highest single card, above even the Phoenix. Lin has one card"
                " left, and will lead it if this Ace wins. Not so fast!"
            ),
            you("dragon"),
            _("Lin takes the trick, leads the last card and is out."),
            after=(lin("A"), mei(PASS), bao(PASS)),
            then=[lin("J")],
            guided=True,
        ),
        Task(
            _(
                "The Dragon is worth 25 points, but its trick must be given to an opponent. Whoever"
                " finishes last loses their tricks, perhaps to you. So who should get it?"
            ),
            you(GiveDragon(BAO)),
            _("Lin is nearly out and will keep those points. Bao may well finish last."),
            after=ALL_PASS,
        ),
        Tell(_("The points go to Bao, for now. The lead stays with you.")),
    )
    return Lesson("dragon", _("The Dragon"), steps)


def bombs() -> Lesson:
    steps = (
        Layout(("3 7 7 7 7 9 9", "Q A A", "2 4 6 10 J", "3 5 8 J K"), leader=LIN),
        Task(
            _(
                "Four of a rank, or a straight in one suit, is a bomb. It beats any other play,"
                " even when it is not your turn. Lin's Aces are about to win the lead. Now!"
            ),
            you("7 7 7 7"),
            after=[lin("A A")],
            guided=True,
        ),
        Task(
            _("Boom! The lead is yours. Lin has just one card left: lead what Lin cannot follow."),
            you("9 9"),
            _("A single card lets Lin out. Nobody can follow a pair with one card."),
            then=[lin("Q")],
            after=ALL_PASS,
        ),
        Task(
            _("Lin can only watch. Finish it."),
            you("3"),
            after=ALL_PASS,
        ),
        Tell(
            _(
                "Only a longer or higher bomb beats a bomb. In a real game each trick lies on the"
                " table for a moment, so that there is always time to throw one."
            )
        ),
    )
    return Lesson("bombs", _("Bombs"), steps)


def tichu() -> Lesson:
    hands = (
        "3 4 5 6 7 8 9 J J K K K A A",
        "2 2 3 4 4 6 6 8 9 9 10 J Q dog",
        "2 3 4 5 5 7 7 8 10 10 Q A dragon phoenix",
        "2 3 5 6 7 8 9 10 J Q Q K A mahjong",
    )
    why_order = _("That may work too, but it is safest to keep the Aces, to win the lead back.")
    steps = (
        Layout(hands, may_call=True),
        Task(
            _(
                "Tichu is a bet of 100 that you will go out first. You may call it until you play"
                " your first card. A straight, a full house and two Aces: three moves. Dare!"
            ),
            you(CallTichu()),
            _("You have played a card, so now it is too late to call. Call first, then play."),
            guided=True,
        ),
        Task(
            _("Now both opponents will try to stop you. Begin with your lowest combination."),
            you("3-9"),
            why_order,
        ),
        Task(
            _("Nobody follows. On to the full house: three of one rank, and a pair."),
            you("K K K J J"),
            why_order,
            after=ALL_PASS,
        ),
        Task(_("Bring it home."), you("A A"), _("Both at once, and you are out."), after=ALL_PASS),
        Tell(
            _(
                "100 points! Had anyone gone out before you, even Mei, you would have lost 100. So"
                " when your partner calls, hold back and help."
            )
        ),
    )
    return Lesson("tichu", _("Calling Tichu"), steps)
