"""A phone's screen on an evening in memory, and a thumb that plays by what it is shown."""

import json
import re

from tests.client.ui.terminal.rig import Rig as TableRig
from tichu.client.settings import Settings
from tichu.client.ui.terminal.page_stack import PageStack
from tichu.client.ui.web.presenter import Phone
from tichu.client.ui.web.table import TablePicture
from tichu.client.ui.web.view_json import Buttons
from tichu.engine.cards import named


class Handset:
    def __init__(self, rig, name):
        self.rig, self.session = rig, rig.join(name)
        self.phone = Phone(PageStack(Settings(), clock=lambda: rig.now), self.session, lambda: None)

    def look(self):
        return json.loads(json.dumps(self.phone.picture(Buttons())))

    def tap(self, *wanted, text=""):
        """Each by its tap or its label, after a moment's look."""
        for each in wanted:
            self.look()
            self.rig.wait(0.5)
            button = find(self.look(), each)
            assert button, f"no button {each!r}"
            self.phone.tap(button["tap"], text)
            self.rig.settle()


def parts(picture):
    """Every object in a picture."""
    if isinstance(picture, dict):
        yield picture
        picture = list(picture.values())
    for part in picture if isinstance(picture, list) else ():
        yield from parts(part)


def find(picture, wanted):
    buttons = (part for part in parts(picture.get("sheet") or picture) if "tap" in part)
    return next((each for each in buttons if wanted in (each["tap"], each["label"])), None)


def next_button(picture):
    """What a plain player would tap now, if anything."""
    if picture["page"] == "summary":
        return picture["moves"][-1]
    own = picture.get("own")
    if not (own and own["turn"]):
        return None
    if picture["question"]:
        return next(each for each in picture["question"]["options"] if each["look"] == "main")
    other, main = own["moves"]
    if "tap" in main:
        return main
    if "slots" in picture["middle"]:
        return next(card for card in own["hand"] if not card["look"])
    return find(picture, "next") or (other if "tap" in other else None)


def cards_in(picture):
    """Every card that is drawn or named anywhere in it, but for the names of ranks."""
    words = re.findall(r"\b(?:10|[2-9JQKA])[gkbr]\b", json.dumps(picture))
    return named(" ".join([*words, *(p["card"] for p in parts(picture) if "suit" in p)]))


class Hand:
    """A phone at a table with given hands, on the engine alone."""

    def __init__(self, *hands, **options):
        self.rig = TableRig.holding(*hands, **options)

    def look(self, buttons=None):
        self.rig.stage.refresh()
        return json.loads(json.dumps(TablePicture(self.rig.table, buttons or Buttons(), 0).whole()))

    def tap(self, *wanted):
        for each in wanted:
            buttons = Buttons()
            button = find(self.look(buttons), each)
            assert button, f"no button {each!r}"
            self.rig.now += 1
            buttons.deeds[button["tap"]]("")
        return self.look()
