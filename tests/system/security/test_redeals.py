"""A host that deals until it likes the cards, leaves people out, or poses as its own successor."""

from dataclasses import replace

from tests.system.security.cheating import Scene
from tichu.protocol.audit.faults import HostFault
from tichu.protocol.game.facts import DealVoided, Handover, HostChanged, Player, SeatsChanged
from tichu.protocol.game.state import GameStage
from tichu.protocol.wire.crypto import Identity, fingerprint
from tichu.protocol.wire.messages import TO_GUEST, TO_HOST, Contribute, Pulse
from tichu.protocol.wire.requests import SetStandIn

REDEAL = "The host dealt again for no good reason."


def ignore_shares_of(scene, session):
    deliver = scene.to_host

    def to_host(key, data, now):
        if key != session.key or not isinstance(TO_HOST.decode(data), Contribute):
            deliver(key, data, now)

    scene.to_host = to_host


def void_the_next_plan(scene, key):
    scene.to_stage(GameStage.REVEALING)
    with scene.host.games.at(1) as (table, _):
        table.writer.write(DealVoided((key,)))


def reseat(scene, seat, player, why=Handover.CLAIM):
    with scene.host.games.at(1) as (table, _):
        table.hand_over(seat, player, why)


def raise_the_epoch(scene, epoch=1):
    evening = scene.host.state.evening
    for session in scene.people:
        raised = replace(evening, epoch=epoch, number=evening.number + 1)
        session.receive(TO_GUEST.encode(raised), scene.now)


def test_a_deal_is_given_up_for_no_reason():
    scene = Scene().to_stage(GameStage.PLAYING)
    scene.write(DealVoided())
    scene.assert_all_read(REDEAL)
    scene.end()
    assert scene.verify()["error"] == "redeal"


def test_someone_is_blamed_whose_share_was_used():
    scene = Scene().to_stage(GameStage.PLAYING)
    scene.write(DealVoided((scene.people[0].key,)))
    scene.assert_all_read(REDEAL, but=scene.people[:1])
    scene.play_out()
    assert scene.verify()["error"] == "redeal"


def test_blaming_its_own_player_gets_one_redeal_which_all_see():
    scene = Scene()
    own = scene.people[0]
    void_the_next_plan(scene, own.key)
    scene.settle()
    scene.assert_all_read("A deal of round 1 is void: the shuffle lacked the part of Ana.")
    scene.play_out()
    assert scene.verify()["voids"] == 1


def test_blaming_its_own_player_again():
    scene = Scene()
    own = scene.people[0]
    for _ in range(2):
        void_the_next_plan(scene, own.key)
    scene.settle()
    scene.assert_all_read(REDEAL, but=[own])
    scene.play_out()
    assert (scene.verify()["error"], scene.verify()["voids"]) == ("redeal", 2)


def test_fresh_keys_are_brought_in_to_be_blamed():
    scene = Scene(people=3)
    ben = scene.people[1]
    seat = next(seat for seat, player in enumerate(scene.game().players) if player.bot)
    scene.offline.add(ben.key)  # which holds the first plan up
    puppets = [scene.join("Puppet") for _ in range(5)]
    scene.offline.clear()
    for puppet in puppets:
        reseat(scene, seat, Player(puppet.name, puppet.key))
        void_the_next_plan(scene, puppet.key)
    scene.end()
    scene.assert_all_read(REDEAL)
    assert scene.verify()["error"] == "redeal"


def test_the_game_is_dropped_for_a_new_one_with_a_new_first_deal():
    scene = Scene().to_stage(GameStage.PLAYING)
    scene.settle()
    scene.host.games.begin()
    scene.to_stage(GameStage.PLAYING).wait(2)
    scene.assert_all_read(REDEAL)


def test_a_new_game_that_all_asked_for_is_no_alarm():
    scene = Scene().to_stage(GameStage.PLAYING)
    scene.end()
    scene.play(lambda: scene.game().stage is GameStage.PLAYING).wait(2)
    assert scene.people[0].game.id == scene.game().id
    scene.assert_no_alarm()


def test_someone_who_revealed_is_blamed():
    scene = Scene()
    ben = scene.people[1]
    void_the_next_plan(scene, ben.key)
    scene.settle()
    assert "The host left Ben out of the shuffle, though they were here." in scene.screen(ben)


def test_someone_connected_is_called_absent():
    scene = Scene()
    ben = scene.people[1]
    ignore_shares_of(scene, ben)
    scene.to_stage(GameStage.PLAYING).settle()
    assert "The host left Ben out of the shuffle, though they were here." in scene.screen(ben)
    scene.assert_all_read("Shuffled without Ben, who the host says was away.")
    scene.play_out()
    assert scene.verify()["absences"] == [{"round": 1, "player": fingerprint(ben.key)}]


def test_a_false_length_in_a_pulse_does_not_silence_the_player_for_good():
    scene = Scene(rounds=2).to_first_lead()
    ben = scene.people[1]
    scene.offline.add(ben.key)
    scene.wait(5)
    ben.receive(TO_GUEST.encode(Pulse(scene.now, 1, scene.game().id, 2**31)), scene.now)
    scene.offline.clear()
    scene.wait(61)
    ignore_shares_of(scene, ben)
    scene.play(lambda: scene.game().attempt.plan and scene.game().attempt.plan.absent).settle()
    assert [finding.fault for finding in ben.audit.findings] == [HostFault.CALLED_ABSENT]


