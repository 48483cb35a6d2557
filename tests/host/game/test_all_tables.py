"""Several tables on one host, duplicate deals, and the table of six."""

from unittest.mock import patch

from tests.support.bot_evenings import Party, rounds
from tichu.host.outbox import FailureNews
from tichu.protocol.game.record import audit_record, pack
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.evening import Amendment, Evening, Motion
from tichu.protocol.wire.messages import AWAY_SECONDS, TO_GUEST, Denial, Entries
from tichu.protocol.wire.requests import Answer, Propose, Say, Watch


def dealt(party):
    party.play_until(lambda: party.games and all(g.stage is GameStage.PLAYING for g in party.games))
    return party


def margins(party):
    return {standing.name: standing.margin for standing in party.evening.standings}


def lead(game):
    return game.totals[0] - game.totals[1]


def test_each_table_has_its_own_cards_and_the_standings_add_up():
    party = dealt(Party(7, tables=2, bots=1))
    one, two = (table.referee.deal for table in party.host.games.tables.values())
    assert one != two
    party.play_until(lambda: not party.evening.playing)
    expected = {
        player.name: -lead(game) if seat % 2 else lead(game)
        for game in party.games
        for seat, player in enumerate(game.players)
        if player.key
    }
    assert margins(party) == expected
    standings = party.people[0].evening.standings
    assert [(s.games, s.wins) for s in standings] == [(1, s.margin > 0) for s in standings]
    assert [s.margin for s in standings] == sorted(expected.values(), reverse=True)
    party.crash()
    assert party.evening.standings == standings


def test_duplicate_tables_play_the_same_cards_and_are_scored_against_each_other():
    party = dealt(Party(6, rounds(2, duplicate=True), tables=2, bots=2))
    party.crash()
    one, two = (table.referee.deal for table in party.host.games.tables.values())
    assert one == two
    party.play_until(lambda: not party.evening.playing)
    first, second = party.games
    assert [r.deal for r in first.results] == [r.deal for r in second.results]
    gain = lead(first) - lead(second)
    assert gain
    names = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay")
    assert margins(party) == dict(zip(names, [gain, -gain] * 2 + [-gain, gain], strict=True))
    assert not any(audit_record(pack(game.entries)).findings for game in party.games)


def test_no_deal_is_opened_before_every_table_has_finished_it():
    party = dealt(Party(8, rounds(2, duplicate=True), tables=2))
    quick, slow = party.people[:4], party.people[4:]
    party.play_until(lambda: party.game(1).results, quick)
    party.wait(12)
    party.crash()
    assert party.game(1).stage is GameStage.UNOPENED
    assert [session.audit.verdict(1) for session in quick] == ["pending"] * 4
    party.play_until(lambda: party.game(2).results, slow)
    assert [session.audit.verdict(1) for session in party.people] == ["ok"] * 8


def test_a_table_that_gives_up_neither_opens_the_deal_nor_stops_the_others():
    party = dealt(Party(5, rounds(1, duplicate=True), tables=2, bots=3))
    eli = party.people[4]
    party.ask(eli, Propose(Motion.END_GAME))
    assert eli.game.ended_early
    assert not eli.audit.opened
    party.play_until(lambda: not party.evening.playing)
    assert party.people[0].audit.verdict(1) == "ok"
    assert margins(party)["Ana"] == lead(party.game(1))


def test_in_duplicate_a_spectator_stays_at_one_table():
    party = Party(8, rounds(1, duplicate=True), tables=2)
    zoe = party.join("Zoe", watching=True)
    party.ask(zoe, Watch(2))
    dealt(party)
    assert party.ask(zoe, Watch(1)) is Denial.NOT_ALLOWED
    party.offline.add(zoe.key)
    party.wait(8)
    party.offline.clear()
    zoe = party.restart(zoe)
    party.play_until(lambda: party.game(1).over)
    told = [TO_GUEST.decode(data) for key, data in party.delivered if key == zoe.key]
    assert {message.table for message in told if isinstance(message, Entries)} == {2}


def test_otherwise_a_spectator_may_wander_but_a_player_may_not():
    party = dealt(Party(9, tables=2))
    ana, ida = party.people[0], party.people[8]
    assert party.ask(ida, Watch(2)) is None
    assert ida.game.head == party.game(2).head
    assert party.ask(ana, Watch(2)) is Denial.NOT_ALLOWED


