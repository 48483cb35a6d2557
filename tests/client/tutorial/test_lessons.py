"""The lessons as data: every script is legal, and every mistake has its reason."""

from itertools import permutations

import pytest

from tichu.client.settings import Settings
from tichu.client.tutorial.basic_lessons import lessons
from tichu.client.tutorial.runner import Coach
from tichu.client.tutorial.steps import LIN, YOU, DealStep, FreePlay, Layout, Task
from tichu.engine.actions import PASS, CallTichu, DecideGrand, GiveDragon, Play, Push
from tichu.engine.cards import MAHJONG, RANKS, each, points
from tichu.engine.legality import legal_plays, refusal
from tichu.engine.plays import bombs

KEYS = [lesson.key for lesson in lessons()]


def settle(coach):
    while coach.moving:
        coach.advance()


def legal_actions(view):
    plays = [Play.of(combo) for combo in legal_plays(view, every_suit=True)]
    wishes = [Play(p.cards, wish=rank) for p in plays if p.cards & MAHJONG for rank in RANKS]
    pushes = [Push(cards) for cards in permutations(each(view.hand), 3)][::23]
    others = [PASS, CallTichu(), DecideGrand(True), DecideGrand(False), *map(GiveDragon, range(4))]
    return [a for a in [*plays, *wishes, *pushes, *others] if refusal(view, a) is None]


def tasks(key):
    """The coach at each task of a lesson. The right move is made after each."""
    coach = Coach(Settings(), KEYS.index(key))
    while not coach.at_last_step:
        settle(coach)
        if isinstance(coach.step, Task):
            yield coach
            coach.act(coach.answer)
            assert coach.mistake is None
        elif isinstance(coach.step, FreePlay):
            coach.act(coach.snapshot(None).hint(coach.view)[0])
        elif not coach.at_last_step:
            coach.go_on()
    settle(coach)
    assert coach.settings.lessons == [key]


@pytest.mark.parametrize("key", KEYS)
def test_every_legal_move_is_right_or_is_explained_and_taken_back(key):
    for coach in tasks(key):
        step, hands, log = coach.step, coach.round.hands, coach.round.board.log.copy()
        for action in legal_actions(coach.view):
            if step.is_met_by(action, coach.view):
                continue
            coach.act(action)
            settle(coach)
            assert coach.mistake.why, (step.text, action)
            assert coach.round.board.log != log, "the mistake was not really made"
            coach.go_on()
            assert (coach.step, coach.round.hands, coach.round.board.log) == (step, hands, log)


def test_a_mistake_shows_what_it_costs():
    coach = next(tasks("dragon"))
    coach.act(PASS)
    settle(coach)
    assert coach.round.board.out == [LIN]


def test_the_learners_tricks_hold_just_the_points_that_the_lesson_names():
    *_earlier, coach = tasks("scoring")
    assert coach.round.over
    assert points(coach.round.board.taken[YOU]) == 25


def test_either_8_meets_the_wish():
    coach = next(c for c in tasks("wish") if c.round.board.wish)
    eights = legal_actions(coach.view)
    assert len(eights) == 2
    assert all(coach.step.is_met_by(eight, coach.view) for eight in eights)


def test_progress_is_remembered_and_the_first_gap_comes_next(tmp_path):
    settings = Settings.load(tmp_path)
    settings.lessons = ["tricks", "push", "one of a newer release"]
    settings.save()
    coach = Coach(Settings.load(tmp_path))
    assert coach.lesson.key == "combinations"
    while not coach.at_last_step:
        settle(coach)
        coach.act(coach.answer)
    assert Coach(Settings.load(tmp_path)).lesson.key == "wish"
    assert "one of a newer release" in Settings.load(tmp_path).lessons


@pytest.mark.parametrize("lesson", lessons(), ids=KEYS)
def test_the_only_bomb_is_the_one_that_is_taught(lesson):
    tables = [step.round() for step in lesson.steps if isinstance(step, Layout | DealStep)]
    held = [bomb for table in tables for draw in table.deal for bomb in bombs(sum(draw))]
    assert len(held) == (lesson.key == "bombs")
