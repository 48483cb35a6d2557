"""docs/protocol.md says what the code does."""

import re

import pytest

from tests.protocol.docs import page
from tests.protocol.shapes import ROOTS, definition, types_in
from tichu.host.game import referee, table, votes
from tichu.host.lobby import guests
from tichu.host.server import connections
from tichu.protocol.audit.faults import HostFault
from tichu.protocol.game import agreements, record, state
from tichu.protocol.wire import codec, evening, messages, sanitize
from tichu.protocol.wire.crypto import Label

PAGE = page("protocol")


def test_it_defines_each_type_as_it_is_and_no_other():
    blocks = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)
    bare = re.sub(r" *#.*", "", "".join(blocks))
    listed = {" ".join(each.split()) for each in re.split(r"\n(?=\S)", bare.strip())}
    assert listed == set(map(definition, types_in(*ROOTS).values()))


def test_every_label_and_fault_is_explained():
    pages = PAGE + page("shuffle") + page("joining")
    assert [label for label in Label if f'"{label}"' not in pages] == []
    assert [fault for fault in HostFault if f"`{fault}`" not in PAGE] == []


@pytest.mark.parametrize(
    ("what", "figures"),
    [
        ("a message to the host", [messages.MAX_TO_HOST // 1024]),
        ("a message to a guest", [messages.MAX_TO_GUEST // 1024]),
        ("a page of entries", [messages.PAGE_ENTRIES, messages.PAGE_BYTES // 1024]),
        ("a `str`; a `bin`", [codec.MAX_STRING, codec.MAX_BYTES // 1024]),
        ("an array; a map", [codec.MAX_ITEMS, codec.MAX_FIELDS]),
        ("nesting", [codec.MAX_NESTING]),
        ("rate", [guests.MESSAGES_A_SECOND, guests.BURST, guests.BYTES_A_MESSAGE]),
        ("a name", [sanitize.NAME_CHARACTERS, sanitize.NAME_CELLS]),
        ("a chat line", [sanitize.CHAT_CHARACTERS, sanitize.CHAT_CELLS, evening.CHAT_LINES]),
        ("guests", [evening.MAX_GUESTS, evening.MOST_SPONSORED, guests.MOST_KNOWN]),
        ("connections of one key", [connections.MOST_FOR_A_KEY]),
        ("connections that no known key has spoken on", [connections.MOST_UNPROVEN]),
        ("messages from a removed key", [connections.MOST_AFTER_REMOVAL]),
        ("in one round", [messages.HOLDS_A_ROUND, referee.MOST_WITHDRAWALS, table.MOST_HANDOVERS]),
        ("agreements", [votes.MOST_AGREEMENT_VOTES, agreements.LAST_TAKE_BACK]),
        ("entries of one deal", [state.MOST_ENTRIES]),
        ("a record", [record.MAX_BYTES >> 20]),
    ],
)
def test_the_limits(what, figures):
    (row,) = re.findall(rf"^\| {re.escape(what)} \| (.*?) \|", PAGE, re.MULTILINE)
    assert [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", row)] == figures
