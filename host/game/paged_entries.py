"""A game's entries with its earlier rounds left to the journal, so that many tables stay small."""

from collections.abc import Iterator, Sequence
from typing import overload

from tichu.protocol.game.chain import Entry
from tichu.protocol.storage.journal import Journal
from tichu.protocol.wire.crypto import Id


class PagedEntries(Sequence[Entry]):
    def __init__(self, store: Journal, game: Id, entries: Sequence[Entry]) -> None:
        self._store, self._game = store, game
        self._shelved, self._recent = 0, list(entries)

    def append(self, entry: Entry) -> None:
        self._recent.append(entry)

    def shelve(self, length: int) -> None:
        """Let go of the first so many, which must have been saved."""
        if length > self._shelved:
            del self._recent[: length - self._shelved]
            self._shelved = length

    def __len__(self) -> int:
        return self._shelved + len(self._recent)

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
        wanted, shelved = range(len(self))[index], self._shelved
        old = range(wanted.start, min(wanted.stop, shelved))
        saved = self._store.entries(self._game, old) if old else []
        return saved + self._recent[max(wanted.start - shelved, 0) : max(wanted.stop - shelved, 0)]
