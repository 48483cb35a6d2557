from tichu.host.server.code_rate_limit import CAP, MAX_ADDRESSES, CodeRateLimit

EVENING = 5 * 3600


def guess_all_evening(guesses, addresses):
    """As fast as the door allows. Returns the time of the last guess."""
    now = 0.0
    while True:
        wait, address = min((guesses.wait(address, now), address) for address in addresses)
        if now + wait > EVENING:
            return now
        now += wait
        guesses.record_wrong(address, now)


def test_waits_begin_after_five_guesses_and_double_up_to_ten_minutes():
    guesses, waits = CodeRateLimit("code"), []
    for _ in range(15):
        guesses.record_wrong("a", 0)
        waits.append(guesses.wait("a", 0))
    assert waits == [0, 0, 0, 0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600]
    assert guesses.wait("a", 600) == 0


def test_one_guesser_gets_42_tries_in_an_evening_and_holds_up_nobody():
    guesses = CodeRateLimit("code")
    last = guess_all_evening(guesses, ["a"])
    assert guesses.total == 42
    assert guesses.wait("a real guest", last) == 0


def test_a_guesser_with_every_address_gets_500_and_the_door_opens_again():
    guesses = CodeRateLimit("code")
    last = guess_all_evening(guesses, [f"10.0.0.{n}" for n in range(254)])
    assert guesses.total == CAP + EVENING // 60 == 500
    assert guesses.wait("a real guest", last) == 60


def test_only_so_many_addresses_are_remembered():
    guesses = CodeRateLimit("code")
    for address in range(MAX_ADDRESSES + 1):
        guesses.record_wrong(str(address), 0)
    assert guesses.record_wrong(str(MAX_ADDRESSES), 0) == 2
    assert guesses.record_wrong("0", 0) == 1
