"""What every live page works with: the stage, the session, and a way to ask the host."""

from functools import partial
from pathlib import Path
from typing import Protocol

from tichu.client.session.session import Session
from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import Callback
from tichu.client.ui.terminal.page_stack import PageStack
from tichu.engine.actions import Action
from tichu.engine.rules import Seat
from tichu.protocol.joining.beacon import tag_of
from tichu.protocol.wire.crypto import PublicKey
from tichu.protocol.wire.requests import Request


class Wire(Protocol):
    """The part of a connection that pages need."""

    session: Session
    record: Path | None
    refused: bool

    def flush(self) -> None: ...


class Desk:
    def __init__(self, stage: PageStack, wire: Wire) -> None:
        self.stage, self.wire, self.session = stage, wire, wire.session

    def act(self, action: Action) -> None:
        self.session.act(action)
        self.wire.flush()

    def request(self, request: Request) -> None:
        self.session.request(request)
        self.wire.flush()

    def asking(self, request: Request) -> Callback:
        return partial(self.request, request)

    def name_of(self, key: PublicKey) -> str:
        evening, game = self.session.evening, self.session.game
        if guest := evening and evening.guest(key):
            return guest.name
        return next((p.name for p in (game.players if game else ()) if p.key == key), "?")

    def is_away(self, key: PublicKey | None) -> bool:
        evening = self.session.evening
        guest = evening.guest(key) if evening and key else None
        return key is not None and not (guest and guest.present)

    def missing_seats(self) -> list[Seat]:
        """Those whose person is away, with no bot standing in."""
        game = self.session.game
        players = game.players if game and not game.over else ()
        return [
            s for s, player in enumerate(players) if self.is_away(player.key) and not player.bot
        ]

    @property
    def code_label(self) -> str:
        """It names the table as a guest's laptop does when it asks for the code."""
        membership = self.session.membership
        return _("Code of table {tag}:").format(tag=tag_of(membership.host) if membership else "?")

    @property
    def way_back(self) -> str:
        """For one who leaves now. Empty unless they have a seat in a running game."""
        session = self.session
        game, evening = session.game, session.evening
        if game is None or game.over or evening is None or session.seat is None:
            return ""
        others = any(guest.present and not guest.keeper for guest in evening.guests)
        if session.ticket and not others:  # the host that started this client stops with it
            return _("The host stops too, and the game is saved. Run tichu-host --play to go on.")
        return _("Your seat and your cards are kept. Run tichu-join again to come back.")

    @property
    def chat(self) -> list[tuple[str, str]]:
        evening = self.session.evening
        return [(line.name, line.text) for line in evening.chat] if evening else []
