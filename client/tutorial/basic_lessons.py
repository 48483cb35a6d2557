"""This module lists the tutorial's lessons in order, and holds those about ordinary cards."""

from tichu.client.tutorial import special_lessons
from tichu.client.tutorial.steps import (
    ALL_PASS,
    BAO,
    LIN,
    DealStep,
    FreePlay,
    Layout,
    Lesson,
    Slip,
    Task,
    Tell,
    bao,
    lin,
    mei,
    passes,
    ranks,
    you,
)
from tichu.engine.actions import PASS, DecideGrand
from tichu.engine.cards import ACE, JACK
from tichu.protocol.text.language import _

_NO_GRAND = DecideGrand(call=False)


def lessons() -> list[Lesson]:
    return [
        _tricks(),
        _combinations(),
        _push(),
        special_lessons.wish(),
        special_lessons.dog_and_phoenix(),
        special_lessons.dragon(),
        special_lessons.bombs(),
        special_lessons.tichu(),
        _scoring(),
        _whole_round(),
    ]


def _tricks() -> Lesson:
    why_play = _("You may pass, but this is a cheap way to be rid of a card.")
    steps = (
        Layout(("3 7 J A", "2 5 9 9 Q", "3 4 8 J K", "2 6 7 8 10")),
        Tell(
            _(
                "Welcome! Tichu is a race to be rid of your cards, two against two. Mei, opposite"
                " you, is your partner; Lin and Bao are the other team. Nothing can go wrong here:"
                " every mistake is explained and taken back."
            )
        ),
        Task(
            _(
                "You lead, so you may play what you like. Cards rank from 2 up to 10, then Jack,"
                " Queen, King and Ace. Low ones are the hardest to be rid of: begin with your 3."
            ),
            you("3"),
            _("That is allowed, but your 3 beats almost nothing. Leading is its only chance."),
            guided=True,
        ),
        Task(
            _("Each in turn plays higher, or passes. Beat Bao's 10, as cheaply as you can."),
            you("J"),
            _("The Ace beats it too, but the Jack would do. Keep the Ace for a harder fight."),
            after=(lin("5"), mei("8"), bao("10")),
            slips=[Slip(passes, why_play)],
        ),
        Task(
            _("Mei's King is on top, and your Ace could beat it. Do you play it, or pass?"),
            you(PASS),
            _("Mei is your partner! The trick was your team's already, and your Ace is gone."),
            after=(lin(PASS), mei("K"), bao(PASS)),
        ),
        Task(
            _(
                "When all the others pass, the last to play takes the trick and leads the next."
                " So Mei has led, nice and low. What do you put on Bao's 6?"
            ),
            you("7"),
            _("Now you are left with the 7, which will hardly win a trick. Low cards first."),
            after=(lin(PASS), mei("4"), bao("6")),
            slips=[Slip(passes, why_play)],
        ),
        Task(
            _("Lin thinks that a Queen is enough. This is what you kept the Ace for."),
            you("A"),
            _("No need to be modest: that card takes you out."),
            after=(lin("Q"), mei(PASS), bao(PASS)),
        ),
        Tell(_("You are out first! Shed low cards, save high ones, and spare your partner.")),
    )
    return Lesson("tricks", _("Tricks"), steps)


def _combinations() -> Lesson:
    hands = (
        "2 2 3 3 5 6 7 8 9 J J J K K",
        "4 4 4 6 7 8 9 10 Q A",
        "2 3 5 5 7 9 Q Q K A",
        "2 3 6 6 8 10 10 J Q A",
    )
    why_fight = _("Then they lead again. Your low cards can only go when you have the lead.")
    steps = (
        Layout(hands, leader=BAO),
        Task(
            _(
                "Cards can be played together, and what is led must be followed in kind: only a"
                " higher pair beats a pair. Beat Bao's 10s, but keep your three Jacks together."
            ),
            you("K K"),
            _("That leaves a lone Jack. Three of a kind can all go in one turn."),
            after=[bao("10 10")],
            slips=[Slip(passes, why_fight)],
            guided=True,
        ),
        Task(
            _(
                "The lead is yours. A straight is five or more ranks in a row, in any suits. Only"
                " a higher one of the same length beats it. Lead yours."
            ),
            you("5-9"),
            _("That is allowed, but the straight sheds five awkward cards at once."),
            after=ALL_PASS,
            guided=True,
        ),
        Task(
            _("Lin has a higher straight. Your Jacks are no use here: they are the wrong kind."),
            you(PASS),
            after=(lin("6-10"), mei(PASS), bao(PASS)),
            guided=True,
        ),
        Task(
            _(
                "Lin leads three 4s. With a pair added, that would have been a full house, in"
                " which the three decide who is higher. What is your answer?"
            ),
            you("J J J"),
            why_fight,
            after=(lin("4 4 4"), mei(PASS), bao(PASS)),
        ),
        Task(
            _("Pairs of neighbouring ranks make stairs. Can you go out in one move?"),
            you("2 2 3 3"),
            _("Cards this low will be beaten, and you may never lead again. All four at once!"),
            after=ALL_PASS,
        ),
        Tell(
            _(
                "Fourteen cards in four moves! You now know single cards, pairs, triples, stairs,"
                " full houses and straights."
            )
        ),
    )
    return Lesson("combinations", _("Combinations"), steps)


