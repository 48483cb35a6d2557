"""This module makes a new evening, or finds one to resume in the host's journal."""

from tichu.engine.values import frozen
from tichu.protocol.game.facts import Terms
from tichu.protocol.joining.join_code import new_code
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.journal import Journal, SaveNote
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import Entropy, PublicKey
from tichu.protocol.wire.evening import Evening, empty_tables

_PREFIX = "evening/"


@frozen
class SavedEvening:
    """A `SavedEvening` is an evening as the host saves it, with the key that it is hosted under."""

    evening: Evening
    host: PublicKey  # the host's own key, or after a take-over that of one of this laptop's players

    def saved(self) -> SaveNote:
        return SaveNote(_PREFIX + self.evening.id.hex(), _CODEC.encode(self))


_CODEC: Codec[SavedEvening] = Codec(SavedEvening)


def new_evening(entropy: Entropy, terms: Terms, tables: int = 1, code: str = "") -> Evening:
    seats = empty_tables(tables, terms.rules.seats)
    return Evening(entropy(16), code or new_code(entropy), terms, seats)


def refuse_if_too_new(evening: Evening) -> None:
    """Raise a `UserError` if a newer release stored the evening under terms that we cannot play."""
    if evening.terms.too_new:
        raise UserError("That game uses rules from a newer release: update Tichu to go on with it.")


def latest(journal: Journal) -> SavedEvening | None:
    return next(journal.notes(_PREFIX, _CODEC), None)


def unfinished(journal: Journal) -> SavedEvening | None:
    """Return the evening of the latest game, if that game never ended."""
    for hosted in journal.notes(_PREFIX, _CODEC):
        if hosted.evening.playing:
            return hosted
        if any(table.game for table in hosted.evening.tables):
            break
    return None
