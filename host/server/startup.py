"""This module finds the evening that a starting host resumes or takes over."""

import sys
from contextlib import closing
from pathlib import Path

from tichu.engine.values import frozen
from tichu.host.game.take_over import inherit
from tichu.host.lobby import saved_evenings
from tichu.host.lobby.saved_evenings import SavedEvening
from tichu.protocol.audit.faults import AuditFault
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.data_dir import (
    Locked,
    host_dir,
    load_identity,
    lock,
    player_dir,
    player_dirs,
)
from tichu.protocol.storage.journal import FILE_NAME, Journal
from tichu.protocol.storage.membership import Membership, memberships
from tichu.protocol.wire.codec import Malformed
from tichu.protocol.wire.crypto import Identity, PublicKey
from tichu.protocol.wire.evening import Evening
from tichu.protocol.wire.sanitize import clean_name


@frozen
class NewHost:
    """A `NewHost` is a player of this laptop, with the evening that they can take over."""

    folder: Path
    identity: Identity
    membership: Membership

    @property
    def name(self) -> str:
        """Return the name to rejoin under, or "" if the table changed it, as in "Ana 2".

        Joining under the changed name would make a new player with new keys.
        """
        guest = self.membership.evening and self.membership.evening.guest(self.identity.key)
        if guest and player_dir(self.folder.parents[1], guest.name) == self.folder:
            return guest.name
        return ""

    @property
    def client_is_running(self) -> bool:
        try:
            with lock(self.folder):
                return False
        except Locked:
            return True


def to_resume(journal: Journal, *, asked_for: bool) -> SavedEvening | None:
    unfinished = saved_evenings.unfinished(journal)
    if asked_for:
        return unfinished or saved_evenings.latest(journal)
    if unfinished is None:
        return None
    question = f"There is an unfinished game of {_people(unfinished.evening)}."
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        print(f"{question} To go on with it, start with --resume.", file=sys.stderr)
        return None
    question += " Go on with it?"
    while True:
        print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip().lower()[:1]
        if answer in ("", "y", "n"):
            return None if answer == "n" else unfinished
        question = "Type y or n."


def identity_of(key: PublicKey, data_dir: Path) -> Identity:
    for folder in (host_dir(data_dir), *player_dirs(data_dir)):
        if (identity := load_identity(folder)).key == key:
            return identity
    raise UserError(
        f"The keys that this game was hosted with are no longer in {data_dir}: "
        "let a guest go on with it, with tichu-host --take-over."
    )


def find_new_host(data_dir: Path, name: str | None) -> NewHost:
    """Return the latest player of this laptop, preferring one with an unfinished game."""
    candidates = []
    for folder in [player_dir(data_dir, clean_name(name))] if name else player_dirs(data_dir):
        if (folder / FILE_NAME).exists():
            with closing(Journal(folder)) as theirs:
                known = next((each for each in memberships(theirs) if each.evening), None)
            if known and known.evening:
                used = max(path.stat().st_mtime for path in folder.glob(f"{FILE_NAME}*"))
                new_host = NewHost(folder, load_identity(folder), known)
                candidates.append(((known.evening.playing, used), new_host))
    if not candidates:
        raise UserError(
            f"Nobody has been a guest from {data_dir}, so there is no game to take over: "
            "run this on a laptop that played, with the --data-dir that it used."
        )
    return max(candidates, key=lambda pair: pair[0])[1]


def take_over(new_host: NewHost, journal: Journal) -> SavedEvening:
    known, ours = new_host.membership, saved_evenings.latest(journal)
    again = ours and ours.evening.id == known.evening_id and ours.host == new_host.identity.key
    if ours and again and ours.evening.epoch >= known.epoch:
        return ours  # we are its host already, and our journal is ahead of our player's
    with closing(Journal(new_host.folder)) as theirs:
        try:
            journal.commit(inherit(known, new_host.identity.key, theirs, known.epoch + 1))
        except (AuditFault, Malformed):
            raise theirs.damaged() from None
    hosted = saved_evenings.latest(journal)
    assert hosted
    return hosted


def _people(evening: Evening) -> str:
    names = [p.name for table in evening.tables for p in table.seats if p and p.key]
    return ", ".join(names[:8]) or "bots"
