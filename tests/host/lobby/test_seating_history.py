"""Who sits out and who plays with whom, on the real host, also across its restarts."""

from collections import Counter

from tests.support.bot_evenings import Party, partners, rounds, with_bot
from tichu.protocol.audit.live import Audit
from tichu.protocol.game.record import audit_record, pack
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.requests import Arrange, DrawLots, SetAids, SetStandIn, Sit


def test_five_people_each_sit_out_once_and_never_have_a_partner_twice():
    party, games, waited = Party(5), [], []
    for _ in range(5):
        waited += party.waiting()
        games += party.play()
        party.crash()
    assert sorted(waited) == ["Ana", "Ben", "Cleo", "Dev", "Eli"]
    assert len(set(partners(*games))) == 10


def test_three_people_each_have_the_bot_once_even_if_two_picked_each_other():
    party = Party(3, bots=1)
    party.ask(party.people[1], Sit(1, 2))
    games = [game for _ in range(3) for game in party.play()]
    assert sorted(name for game in games for name in with_bot(game.players)) == [
        "Ana",
        "Ben",
        "Cleo",
    ]


def test_whoever_waited_takes_the_seat_of_a_bot_or_of_someone_who_has_gone():
    party = Party(5, bots=1)
    ana = party.people[0]
    party.play_until(lambda: party.evening.playing)
    party.play_until(lambda: party.game().stage is GameStage.PLAYING)
    party.host.games.tables[1].request(ana.key, SetStandIn(wanted=True))
    party.offline.add(ana.key)
    party.wait(8)
    party.play_until(lambda: not party.evening.playing)
    assert sorted(party.seats()[0].split()) == ["Ben", "Cleo", "Dev", "Eli"]


def test_moving_to_another_table_costs_nobody_the_end_of_their_game():
    party = Party(8, tables=2)
    party.play_until(lambda: party.evening.playing)
    before = {session.key: session.table.number for session in party.people}
    party.play_until(lambda: not party.evening.playing)
    assert any(session.table.number != before[session.key] for session in party.people)
    for session in map(party.restart, party.people):
        party.wait(0.1)
        assert session.game.over
        assert session.game.began.table == before[session.key]
    party.play()
    assert all(session.seat is not None for session in party.sessions)


def test_four_friends_keep_the_seats_that_they_picked_until_lots_are_drawn():
    party = Party(12, tables=3)
    for seat, session in enumerate(party.people[2:12:3]):
        party.ask(session, Sit(2, seat))
    first = party.play()
    party.crash()
    second = party.play()
    assert party.seats()[1] == "Cleo Fay Ida Lou"
    assert set(partners(*first)) & set(partners(*second)) == {("Cleo", "Ida"), ("Fay", "Lou")}
    party.ask(party.people[0], DrawLots())
    assert not set(partners(*party.play())) & set(partners(*first, *second))


def test_picked_seats_outlast_the_opening_of_a_table_but_not_someone_elses_turn():
    party = Party(5)
    for seat, session in enumerate(reversed(party.people[:4])):
        party.ask(session, Sit(1, seat))
    party.ask(party.people[4], Arrange(rounds(1), 2))
    assert party.seats()[0] == "Dev Cleo Ben Ana"
    party.ask(party.people[4], Arrange(rounds(1), 1))
    party.play()
    seats = party.seats()[0].split()
    assert "Eli" in seats
    assert seats[0::2] == ["Dev", "Ben"] or seats[1::2] == ["Cleo", "Ana"]


def test_six_people_rotate_between_rounds_and_the_record_verifies():
    party = Party(6, rounds(3, rotate=True))
    party.ask(party.people[0], SetAids(1, 0, True))
    for played in (1, 2):
        party.play_until(lambda n=played: party.games and len(party.game().results) == n)
        party.crash()
        ana = party.people[0]
        assert ana.table.aided == (() if ana.seat is None else (ana.seat,))
    party.play_until(lambda: not party.evening.playing)
    audit = audit_record(pack(party.game().entries))
    assert not audit.findings
    assert not any(session.audit.findings for session in party.people)
    played = Counter(p.name for result in audit.game.results for p in result.players)
    assert list(played.values()) == [2] * 6
    assert [standing.rounds for standing in party.evening.standings] == [2] * 6


def test_the_bot_passes_from_partner_to_partner_between_rounds():
    (game,) = Party(3, rounds(3, rotate=True), bots=1).play()
    assert not Audit.of(game.entries).findings
    had_it = [name for result in game.results for name in with_bot(result.players)]
    assert sorted(had_it) == ["Ana", "Ben", "Cleo"]


def test_those_who_wait_are_shared_out_over_the_tables():
    games = Party(10, rounds(2, rotate=True), tables=2).play()
    assert [len({p.key for r in game.results for p in r.players}) for game in games] == [5, 5]


def test_nobody_rotates_between_rounds_unless_the_table_likes():
    (game,) = Party(5, rounds(2)).play()
    assert game.players == game.began.players