def test_a_claim_lapses_when_the_claimant_wanders_to_another_table():
    party = dealt(Party(9, tables=2))
    ana, ben, cleo, dev, *_, ida = party.people
    party.offline.add(ben.key)
    party.wait(AWAY_SECONDS + 2)
    party.ask(ida, Propose(Motion.CLAIM, ben.seat))
    vote = ana.status.vote.number
    party.ask(ida, Watch(2))
    for voter in (ana, cleo, dev):
        party.ask(voter, Answer(vote, yes=True))
    assert party.evening.table_of(ida.key) is None


def test_a_fault_at_one_table_stops_no_other_nor_the_next_game():
    party = dealt(Party(8, tables=2))
    with patch.object(party.host.games.tables[1].referee, "make", side_effect=KeyError("Dragon")):
        party.play_until(lambda: not party.evening.playing)
    (complaint,) = (news.announcement for news in party.news if isinstance(news, FailureNews))
    assert "Table 1" in complaint
    assert "Dragon" not in complaint
    assert [game.ended_early for game in party.games] == [True, False]
    party.wait(1.5)
    assert all(session.game.over and not session.audit.findings for session in party.people)
    assert [len(game.results) for game in party.play()] == [1, 1]


def test_a_table_stopped_by_a_fault_goes_on_after_a_restart():
    party = dealt(Party(8, tables=2))
    with patch.object(party.host.games.tables[1].referee, "make", side_effect=KeyError):
        party.play_until(lambda: party.game(2).round.board.played)
    party.crash()
    party.play_until(lambda: not party.evening.playing)
    assert [len(game.results) for game in party.games] == [1, 1]


def test_tientsin_goes_through_a_restart_into_a_record():
    party = dealt(Party(5, rounds(2, variant="tientsin"), bots=1))
    party.play_until(lambda: party.game().round.board.played)
    hand = party.people[0].view.hand
    party.crash()
    ana = party.restart(party.people[0])
    party.wait(1.5)
    assert ana.view.hand == hand
    party.play_until(lambda: not party.evening.playing)
    audit = audit_record(pack(ana.game.entries))
    assert (audit.findings, len(audit.opened), audit.game.voids) == ([], 2, [])
    assert margins(party)["Eli"] == lead(audit.game)


def test_a_small_change_is_sent_alone_and_one_that_is_lost_is_made_good():
    party = Party(8, tables=2)
    ana, ben, *others = party.people
    party.delivered.clear()
    party.offline.add(ben.key)
    party.ask(ana, Say("one"))
    party.offline.clear()
    party.ask(ana, Say("two"))
    sent = [TO_GUEST.decode(data) for _, data in party.delivered]
    assert {(type(m), len(m.chat), m.guests) for m in sent} == {(Amendment, 1, ())}
    assert ben.evening.chat == ()
    party.wait(1.5)
    assert all(session.evening == party.evening for session in party.people)
    assert not any(type(TO_GUEST.decode(data)) is Evening for _, data in party.delivered)
    assert party.restart(others[0]).evening == party.evening


def test_whoever_has_missed_many_changes_gets_the_whole_evening():
    party = Party(2)
    ana, ben = party.people
    party.offline.add(ben.key)
    for line in range(20):
        party.ask(ana, Say(str(line)))
    party.offline.clear()
    party.wait(1.5)
    assert [line.text for line in ben.evening.chat] == [str(line) for line in range(20)]


def test_a_latecomer_is_told_the_rounds_that_the_host_has_left_to_its_journal():
    party = Party(1, rounds(3), tables=2, bots=7, level="easy")
    party.play_until(lambda: party.games and len(party.game().results) == 2)
    zoe = party.join("Zoe", watching=True)
    party.wait(1.5)
    assert zoe.game.head == party.game().head
    assert [zoe.audit.verdict(number) for number in (1, 2)] == ["ok", "ok"]
    ours, theirs = party.game().entries, party.people[0].game.entries
    for at in (0, 50, -1):
        assert ours[at].body == theirs[at].body
    assert pack(ours[50:-2]) == pack(theirs[50:-2])
