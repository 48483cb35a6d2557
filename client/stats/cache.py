"""The outcomes of many records. Each is read once, and remembered under the hash of its bytes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from tichu.protocol.audit.faults import AuditFault
from tichu.protocol.game.chain import seal_text
from tichu.protocol.game.record import BadRecord, audit_record, read_bytes, unpack
from tichu.protocol.game.standings import Outcome
from tichu.protocol.game.state import Game
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.journal import Journal, SaveNote
from tichu.protocol.wire.codec import Codec, Malformed
from tichu.protocol.wire.crypto import Id, signed_by

_OUTCOMES: Codec[Outcome] = Codec(Outcome)


def read_outcomes(
    paths: Iterable[Path], data_dir: Path, skip: Callable[[Path, BadRecord], None]
) -> list[Outcome]:
    """Each game once, the oldest first. Of two tellings of a game the longer counts."""
    games: dict[Id, Outcome] = {}
    with _memory(data_dir) as memory:
        for path in paths:
            try:
                outcome = _recalled_or_read(read_bytes(path), memory)
            except BadRecord as bad:
                skip(path, bad)
                continue
            known = games.get(outcome.game, outcome)
            games[outcome.game] = max(known, outcome, key=lambda each: len(each.rounds))
    played = (outcome for outcome in games.values() if outcome.rounds)
    return sorted(played, key=lambda outcome: (outcome.began, outcome.game))


@contextmanager
def _memory(data_dir: Path) -> Iterator[Journal]:
    """It only saves time, so one that cannot be used is left as it is."""
    try:
        (data_dir / "stats").mkdir(exist_ok=True)
        store = Journal(data_dir / "stats")
    except (OSError, UserError):
        store = Journal(None)
    with closing(store):
        yield store


def _recalled_or_read(data: bytes, memory: Journal) -> Outcome:
    name = f"outcome/{sha256(data).hexdigest()}"
    with suppress(UserError):
        if outcome := memory.note(name, _OUTCOMES):
            return outcome
    outcome = Outcome.of(_signed_game(data))
    with suppress(UserError):
        memory.commit([SaveNote(name, _OUTCOMES.encode(outcome))], durable=False)
    return outcome


def _signed_game(data: bytes) -> Game:
    """The game as its host signed it. To judge the host too takes six times as long."""
    game = None
    try:
        for entry in unpack(data):
            if game is None:
                game = Game(entry)
            else:
                game.append(entry)
            if entry.seal and not signed_by(game.host, entry.seal, seal_text(game.head)):
                raise BadRecord("damaged")
    except (AuditFault, Malformed):
        audit_record(data)  # raises a better reason, if there is one
        raise BadRecord("damaged") from None
    if game is None or not game.over or game.sealed < game.length:
        raise BadRecord("cut_short")
    return game
