"""This module signals the model's alerts in a terminal, by the bell and a flash."""

from tichu.client.model.alert import Alert, AlertKind
from tichu.client.model.commands import Callback
from tichu.client.model.context import UiContext
from tichu.client.ui.terminal.canvas import Canvas

FLASH_SECONDS = 0.25
_EDGE_COLUMNS = 2  # about as thick as one row


class AlertSignal:
    """An `AlertSignal` rings once for each alert, and lights the screen's edge for a moment."""

    def __init__(self, ui: UiContext, ring: Callback) -> None:
        self._ui, self._ring = ui, ring
        self._alert: Alert | None = None
        self._flash_until = 0.0

    def show(self, alert: Alert | None, canvas: Canvas) -> None:
        if alert is None:
            return
        if alert != self._alert:
            self._alert, self._flash_until = alert, self._ui.clock() + FLASH_SECONDS
            if alert.sound:
                self._ring()
        if alert.motion and self._ui.clock() < self._flash_until:
            self._ui.update_at(self._flash_until)
            _light_edge(canvas, "turn" if alert.kind is AlertKind.TURN else "call")


def _light_edge(canvas: Canvas, ground: str) -> None:
    """Colour only the edge, which catches the eye without dazzling it or hiding the cards."""
    width, height = canvas.size
    for y, row in enumerate(canvas.grounds):
        for x in range(width):
            if y in (0, height - 1) or not _EDGE_COLUMNS <= x < width - _EDGE_COLUMNS:
                row[x] = ground
