"""An alert asks a front end to catch the player's attention. `alerts.py` decides when."""

from enum import StrEnum, auto

from tichu.engine.values import frozen


class AlertKind(StrEnum):
    """An `AlertKind` is what has happened. Of several at once, the first listed is signalled."""

    BOMB = auto()
    CALL = auto()
    TURN = auto()


@frozen
class Alert:
    """An `Alert` is to be signalled once, by the means that the player has left on."""

    kind: AlertKind
    serial: int
    sound: bool  # a terminal's bell, or a phone's tune
    motion: bool  # a terminal's flash, or a phone's vibration
