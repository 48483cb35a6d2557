"""Optional features. These tests make one up: the turn timer, together with the vote to end."""

from dataclasses import fields, replace
from unittest.mock import patch

import msgpack
import pytest

from tests.support.bot_evenings import Party, rounds
from tichu.client.joining.flow import shut_out
from tichu.client.session.session import Link
from tichu.host.game.take_over import inherit
from tichu.host.lobby.update_notice import ADVICE
from tichu.protocol.audit.faults import HostFault
from tichu.protocol.game.facts import Terms
from tichu.protocol.game.record import BadRecord, audit_record, pack
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.journal import Journal
from tichu.protocol.storage.membership import memberships
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.evening import Motion, MustUpdate
from tichu.protocol.wire.features import FEATURES, Feature
from tichu.protocol.wire.messages import TO_GUEST, TO_HOST, Denial, Ping
from tichu.protocol.wire.requests import Arrange, Propose, SetBot

TIMER = {"timer": Feature(terms=("turn_seconds",), motions=(Motion.END_GAME,))}
ORDINARY, TIMED = rounds(1), rounds(1, turn_seconds=60)
RELEASED, OLDER = None, ()  # what release 0.1.0 says of its features, and one that lacks ours
TERMS = Codec(Terms)


class MixedParty(Party):
    """Guests named in `says` tell the host of those features in place of their own."""

    def __init__(self, people, terms=ORDINARY, says=(), **options):
        self.says = dict(says)
        super().__init__(people, terms, **options)

    def to_host(self, key, data, now):
        message = TO_HOST.decode(data)
        if isinstance(message, Ping) and message.name in self.says:
            data = TO_HOST.encode(replace(message, features=self.says[message.name]))
        super().to_host(key, data, now)

    def sent_to(self, session):
        return b"".join(data for key, data in self.delivered if key == session.key)


@pytest.fixture
def timer():
    with patch.dict(FEATURES, TIMER):
        yield


def without_features():
    return patch.dict(FEATURES, clear=True)


def names(outdated):
    return [each.guest.name for each in outdated]


def assert_has_the_update_notice(session):
    assert session.link is Link.UP and session.evening.chat[-1].text == ADVICE
    assert [finding.fault for finding in session.audit.findings] == [HostFault.TOO_NEW]
    assert session.audit.halted and session.game.attempt is None


def test_whatever_release_0_1_0_cannot_read_belongs_to_a_feature():
    terms = {name for feature in FEATURES.values() for name in feature.terms}
    motions = {motion for feature in FEATURES.values() for motion in feature.motions}
    first_terms = {"variant", "target", "rounds", "turn_seconds", "rotate", "duplicate"}
    assert {field.name for field in fields(Terms)} - terms == first_terms
    assert set(Motion) - motions == {"stand_in", "claim", "end_game", "go_on"}


def test_only_terms_that_use_a_feature_are_marked_on_the_wire(timer):
    assert msgpack.unpackb(TERMS.encode(ORDINARY)) == {"target": None, "rounds": 1}
    assert msgpack.unpackb(TERMS.encode(TIMED))["variant"] == "tichu+timer"
    assert TERMS.decode(TERMS.encode(TIMED)) == TIMED


def test_terms_with_an_unknown_feature_are_too_new_and_stay_marked(timer):
    packed = TERMS.encode(TIMED)
    with without_features():
        terms = TERMS.decode(packed)
        assert terms.too_new and not terms.playable and terms.features == {"timer"}
        assert TERMS.encode(terms) == packed


def test_a_table_whose_people_all_have_a_feature_uses_it(timer):
    party = MixedParty(2, bots=2)
    assert party.evening.must_update(TIMED) == []
    assert party.ask(party.people[0], Arrange(TIMED, 1)) is None
    (game,) = party.play()
    assert all(s.game.terms == TIMED and not s.audit.findings for s in party.people)
    assert not audit_record(pack(game.entries)).findings
    with without_features(), pytest.raises(BadRecord) as refusal:
        audit_record(pack(game.entries))
    assert refusal.value.code == "too_new"


@pytest.mark.parametrize("says", [RELEASED, OLDER])
@pytest.mark.parametrize("watching", [False, True])
def test_terms_are_refused_while_someone_here_lacks_their_feature(timer, says, watching):
    party = MixedParty(1, says={"Old": says}, bots=2)
    ana, old = party.people[0], party.join("Old", watching=watching)
    assert ana.evening.must_update(TIMED) == [MustUpdate(old.me, {"timer"})]
    for _ in range(2):
        assert party.ask(ana, Arrange(TIMED, 1)) is Denial.OTHERS_MUST_UPDATE
    assert party.evening.terms == ORDINARY and old.link is Link.UP
    (line,) = old.evening.chat
    assert line.text == "Old must update Tichu to be at a table that uses timer."
    assert party.news == [line.text]


