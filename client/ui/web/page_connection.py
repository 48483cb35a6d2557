"""One open page: first it asks for a name, then it shows that phone's seat."""

from collections.abc import Sequence
from dataclasses import replace

from tichu.client.text.language import _, best_language, current_language, speaking
from tichu.client.text.table import denial_words
from tichu.client.ui.web.dialogs import privacy_words
from tichu.client.ui.web.gateway import Gateway
from tichu.client.ui.web.seat import Seat
from tichu.client.ui.web.tokens import PhoneToken, new_token, pass_id
from tichu.client.ui.web.view_json import Buttons, Picture
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.runtime.zmq_asyncio import Wakeup
from tichu.protocol.wire.messages import Denial
from tichu.protocol.wire.sanitize import NAME_CELLS, clean_name

_JOIN = "join"


class Visit:
    def __init__(
        self, gateway: Gateway, invitation: str, token: str, languages: Sequence[str]
    ) -> None:
        self.bell = Wakeup()  # rings when the picture may have changed
        self._gateway, self._invitation = gateway, invitation
        self._language = best_language(languages) or current_language()
        self._seat: Seat | None = None
        self._problem = ""
        self._taps = 0
        known = gateway.passes.find(token)
        self._token, self._name = (token, known.name) if known else ("", "")
        if known:
            with speaking(self._language):
                self._sit(token, replace(known, invitation=invitation))

    @property
    def next_change(self) -> float:
        """When, on the monotonic clock, the picture will be out of date by itself."""
        return self._seat.phone.stage.next_change if self._seat else float("inf")

    def close(self) -> None:
        if self._seat:
            self._seat.pages.discard(self.bell)

    def picture(self) -> Picture:
        with speaking(self._spoken()):
            seat = self._running_seat()
            return {
                **(seat.phone.picture(Buttons()) if seat else self._welcome()),
                "token": self._token,
                "language": current_language(),
                "offline": _("No word from the laptop. Your seat is kept. Trying again…"),
                "taps": self._taps,  # so that the page can skip a picture from before its last tap
            }

    def tap(self, tap: str, text: str) -> None:
        self._taps += 1
        self.bell.ring()
        with speaking(self._spoken()):
            if seat := self._running_seat():
                seat.phone.tap(tap, text)
                seat.changed()
            elif tap == _JOIN:
                self._join(clean_name(text))

    def _spoken(self) -> str:
        chosen = self._seat.phone.stage.settings.language if self._seat else ""
        return best_language([chosen]) or self._language

    def _running_seat(self) -> Seat | None:
        seat = self._seat
        if seat and seat.task.done():
            ending = seat.ending or ""
            self._problem = denial_words(ending) if isinstance(ending, Denial) else str(ending)
            self._seat = None
        return self._seat

    def _welcome(self) -> Picture:
        field = Buttons().field(_JOIN, _("Your name"), _("sit down"), NAME_CELLS, self._join)
        return {
            "page": "welcome",
            "field": field | {"value": self._name},
            "problem": self._problem,
            "paragraphs": privacy_words(),
        }

    def _join(self, name: str) -> None:
        if name:
            token = self._token or new_token()
            self._sit(token, PhoneToken(pass_id(token), name, self._invitation))
        else:
            self._problem = _("Type a name, so that the others know who you are.")

    def _sit(self, token: str, pass_: PhoneToken) -> None:
        try:
            self._seat = self._gateway.seat(pass_)
        except UserError as failure:
            self._problem = str(failure)
            return
        self._token, self._name, self._problem = token, pass_.name, ""
        self._seat.pages.add(self.bell)
