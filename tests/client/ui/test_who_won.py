"""Every front end names the winners whom the standings count, and shows duplicate's point."""

import re

import pytest

from tests.client.ui.plain.rig import Guest
from tests.client.ui.terminal.rig import LARGE, Laptop, Rig
from tests.client.ui.web.handset import Handset
from tests.host.game.test_take_over import follow, take_over
from tests.support.bot_evenings import Party, rounds, tichu
from tichu.client.model.duplicate import Comparison, comparison_lines
from tichu.host.game.duplicate_scores import DuplicateScores
from tichu.protocol.game.record import save_record
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.evening import DuplicateRound, Motion
from tichu.protocol.wire.requests import Answer, Propose


class Screens:
    """The terminal, plain lines and a phone, all in front of one guest's session."""

    def __init__(self, party, session):
        self.party = party
        self.laptop, self.plain = Laptop(party, session), Guest(party, session)
        self.handset = Handset(party, session=session)
        self.look()

    def look(self):
        """Return what each shows, once the last play has lingered."""
        self.laptop.draw(), self.handset.look(), self.plain.loop.update()
        self.party.wait(2.5)
        phone = str(self.handset.look()["body"])
        texts = self.laptop.text, self.plain.news().replace(" and ", " & "), phone
        return [" ".join(re.sub("[▐▌│✸]", " ", text).split()) for text in texts]

    def result(self):
        lines = self.look()[1]
        for model in (self.laptop.model, self.handset.model):
            model.game.finish_reading()
        terminal, _nothing_new, phone = self.look()
        return terminal, lines, phone


def begun(party):
    party.play_until(lambda: party.games and party.game().round)
    return party


def duplicate(count, **options):
    return begun(Party(8, rounds(count, duplicate=True), tables=2, **options))


def end_by_vote(party, people):
    party.ask(people[0], Propose(Motion.END_GAME))
    for other in people[1:]:
        party.ask(other, Answer(other.status.vote.number, True))


def named_winners(text):
    return set(re.search(r"((?:\w+ & )*\w+) wins?!", text)[1].split(" & "))


def counted_winners(party, people):
    return {row.name for row in party.evening.standings if row.wins} & {p.name for p in people}


def lead(score):
    return score[0] - score[1]


@pytest.mark.parametrize("finished", [0, 1])
def test_m12_a_game_ended_early_names_no_winner_and_no_void_deal(finished):
    party = begun(Party(4, rounds(3)))
    game, screens = party.game(), Screens(party, party.people[0])
    party.play_until(lambda: len(game.results) == finished and game.stage is GameStage.PLAYING)
    end_by_vote(party, party.people)
    assert game.voids and not counted_winners(party, party.people)
    for text in screens.result():
        assert "The game was ended early, so nobody wins it." in text
        assert ("but not the last deal" if finished else "No round was finished.") in text
        assert not re.search("win!|draw|void|broken off", text)


def test_m12_stats_counts_in_its_heading_the_games_that_its_rows_count(tmp_path, capsys):
    party = Party(4, rounds(2))
    party.play_until(lambda: party.games and party.game().results and party.game().round_number > 1)
    end_by_vote(party, party.people)
    printed = tichu(capsys, "stats", save_record(tmp_path, party.game()), "--data-dir", tmp_path)
    assert re.search(r": 0 games, and 1 ended early\n.*\n +\w+ +0 +0 +1 ", printed.out)


def test_after_rotation_the_winners_are_those_whom_the_standings_count():
    party = begun(Party(6, rounds(2, rotate=True)))
    screens = Screens(party, party.people[0])
    party.play_until(lambda: not party.evening.playing)
    winners = counted_winners(party, party.people)
    at_the_end = party.game().players
    assert winners not in ({p.name for p in at_the_end[team::2]} for team in (0, 1))
    assert [named_winners(text) for text in screens.result()] == [winners] * 3


