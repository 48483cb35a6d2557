"""The link for phones, as a QR code to scan."""

from tichu.client.text.language import _
from tichu.client.ui.terminal.canvas import Area, wrap
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.page_stack import KeyBinding
from tichu.client.ui.terminal.panels import Panel
from tichu.protocol.runtime.qr_code import qr_lines

_TEXT_WIDTH = 36


class PhoneCode(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.stage, _("Join with a phone"))
        self._session = desk.session

    @property
    def link(self) -> str:
        return self._session.evening.phone_link if self._session.evening else ""

    def offers(self) -> list[KeyBinding]:
        close = self.stage.close
        return [
            KeyBinding("escape", _("close"), close),
            KeyBinding("enter", "", close),
            KeyBinding("p", "", close),
        ]

    def draw_over(self, area: Area) -> None:
        link = self.link
        code = qr_lines(link) if link and not self.stage.look.ascii else []
        size = len(code[0]) if code else 0
        if code:
            advice = _("Join this Wi-Fi, and scan the code with the phone's camera.")
        else:
            advice = _("Join this Wi-Fi, and open this link in the phone's browser.")
        inside = self.box(area, max(size + 2 + _TEXT_WIDTH, len(link)), max(len(code), 4) + 2)
        inside.cut_bottom(1).centre(link, ink="bold")
        picture = inside.cut_left(size + 2 * bool(code))
        for y, line in enumerate(code):
            picture.write(line, y, ink="qr")
        lines = wrap(advice, inside.width)
        for y, line in enumerate(lines, (inside.height - len(lines)) // 2):
            inside.write(line, y)


def phone_code_keys(desk: Desk) -> list[KeyBinding]:
    evening = desk.session.evening
    if not (evening and evening.phone_link):
        return []
    return [KeyBinding("p", _("QR code"), lambda: desk.stage.open(PhoneCode(desk)))]
