"""What the host remembers of an evening in order to seat it fairly. Each change is saved."""

from collections.abc import Collection, Sequence

from tichu.engine.rules import Rules
from tichu.engine.values import frozen
from tichu.host.evening.seating import Lineup, Past, after_turn, with_newcomers
from tichu.host.outbox import Outbox
from tichu.protocol.codec import Codec
from tichu.protocol.keys import Id, Key
from tichu.protocol.store import SaveNote, Store


@frozen
class _Saved:
    pasts: tuple[Past, ...] = ()
    pickers: tuple[Key, ...] = ()
    bots_give_way: bool = False


_SAVED: Codec[_Saved] = Codec(_Saved)


class Rota:
    def __init__(self, store: Store, outbox: Outbox, evening: Id) -> None:
        self._outbox, self._note = outbox, f"rota/{evening.hex()}"
        saved = store.note(self._note, _SAVED) or _Saved()
        self._pasts = {past.key: past for past in saved.pasts}
        self.pickers = frozenset(saved.pickers)  # who picked their seat, and so their partner
        self.bots_give_way = saved.bots_give_way  # to people; not those asked for at the start

    def pasts(self, people: Sequence[Key]) -> dict[Key, Past]:
        return with_newcomers(self._pasts, people)

    def note_turn(self, rules: Rules, lineup: Lineup, waiting: Sequence[Key]) -> None:
        self._pasts |= after_turn(self.pasts([*filter(None, lineup), *waiting]), rules, lineup)
        self._save()

    def set_pickers(self, pickers: Collection[Key]) -> None:
        self.pickers = frozenset(pickers)
        self._save()

    def let_bots_give_way(self) -> None:
        self.bots_give_way = True
        self._save()

    def forget(self, key: Key) -> None:
        self._pasts.pop(key, None)
        self.set_pickers(self.pickers - {key})

    def _save(self) -> None:
        saved = _Saved(tuple(self._pasts.values()), tuple(sorted(self.pickers)), self.bots_give_way)
        self._outbox.writes.append(SaveNote(self._note, _SAVED.encode(saved)))
