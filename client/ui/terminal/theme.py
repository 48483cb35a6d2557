"""This module has the colour themes, and works out what a terminal can show.

Drawing code names a ground (a cell's background) and an ink (its text style, such as one of the
model's tones). A coloured theme paints its own grounds, so it reads the same on any terminal.
"""

import os
import sys
from collections.abc import Mapping

from tichu.client.settings import Settings
from tichu.engine.values import frozen

# Every sign that the screens use, followed by the ASCII that stands in for it.
_SIGNS = "◆g ♠k ▲b ★r ─- │| ╭+ ╮+ ╰+ ╯+ ┤+ ·. …. ►> ←< →> ↑^ ↓v ✓+ ✗x ●* ○o ▏| █_ ✸* ›> ━= ×x"
TO_ASCII = str.maketrans({pair[0]: pair[1] for pair in _SIGNS.split()})
_QR = "bg:#ffffff #000000"  # in every theme, since a camera must read it


def _coloured(
    *, page: str, bar: str, felt: str, hot: str, text: str, dim: str, accent: str, us: str,
    them: str, good: str, bad: str, jade: str = "#00875f", star: str = "#d7002f",
) -> dict[str, str]:  # fmt: skip
    faces = {
        "face": "#fdfaf0",
        "chosen": "#ffe9a0",
        "back": "#a8322d",
        "dragon": "#c4161c",
        "phoenix": "#ff9d1c",
        "mahjong": "#9fe3f0",
        "dog": "#d9b382",
    }
    suits = {"g": jade, "k": "#1c1c1c", "b": "#005fd7", "r": star}
    return {
        "": "",
        "page": f"bg:{page} {text}",
        "bar": f"bg:{bar} {text}",
        "felt": f"bg:{felt} {text}",
        "hot": f"bg:{hot} {text}",
        "felt-edge": felt,
        "hot-edge": hot,
        "bar-edge": bar,
        **{name: f"bg:{colour} #1c1c1c" for name, colour in faces.items()},
        **{f"{name}-edge": colour for name, colour in faces.items()},
        "on-dark-face": "#ffe9c7 bold",
        "backs": f"bg:{faces['back']} {faces['face']}",
        "pattern": "#e08f80",
        **{f"suit-{suit}": f"{colour} bold" for suit, colour in suits.items()},
        **{f"chip-{suit}": f"bg:{faces['face']} {colour} bold" for suit, colour in suits.items()},
        **{
            f"{name}-chip": f"bg:{faces[name]} #1c1c1c bold"
            for name in ("dog", "mahjong", "phoenix")
        },
        "dragon-chip": f"bg:{faces['dragon']} #ffe9c7 bold",
        "qr": _QR,
        "bold": "bold",
        "dim": dim,
        "accent": f"{accent} bold",
        "us": f"{us} bold",
        "them": f"{them} bold",
        "good": f"{good} bold",
        "bad": f"{bad} bold",
        "turn": "bg:#ffd75f #1c1c1c bold",
        "call": "bg:#d7002f #ffffff bold",
        "made": "bg:#5fd7af #1c1c1c bold",
        "wish": "bg:#9fe3f0 #1c1c1c bold",
        "notice": "bg:#ffe9a0 #1c1c1c",
        "talk": "bg:#9fe3f0 #1c1c1c",
        "alarm": "bg:#c4161c #ffffff bold",
    }


_DARK = {
    "page": "#15191c", "bar": "#283036", "felt": "#0b5345", "hot": "#6b1414", "text": "#eeeeee",
    "dim": "#a3b8b2", "accent": "#ffd75f", "us": "#87d7ff", "them": "#ffaf87", "good": "#87e8a0",
    "bad": "#ff9a8f",
}  # fmt: skip
_LIGHT = {
    "page": "#dcd8cc", "bar": "#f1eee4", "felt": "#a5d0b4", "hot": "#ffb59e", "text": "#1c1c1c",
    "dim": "#47544e", "accent": "#7a4500", "us": "#004fa8", "them": "#9c3000", "good": "#005f2f",
    "bad": "#af0000",
}  # fmt: skip
# No meaning rests on red against green: blue against orange, and suits that differ in lightness.
_COLOUR_BLIND = _DARK | {
    "felt": "#14365c", "dim": "#adbbcc", "good": "#87d7ff", "bad": "#ffaf00", "jade": "#767676",
    "star": "#d75f00",
}  # fmt: skip

THEMES: dict[str, Mapping[str, str]] = {
    "dark": _coloured(**_DARK),
    "light": _coloured(**_LIGHT),
    "colour-blind": _coloured(**_COLOUR_BLIND),
    "none": dict.fromkeys(_coloured(**_DARK), "")
    | {"qr": _QR}
    | dict.fromkeys(("bold", "accent", "us", "good", "bad", "on-dark-face"), "bold")
    | dict.fromkeys(("turn", "call", "made", "wish", "notice", "talk", "alarm"), "reverse"),
}


@frozen
class Look:
    """A `Look` is the theme and the character set with which a frame is drawn."""

    theme: str = "dark"
    ascii: bool = False
    encoding: str = "utf-8"

    @classmethod
    def of(cls, settings: Settings, environ: Mapping[str, str] = os.environ) -> "Look":
        encoding = (getattr(sys.stdout, "encoding", None) or "utf-8").lower()
        if environ.get("LC_ALL") in ("C", "POSIX"):
            encoding = "ascii"  # Python takes that locale for UTF-8, but the terminal may not
        few_signs = environ.get("TERM", "").startswith(("linux", "vt"))
        theme = _fitting_theme(environ) if settings.theme == "auto" else settings.theme
        return cls(theme, settings.ascii or few_signs or not encoding.startswith("utf"), encoding)

    @property
    def solid(self) -> bool:
        """Say whether shapes are blocks of colour rather than outlines."""
        return self.theme != "none" and not self.ascii

    def style(self, ground: str, ink: str) -> str:
        styles = THEMES[self.theme]
        return f"{styles[ground]} {styles[ink]}"


def _fitting_theme(environ: Mapping[str, str]) -> str:
    if environ.get("NO_COLOR") or environ.get("TERM", "").startswith("vt"):
        return "none"
    return "light" if environ.get("COLORFGBG", "").endswith((";7", ";15")) else "dark"
