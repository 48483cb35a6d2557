"""This module serves one open page: first it asks for a name, then it shows that phone's seat."""

from collections.abc import Sequence
from dataclasses import replace

from tichu.client.model.dialogs import name_problem
from tichu.client.text.table import denial_words
from tichu.client.ui.web.gateway import Gateway
from tichu.client.ui.web.phone_session import PhoneSession
from tichu.client.ui.web.presenter import AppView, privacy_words
from tichu.client.ui.web.tokens import PhoneToken, new_token, token_id
from tichu.client.ui.web.view_json import TextField
from tichu.engine.values import frozen
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.runtime.zmq_asyncio import Wakeup
from tichu.protocol.text.language import _, best_language, current_language, using_language
from tichu.protocol.wire.messages import Denial
from tichu.protocol.wire.sanitize import NAME_CELLS, harmless

_JOIN = "join"


@frozen
class WelcomeView:
    """A `WelcomeView` is the page before a phone has a seat. Without a field, it only waits."""

    text: str
    field: TextField | None = None
    paragraphs: Sequence[str] = ()


@frozen
class PageMessage:
    """A `PageMessage` is all that a page is sent. It has either an `app` or a `welcome`."""

    app: AppView | None
    welcome: WelcomeView | None
    token: str
    language: str
    offline: str  # what to say if the connection is lost
    taps: int  # how many were heard, so that the page can skip a view from before its last tap


class PageConnection:
    """A `PageConnection` joins one browser tab to the phone's session, which may outlive it."""

    def __init__(
        self, gateway: Gateway, invitation: str, token: str, languages: Sequence[str]
    ) -> None:
        self.wakeup = Wakeup()  # rings when the view may have changed
        self._gateway, self._invitation = gateway, invitation
        self._language = best_language(languages) or current_language()
        self._seat: PhoneSession | None = None
        self._problem = ""
        self._taps = 0
        known = gateway.tokens.find(token)
        self._token, self._name = (token, known.name) if known else ("", "")
        if known and not known.left:
            with using_language(self._language):
                self._sit(token, replace(known, invitation=invitation))

    @property
    def next_update(self) -> float:
        """Return when, on the monotonic clock, the view will change by itself."""
        return self._seat.ui.next_update if self._seat else float("inf")

    def close(self) -> None:
        if self._seat:
            self._seat.pages.discard(self.wakeup)

    def update(self) -> None:
        with using_language(self._spoken()):
            if seat := self._running_seat():
                seat.presenter.update()

    def message(self) -> PageMessage:
        with using_language(self._spoken()):
            app = self._seat.presenter.view() if self._seat else None
            offline = _("No word from the laptop. Your seat is kept. Trying again…")
            welcome = None if app else self._welcome()
            return PageMessage(app, welcome, self._token, current_language(), offline, self._taps)

    def tap(self, tap: str, text: str) -> None:
        self._taps += 1
        self.wakeup.ring()
        with using_language(self._spoken()):
            if seat := self._running_seat():
                seat.presenter.tap(tap, text)
                seat.changed()
            elif tap == _JOIN:
                self._join(harmless(text))

    def _spoken(self) -> str:
        chosen = self._seat.ui.settings.language if self._seat else ""
        return best_language([chosen]) or self._language

    def _running_seat(self) -> PhoneSession | None:
        seat = self._seat
        if seat and seat.task.done():
            ending = seat.ending or ""
            self._problem = denial_words(ending) if isinstance(ending, Denial) else str(ending)
            self._name = seat.session.me.name if seat.session.me else self._name
            self._language, self._seat = self._spoken(), None
        return self._seat

    def _welcome(self) -> WelcomeView:
        if self._seat:
            return WelcomeView(_("Finding your seat…"))
        field = TextField(_JOIN, _("Your name"), _("sit down"), NAME_CELLS, self._name)
        return WelcomeView(self._problem, field, privacy_words())

    def _join(self, name: str) -> None:
        self._problem = name_problem(name)
        if self._problem:
            return
        # Under another name, it is still the same phone and the same person.
        known, token = self._gateway.tokens.find(self._token), self._token or new_token()
        first = (known.first_name or known.name) if known else ""
        self._sit(token, PhoneToken(token_id(token), name, self._invitation, first_name=first))
        if self._seat and known and known.name.casefold() != name.casefold():
            self._seat.rename(name)

    def _sit(self, token: str, phone: PhoneToken) -> None:
        try:
            self._seat = self._gateway.session_for(phone)
        except UserError as failure:
            self._problem = str(failure)
            return
        self._token, self._name, self._problem = token, phone.name, ""
        self._seat.pages.add(self.wakeup)