def test_someone_away_counts_for_as_long_as_they_have_a_seat(timer):
    party = MixedParty(2, says={"Ben": RELEASED})
    ana, ben = party.people
    party.offline.add(ben.key)
    party.wait(8)
    assert party.ask(ana, Arrange(TIMED, 1)) is Denial.OTHERS_MUST_UPDATE
    party.ask(ana, SetBot(1, 1, "easy"))
    assert party.ask(ana, Arrange(TIMED, 1)) is None
    party.offline.clear()
    party.wait(2)
    assert_has_the_update_notice(ben)
    assert not party.evening.guest(ben.key).present


def test_the_host_may_be_the_one_who_must_update():
    party = MixedParty(2)
    with patch.dict(FEATURES, TIMER):
        assert party.people[0].evening.must_update(TIMED) == [MustUpdate(None, {"timer"})]
        request = TO_HOST.encode(Arrange(TIMED, 1))
    party.people[0].outbox.sends.append(request)
    party.settle()
    assert party.people[0].declined.denial is Denial.BAD_TERMS
    assert party.evening.terms == ORDINARY


def test_a_latecomer_who_lacks_the_feature_is_turned_away(timer):
    party = MixedParty(1, TIMED, says={"Old": OLDER})
    old = party.join("Old")
    party.wait(3)
    assert old.shut_out is Denial.MUST_UPDATE and old.evening is None
    assert "update" in str(shut_out(old.shut_out))
    assert party.seats() == ["Ana - - -"]
    assert names(party.people[0].evening.kept_out) == ["Old"]
    assert party.news == ["Old must update Tichu to be at a table that uses timer."]


@pytest.mark.parametrize("watching", [False, True])
def test_release_0_1_0_gets_a_notice_and_nothing_of_the_game(timer, watching):
    party = MixedParty(2, TIMED, says={"Old": RELEASED}, bots=2)
    party.play_until(lambda: party.evening.playing)
    old = party.join("Old", watching=watching)
    assert party.ask(party.people[0], Propose(Motion.END_GAME)) is None
    party.crash()
    old = party.restart(old)
    party.wait(2)
    assert_has_the_update_notice(old)
    assert b"end_game" in party.sent_to(party.people[1])
    for secret in (b"end_game", b"must_update", b"timer", party.game().id):
        assert secret not in party.sent_to(old)


def test_whoever_was_turned_away_comes_in_after_updating(timer):
    party = MixedParty(1, TIMED, says={"Old": RELEASED})
    old = party.join("Old")
    party.says.clear()
    old = party.restart(old)
    old.join(party.found)
    party.wait(2)
    assert old.evening == party.evening and party.seats() == ["Ana Old - -"]
    assert party.evening.kept_out == []


def test_or_once_the_table_drops_the_feature(timer):
    party = MixedParty(1, TIMED, says={"Old": RELEASED}, bots=3)
    (timed,) = party.play()
    old = party.join("Old")
    party.ask(party.people[0], Arrange(ORDINARY, 1))
    party.wait(3)
    assert old.evening == party.evening and old.table.seat_of(old.key) is not None
    assert timed.entries[0].body not in party.sent_to(old)
    party.play()
    assert old.game.over and not old.audit.findings


def test_a_features_motion_is_refused_in_an_ordinary_game(timer):
    party = MixedParty(2, says={"Ben": RELEASED}, bots=2)
    party.play_until(lambda: party.evening.playing)
    assert party.ask(party.people[0], Propose(Motion.END_GAME)) is Denial.NOT_ALLOWED
    assert b"end_game" not in party.sent_to(party.people[1])


def test_a_new_host_keeps_the_feature_and_turns_the_same_people_away(timer):
    party = MixedParty(1, TIMED, says={"Old": RELEASED}, bots=3)
    party.play_until(lambda: party.evening.playing)
    ana, old, journal = party.people[0], party.join("Old"), Journal(None)
    journal.commit(inherit(ana.membership, ana.key, ana.store, 1))
    party.setup = replace(party.setup, identity=ana.identity, store=journal)
    party.start_host()
    for session in (ana, old):
        session.join(party.found)
    party.wait(7)
    assert (ana.game.epoch, ana.game.terms) == (1, TIMED)
    assert_has_the_update_notice(old)


def test_a_client_refuses_unknown_terms_even_if_the_host_sends_them():
    party = MixedParty(1)
    ana, before = party.people[0], party.people[0].evening
    newer = replace(before, number=before.number + 1, terms=Terms("tichu+from_the_future"))
    ana.receive(TO_GUEST.encode(newer), party.now)
    party.wait(2)
    assert ana.shut_out is Denial.MUST_UPDATE and ana.evening == before


def test_after_a_downgrade_nobody_resumes_follows_or_takes_over_such_a_game(timer):
    party = MixedParty(1, TIMED, bots=3)
    party.play_until(lambda: party.evening.playing)
    party.wait(2)
    with without_features():
        ana = party.restart(party.people[0])
        assert ana.evening is None and ana.game is None
        with pytest.raises(UserError, match="newer release"):
            party.start_host()
        with pytest.raises(UserError, match="newer release"):
            inherit(next(memberships(ana.store)), ana.key, ana.store, 1)
