"""This module keeps earlier rounds out of memory, so that a host of many tables stays small."""

from collections.abc import Iterator, Sequence
from typing import cast, overload

from tichu.protocol.game.chain import Entry
from tichu.protocol.game.state import Game
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Id


class PagedEntries(Sequence[Entry]):
    """`PagedEntries` is a list of a game's entries that reads the old ones from the journal."""

    def __init__(self, journal: Journal, game: Id, entries: Sequence[Entry]) -> None:
        self._journal, self._game = journal, game
        self._released, self._recent = 0, list(entries)

    def append(self, entry: Entry) -> None:
        self._recent.append(entry)

    def release(self, length: int) -> None:
        """Drop the first `length` entries from memory. They must have been saved."""
        if length > self._released:
            del self._recent[: length - self._released]
            self._released = length

    def __len__(self) -> int:
        return self._released + len(self._recent)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        if isinstance(index, int):
            position = range(len(self))[index]
            return self[position : position + 1][0]
        wanted, released = range(len(self))[index], self._released
        old = range(wanted.start, min(wanted.stop, released))
        saved = self._journal.entries(self._game, old) if old else []
        return (
            saved + self._recent[max(wanted.start - released, 0) : max(wanted.stop - released, 0)]
        )


class HostedGame(Game):
    """A `HostedGame` is the host's copy of a game, which can leave old entries in the journal."""

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "HostedGame":
        return cast(HostedGame, super().of(entries))

    def page_entries(self, journal: Journal) -> None:
        self.entries = PagedEntries(journal, self.id, self.entries[:])
