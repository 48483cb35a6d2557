"""docs/shuffle.md and docs/protocol.md, followed with no project code."""

import hashlib

import msgpack
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.protocol.docs import RECORD, ROOT, repeated, vectors

RANKS = [*map(str, range(2, 11)), *"JQKA"]
NEW_DECK = ["Dog", "MahJong", *(r + suit for r in RANKS for suit in "gkbr"), "Phoenix", "Dragon"]


def framed(label, *parts):
    pieces = [label.encode(), *(p.to_bytes(8, "big") if type(p) is int else p for p in parts)]
    return b"".join(len(piece).to_bytes(4, "big") + piece for piece in pieces)


def hashed(*parts):
    return hashlib.sha256(framed(*parts)).digest()


def check_signature(key, signature, *parts):
    Ed25519PublicKey.from_public_bytes(key).verify(signature, framed(*parts))


def stream(planned, secrets):
    return hashlib.shake_256(framed("tichu/1/shuffle", planned, *secrets)).digest(1000)


def shuffled(planned, secrets):
    deck, unread = NEW_DECK.copy(), list(stream(planned, secrets))
    for i in range(55, 0, -1):
        while (byte := unread.pop(0)) >= 256 - 256 % (i + 1):
            pass
        j = byte % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def drawn(deck, cut, shuffler, seats):
    hands = [[] for _ in range(seats)]
    for place, card in enumerate(deck[cut:] + deck[:cut]):
        hands[(shuffler - place) % seats].append(card)
    first = 8 if seats == 4 else 6
    return [(set(hand[:first]), set(hand[first:])) for hand in hands]


def words(digest):
    listed = (ROOT / "protocol" / "joining" / "words.txt").read_text(encoding="ascii").split()
    return [listed[int.from_bytes(digest[at : at + 2], "big") % 512] for at in (0, 2)]


@pytest.mark.parametrize(("table", "seats"), [("four", 4), ("six", 6)])
def test_the_vectors(table, seats):
    v = vectors()
    secrets, cut = [repeated(each) for each in v["secrets"].split()], int(v["cut"])
    context = repeated(v["deal"]), repeated(v["game"]), int(v["round"]), int(v["attempt"])
    assert hashed("tichu/1/commitment", *context, b"", secrets[0], cut).hex() == v["commitment"]
    planned = hashed("tichu/1/plan", v["plan"].encode())
    assert planned.hex() == v["planned"]
    assert stream(planned, secrets).hex().startswith(v["stream"])
    deck = shuffled(planned, secrets)
    assert deck == v["deck"].split()
    hands = [tuple(set(part.split()) for part in hand.split("/")) for hand in v[table].split(",")]
    assert drawn(deck, cut, int(v["shuffler"]), seats) == hands


def facts_of(record):
    """Each fact with the head after it. The seals are checked on the way."""
    assert record[:15] == b"TICHU RECORD\n\x00\x01"
    at, fields, head = 15, [], bytes(32)
    while at < len(record):
        end = at + 4 + int.from_bytes(record[at : at + 4], "big")
        fields.append(record[at + 4 : end])
        at = end
    host = msgpack.unpackb(fields[0])["fact"]["host"]
    for body, seal in zip(fields[::2], fields[1::2], strict=True):
        fact, head = msgpack.unpackb(body)["fact"], hashed("tichu/1/chain", head, body)
        if fact["type"] not in ("Moved", "Dealt", "DealCalled"):
            check_signature(host, seal, "tichu/1/seal", head)
        yield fact, head


def test_a_stored_game():
    facts = list(facts_of(RECORD.read_bytes()))
    last = {fact["type"]: (fact, head) for fact, head in facts}
    began, reveals = last["GameBegan"][0], last["Dealt"][0]["reveals"]
    (opening, opened_head), (packed, planned_head) = last["DealOpened"], last["DealPlanned"]
    plan, planned = msgpack.unpackb(packed["plan"]), hashed("tichu/1/plan", packed["plan"])
    call = plan["call"]
    context = call["deal"], b"".join(call["games"]), call["round"], call["attempt"]

    for commitment, reveal in zip(plan["commitments"], reveals, strict=True):
        key, share = commitment["key"], (reveal["share"]["secret"], reveal["share"]["cut"])
        digest = hashed("tichu/1/commitment", *context, key, *share)
        check_signature(key, commitment["signature"], "tichu/1/commit", *context, digest)
        check_signature(key, reveal["signature"], "tichu/1/reveal", planned, *share, planned_head)

    theirs = [reveal["share"]["secret"] for reveal in reveals]
    deck = shuffled(planned, [opening["share"]["secret"], *theirs])
    cutter = plan["seatings"][0][(call["shuffler"] - 1) % 4].get("key")
    cut = next((each for each in reveals if each["key"] == cutter), opening)["share"]["cut"]
    given = [[] for _ in range(4)]
    for secret in map(msgpack.unpackb, opening["secrets"]):
        for event in secret["events"]:
            if event["type"] == "CardsDrawn":
                cards = {card for bit, card in enumerate(NEW_DECK) if event["cards"] >> bit & 1}
                given[event["seat"]].append(cards)
    assert drawn(deck, cut, call["shuffler"], 4) == [tuple(hand) for hand in given]

    signed = [fact for fact, _ in facts if "proof" in fact]
    assert len(signed) > 20
    for move in signed:
        seat, proof = move["seat"], move["proof"]
        parts = "tichu/1/action", began["game"], planned, seat, proof["intent"]
        check_signature(began["players"][seat]["key"], proof["signature"], *parts)

    check_words = words(hashed("tichu/1/check", planned_head, *theirs)) + words(opened_head)
    assert " ".join(check_words) == "buffalo bucket lucky planet"