def _push() -> Lesson:
    steps = (
        DealStep(("2 3 5 5 6 7 8 9 10 J J Q Q A", "2 4 K mahjong", "3 4 dragon", "2 6 A")),
        Task(
            _(
                "A round begins with 8 of your 14 cards, and a dare: Grand Tichu, a bet of 200"
                " that you will go out first. It takes a fistful of Aces. Have you got one?"
            ),
            you(_NO_GRAND),
            _("Brave! But a hand like this mostly loses the 200. Nearly every hand says no."),
            after=(lin(_NO_GRAND), mei(_NO_GRAND), bao(_NO_GRAND)),
        ),
        Task(
            _(
                "Now everyone pushes one card, face down, to each of the others. Give Bao and Lin"
                " the low cards that fit nowhere, and give Mei, your partner, your best."
            ),
            you("2 A 3"),
            _("That breaks up a pair or your straight. The 2 and the 3 fit nowhere."),
            after=(lin("4 K 2"), mei("4 dragon 3"), bao("2 A 6")),
            slips=[
                Slip(
                    lambda push: max(ranks(push)[::2], default=0) >= JACK,
                    _("A high card for an opponent will be played against you."),
                ),
                Slip(
                    lambda push: ranks(push)[1:2] != [ACE],
                    _("Mei is on your side. Your Ace makes one of you really strong."),
                ),
            ],
            guided=True,
            accepts=lambda push: ranks(push) in ([2, ACE, 3], [3, ACE, 2]),
        ),
        Tell(
            _(
                "Scraps from Bao and Lin, and from Mei the Dragon! That is one of four special"
                " cards, which you meet next."
            )
        ),
    )
    return Lesson("push", _("The push"), steps)


def _scoring() -> Lesson:
    steps = (
        Layout(("3 K", "5", "9", "2 5 10 K"), leader=LIN),
        Task(
            _(
                "Tricks hold points: 10 for each King and 10, and 5 for each 5. With the Dragon's"
                " 25 and the Phoenix's -25, that makes 100. This trick is worth having."
            ),
            you("K"),
            _("That leaves 15 points to Bao, and you stuck with a 3."),
            after=(lin("5"), mei(PASS), bao("10")),
        ),
        Task(
            _("With your King, that was 25 points. Now get out: being last is costly."),
            you("3"),
            after=(mei(PASS), bao(PASS)),
        ),
        Tell(
            _(
                "Your trick made 25; the others won theirs earlier. The round ends when one player"
                " is left. Bao's hand goes to your team, and Bao's tricks go to the first one out."
                " If partners go out first and second, they get 200 and nothing is counted. The"
                " first team to reach 1000 wins."
            ),
            after=[mei("9")],
        ),
    )
    return Lesson("scoring", _("The score"), steps)


def _whole_round() -> Lesson:
    steps = (
        DealStep(("mahjong 2 3 4 5 7 9 9 Q Q K A A phoenix", "6", "dragon A", "dog")),
        FreePlay(
            _("Now a whole round, and nobody takes your moves back. Ask for a hint any time.")
        ),
        Tell(
            _(
                "That was real Tichu, and you are ready for the table. For a game against bots, run"
                " tichu-host --play --bots 3. To sit down with friends, run tichu-join."
            )
        ),
    )
    return Lesson("round", _("A whole round"), steps)