@pytest.mark.parametrize("seat", [0, 1])
def test_m13_a_summary_shows_the_other_table_but_only_once_that_has_finished(seat):
    party = duplicate(2, pace="quick")
    here, there = party.people[:4], party.people[4:]
    screens = Screens(party, here[seat])
    party.play_until(lambda: party.game(1).results, here)
    for text in screens.look():
        assert "Waiting for the other tables" in text and "same cards" not in text
    party.crash()
    assert [table.compared for table in party.evening.tables] == [None, None]
    party.play_until(lambda: party.game(2).results, there)
    ours, theirs = (game.results[0].score[:: -1 if seat else 1] for game in party.games)
    worth = f"{lead(ours) - lead(theirs):+}"
    for text in screens.look():
        assert f"The same cards made {theirs[0]}:{theirs[1]} at table 2." in text
        assert f"{here[seat + 2].name}: this round counts {worth}, the game {worth}." in text


def test_m13_the_result_names_the_winners_of_the_standings_even_if_they_scored_less():
    party = duplicate(2, seed=0)
    tables = party.people[:4], party.people[4:]
    screens = [Screens(party, people[1]) for people in tables]
    party.play_until(lambda: not party.evening.playing)
    one, two = (lead(game.totals) for game in party.games)
    assert one * two > 0 and one != two  # so at one table, those with fewer points have won
    for each, people in zip(screens, tables, strict=True):
        for text in each.result():
            assert named_winners(text) == counted_winners(party, people)
            assert "against the other tables" in text


def test_m13_under_a_host_that_compares_nothing_no_winner_is_named(monkeypatch):
    monkeypatch.setattr(DuplicateScores, "publish", lambda *_: None)
    party = duplicate(1)
    screens = Screens(party, party.people[0])
    party.play_until(lambda: not party.evening.playing)
    for text in screens.result():
        assert "The standings will say who has won" in text
        assert not re.search("win!|draw|these cards|same cards", text.split("game is over")[-1])


def test_m13_after_a_take_over_only_the_deals_that_were_shared_are_compared():
    party = duplicate(2)
    game, ana = party.game(), party.people[0]
    party.play_until(lambda: game.results and game.stage is GameStage.PLAYING)
    take_over(party, ana)
    follow(party, *party.people[1:])
    screens = Screens(party, ana)
    party.play_until(lambda: not party.evening.playing)
    (first, second), elsewhere = ana.game.results, party.game(2).results
    total = lead(first.score) - lead(elsewhere[0].score) + lead(second.score)
    assert total == next(row.margin for row in party.evening.standings if row.key == ana.key)
    for text in screens.look():
        assert "There is no other table" in text
        assert f"this round counts {lead(second.score):+}, the game {total:+}." in text


def test_m13_many_tables_are_given_as_their_average():
    here = DuplicateRound(bytes(16), (40, 60), 30, 30)
    comparison = Comparison(here, {n: (10 * n, 100 - 10 * n) for n in range(2, 7)})
    lines = comparison_lines(Rig.dealt(seat=1).snapshot(), comparison, " & ")
    assert lines[0] == "The same cards made 60:40 on average at 5 other tables."


@pytest.mark.parametrize("count", [1, 2])
def test_m28_there_is_a_chart_only_from_the_second_round_on(count):
    party = begun(Party(4, rounds(count)))
    screens = Screens(party, party.people[0])
    screens.laptop.size = LARGE
    party.play_until(lambda: not party.evening.playing)
    summary, result = screens.look()[0], screens.result()[0]
    assert "This round" in summary and "This round" not in result
    assert ["┤" in summary, "┤" in result, screens.handset.look()["chart"]] == [count > 1] * 3


def test_m27_an_onlooker_at_80_columns_reads_every_name():
    names = ("Bot Mei", "Bot Lin", "Bot Bao", "Bot Jun")
    rig = Rig.dealt(seat=None, names=names, heading="round 12", badge=("replay", "dim"))
    assert "Bot Mei & Bot Bao 345 : 255 Bot Lin & Bot Jun" in rig.text.splitlines()[0]
    rig.press("l")
    assert re.search("Bot Mei +Bot Lin.*\n.*Bot Bao +Bot Jun", rig.text)
    rig.extras["names"] = [f"{name} the Great" for name in names]
    assert all(name in rig.text.splitlines()[0] for name in names)
