"""This module makes a new evening, or finds one to resume in the host's journal."""

from tichu.protocol.game.facts import Terms
from tichu.protocol.joining.join_code import new_code
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.hosted_evenings import SavedEvening, hosted_evenings
from tichu.protocol.storage.journal import Journal
from tichu.protocol.text.language import _
from tichu.protocol.wire.crypto import Entropy
from tichu.protocol.wire.evening import Evening, empty_tables


def new_evening(entropy: Entropy, terms: Terms, tables: int = 1, code: str = "") -> Evening:
    seats = empty_tables(tables, terms.rules.seats)
    return Evening(entropy(16), code or new_code(entropy), terms, seats)


def refuse_if_too_new(evening: Evening) -> None:
    """Raise a `UserError` if a newer release stored the evening under terms that we cannot play."""
    if evening.terms.too_new:
        raise UserError(
            _("That game uses rules from a newer release: update Tichu to go on with it.")
        )


def latest(journal: Journal) -> SavedEvening | None:
    return next(hosted_evenings(journal), None)
