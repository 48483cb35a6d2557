"""This module remembers who has played with whom, so that the host can seat people fairly."""

from collections.abc import Collection, Sequence
from dataclasses import astuple, replace

from tichu.engine.rules import Rules
from tichu.engine.values import frozen
from tichu.host.lobby.seating import Lineup, PlayerHistory, after_turn, with_newcomers
from tichu.host.outbox import HostOutbox
from tichu.protocol.storage.journal import Journal, SaveNote
from tichu.protocol.wire.codec import Codec
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.evening import Evening, TurnCount


@frozen
class _Saved:
    pasts: tuple[PlayerHistory, ...] = ()
    pickers: tuple[PublicKey, ...] = ()
    bots_give_way: bool = False


_SAVED: Codec[_Saved] = Codec(_Saved)


class SeatingHistory:
    """A `SeatingHistory` holds each person's past for one evening, and saves every change."""

    def __init__(self, journal: Journal, outbox: HostOutbox, evening: Evening) -> None:
        self._outbox, self._note = outbox, f"rota/{evening.id.hex()}"
        saved = journal.note(self._note, _SAVED) or _Saved()
        self._pasts = {past.key: past for past in saved.pasts}
        for turn in evening.turns:  # after a take-over, these are all that is known
            partners = self._pasts[turn.key].partners if turn.key in self._pasts else ()
            self._pasts[turn.key] = replace(PlayerHistory(*astuple(turn)), partners=partners)
        self.pickers = frozenset(saved.pickers)  # who picked their seat, and so their partner
        # Bots give their seats to people, except those asked for before the first game.
        self.bots_give_way = saved.bots_give_way or bool(evening.turns)

    @property
    def turns(self) -> tuple[TurnCount, ...]:
        pasts = self._pasts.values()
        return tuple(TurnCount(p.key, p.run, p.waits, p.with_bot, p.among_bots) for p in pasts)

    def pasts(self, people: Sequence[PublicKey]) -> dict[PublicKey, PlayerHistory]:
        return with_newcomers(self._pasts, people)

    def note_turn(self, rules: Rules, lineup: Lineup, waiting: Sequence[PublicKey]) -> None:
        self._pasts |= after_turn(self.pasts([*filter(None, lineup), *waiting]), rules, lineup)
        self._save()

    def set_pickers(self, pickers: Collection[PublicKey]) -> None:
        self.pickers = frozenset(pickers)
        self._save()

    def let_bots_give_way(self) -> None:
        self.bots_give_way = True
        self._save()

    def replace_key(self, old: PublicKey, new: PublicKey) -> None:
        def current(key: PublicKey) -> PublicKey:
            return new if key == old else key

        pasts = (past for past in self._pasts.values() if past.key != new or old not in self._pasts)
        self._pasts = {
            current(p.key): replace(p, key=current(p.key), partners=tuple(map(current, p.partners)))
            for p in pasts
        }
        self.set_pickers(set(map(current, self.pickers - {new})))

    def forget(self, key: PublicKey) -> None:
        self._pasts.pop(key, None)
        self.set_pickers(self.pickers - {key})

    def _save(self) -> None:
        saved = _Saved(tuple(self._pasts.values()), tuple(sorted(self.pickers)), self.bots_give_way)
        self._outbox.save(SaveNote(self._note, _SAVED.encode(saved)))
