"""What fits a head count: which game, at how many tables."""

from dataclasses import replace
from math import ceil, floor

from tichu.engine.rules import VARIANTS, Rules
from tichu.engine.values import frozen
from tichu.protocol.game.facts import MAX_TABLES
from tichu.protocol.wire.evening import Evening
from tichu.protocol.wire.requests import Arrange


@frozen
class Format:
    rules: Rules
    tables: int
    people: int

    @property
    def bots(self) -> int:
        return max(self.rules.seats * self.tables - self.people, 0)

    @property
    def watching(self) -> int:
        return max(self.people - self.rules.seats * self.tables, 0)

    def is_that_of(self, evening: Evening) -> bool:
        return (self.rules.name, self.tables) == (evening.terms.variant, len(evening.tables))

    def request(self, evening: Evening) -> Arrange:
        """Switch to this format, and keep the other terms as far as they can be kept."""
        duplicate = evening.terms.duplicate and self.tables > 1
        terms = replace(evening.terms, variant=self.rules.name, duplicate=duplicate)
        return Arrange(terms, self.tables)


def head_count(evening: Evening) -> int:
    """The people who are here and want to play."""
    return sum(guest.present and not guest.watching for guest in evening.guests)


def formats_for(people: int) -> list[Format]:
    """For each game, the numbers of tables nearest to the head count; the best fit first."""
    formats = {
        Format(rules, min(max(rounded(people / rules.seats), 1), MAX_TABLES), people)
        for rules in VARIANTS.values()
        for rounded in (floor, ceil)
    }
    return sorted(formats, key=lambda f: (f.bots + f.watching, f.rules.seats, f.watching))