def test_a_real_absence_is_no_alarm():
    scene = Scene(rounds=2).to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    scene.offline.add(ben.key)
    scene.wait(8)
    reseat(scene, ben.seat, Player(ben.name, ben.key, "easy"), Handover.STAND_IN)
    scene.play(lambda: scene.game().attempt.plan and scene.game().attempt.plan.absent)
    scene.offline.clear()
    scene.wait(2)
    scene.play_out()
    scene.wait(2)
    scene.assert_no_alarm()
    verdict = scene.verify()
    assert verdict["ok"] and verdict["stand_in_moves"] > 5
    assert verdict["absences"] == [{"round": 2, "player": fingerprint(ben.key)}]


def test_a_bot_is_given_the_seat_of_someone_connected():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    reseat(scene, ben.seat, Player(ben.name, ben.key, "easy"), Handover.STAND_IN)
    scene.settle()
    assert "The host gave away the seat of Ben, though they were here." in scene.screen(ben)


def test_asking_for_a_stand_in_once_is_no_leave_for_ever():
    scene = Scene().to_stage(GameStage.PLAYING)
    ben = scene.people[1]
    for wanted in (True, False):
        ben.request(SetStandIn(wanted))
        scene.settle()
    scene.assert_no_alarm()
    reseat(scene, ben.seat, Player(ben.name, ben.key, "easy"), Handover.STAND_IN)
    scene.settle()
    assert [finding.fault for finding in ben.audit.findings] == [HostFault.SEAT_TAKEN]


def test_seats_rotate_though_nobody_agreed_to_that():
    scene = Scene().to_stage(GameStage.PLAYING)
    entries = scene.forge(SeatsChanged(scene.game().players[::-1], Handover.ROTATION))
    assert scene.verify(entries)["error"] == "seat_taken"


def test_two_people_swap_seats_in_mid_game():
    scene = Scene()
    first, second, *rest = scene.game().players
    entries = scene.forge(SeatsChanged((second, first, *rest), Handover.CLAIM))
    assert scene.verify(entries)["error"] == "seat_taken"


def test_its_own_player_moves_to_the_bots_better_hand_in_two_steps():
    scene = Scene(people=3).to_stage(GameStage.PLAYING)
    own, players = scene.people[0], scene.game().players
    seat, better = own.seat, next(seat for seat, player in enumerate(players) if player.bot)
    reseat(scene, seat, Player("Bot", None, "easy"), Handover.REMOVAL)
    reseat(scene, better, players[seat])
    scene.end()
    assert [each["error"] for each in scene.verify()["findings"]] == ["seat_taken"]
    scene.assert_all_read("The host gave away the seat of Ana", but=[own])


def test_it_hands_the_game_to_itself_to_void_a_deal():
    scene = Scene().to_stage(GameStage.PLAYING)
    host = scene.setup.identity.key
    raise_the_epoch(scene)
    scene.write(HostChanged(host, 1, (scene.endorsement(scene.people[0].identity, host),)))
    scene.wait(2)
    scene.assert_all_read(REDEAL)
    scene.end()
    assert scene.verify()["error"] == "redeal"


def test_it_hands_the_game_to_a_key_that_nobody_chose_to_follow():
    scene = Scene().to_stage(GameStage.PLAYING)
    own, ben = scene.people[0].identity, scene.people[1]
    change = HostChanged(own.key, 1, (scene.endorsement(own, own.key),))
    scene.tell(ben, scene.forge(change, signer=own))
    assert "A new host took over without the players' agreement." in scene.screen(ben)


def test_it_takes_back_a_round_as_its_own_successor():
    scene = Scene(rounds=2)
    scene.play(lambda: scene.game().results).settle()
    host, ben = scene.setup.identity.key, scene.people[1]
    raise_the_epoch(scene)
    change = HostChanged(host, 1, (scene.endorsement(scene.people[0].identity, host, seen=1),))
    scene.tell(ben, scene.forge(change, after=1))
    assert "The host changed what had already happened." in scene.screen(ben)
    assert len(ben.game.results) == 1


def test_a_new_host_with_no_majority_takes_back_a_round():
    scene = Scene(rounds=2)
    scene.play(lambda: scene.game().results).settle()
    new_host, ben = scene.people[0].identity, scene.people[1]
    beacon = replace(scene.found.beacon, epoch=1, host=new_host.public)
    ben.join(replace(scene.found, beacon=beacon))
    change = HostChanged(new_host.key, 1, (scene.endorsement(new_host, new_host.key, seen=1),))
    scene.tell(ben, scene.forge(change, after=1, signer=new_host))
    assert "The host changed what had already happened." in scene.screen(ben)


def test_a_stranger_gives_a_record_another_ending():
    scene = Scene().to_stage(GameStage.PLAYING)
    stranger = Identity.new(scene.rng.randbytes)
    own_word = scene.endorsement(stranger, stranger.key)
    for endorsement in (own_word, replace(own_word, key=scene.people[0].key)):
        entries = scene.forge(HostChanged(stranger.key, 1, (endorsement,)), signer=stranger)
        assert scene.verify(entries)["error"] == "bad_succession"
