"""What lies beside the table: the log, the score sheet, the chat and the help."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from tichu.client.text.language import _
from tichu.client.text.rules import rules_in_brief
from tichu.client.ui.terminal.canvas import Area, StyledLine, shorten, width_of, wrap
from tichu.client.ui.terminal.page_stack import PageStack, key_words
from tichu.client.ui.terminal.panels import Sheet, labelled
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.terminal.table.story import ends_trick, is_call
from tichu.engine.events import CardsPlayed, Event
from tichu.engine.scoring import add

if TYPE_CHECKING:
    from tichu.client.ui.terminal.table.page import Table


SIDEBAR_FROM = 124  # the width from which they have a place of their own beside the felt


def draw_help_offer(area: Area) -> Area:
    offer = area.cut_right(width_of(_("help")) + 4)
    offer.write([("?", "accent"), (" " + _("help"), "")], x=1)
    return offer


def story_lines(story: Sequence[tuple[Event, str]], width: int) -> list[StyledLine]:
    lines: list[StyledLine] = []
    for event, sentence in story:
        ink = "" if isinstance(event, CardsPlayed) else "dim"
        if is_call(event):
            ink = "accent"
        lines += [[(line, "bold" if ends_trick(event) else ink)] for line in wrap(sentence, width)]
        lines += [[]] * ends_trick(event)
    return lines


def chat_lines(chat: Sequence[tuple[str, str]], width: int) -> list[StyledLine]:
    lines: list[StyledLine] = []
    for name, text in chat:
        first, *rest = wrap(f"{name}: {text}", width)
        lines += [[(first[: len(name) + 1], "accent"), (first[len(name) + 1 :], "")]]
        lines += [[(line, "")] for line in rest]
    return lines


def draw_story(area: Area, story: Sequence[tuple[Event, str]]) -> None:
    _draw_latest(area, _("Log"), story_lines(story[-area.height :], area.width))


def draw_chat(area: Area, chat: Sequence[tuple[str, str]]) -> None:
    _draw_latest(area, _("Chat"), chat_lines(chat[-area.height :], area.width))


def draw_scores(area: Area, scene: Scene) -> None:
    """The latest rounds that fit, each with its score and the total after it."""
    ours, theirs = scene.teams
    names = [shorten(scene.team_name(team), 11) for team in scene.teams]
    area.write(names[0], x=4, ink="us")
    area.write(names[1], x=17, ink="them")
    rows = list(enumerate(zip(scene.scores, accumulate(scene.scores, add), strict=True), 1))
    for y, (number, (score, total)) in enumerate(rows[1 - area.height :], 1):
        area.write(f"{number:>2}", y, ink="dim")
        for x, team in ((4, ours), (17, theirs)):
            area.write([(f"{score[team]:+4} ", "dim"), (f"{total[team]:>5}", "bold")], y, x)
    if not rows:
        area.write(_("No round is scored yet."), 1, 4, "dim")


def _draw_latest(area: Area, title: str, lines: Sequence[StyledLine]) -> None:
    area.cut_top(1).write(title, ink="accent")
    for y, line in enumerate(lines[-area.height :]):
        area.write(line, y)


class Log(Sheet):
    def __init__(self, stage: PageStack, table: "Table") -> None:
        super().__init__(stage, _("Log and score sheet"), closer="l", from_end=True)
        self._table = table

    def draw_inside(self, area: Area) -> None:
        scene, side = self._table.scene, area.cut_right(29)
        area.cut_right(2)
        if scene.chat:
            draw_chat(side.cut_bottom(side.height // 2), scene.chat)
        draw_scores(side, scene)
        super().draw_inside(area)

    def lines(self, width: int) -> list[StyledLine]:
        return story_lines(self._table.story.remembered(self._table.scene), width)


class Help(Sheet):
    def __init__(self, stage: PageStack) -> None:
        super().__init__(stage, _("Help"), closer="?")

    def lines(self, width: int) -> list[StyledLine]:
        enter, tab, space, escape = map(key_words, ("enter", "tab", "space", "escape"))
        keys = [
            ("2-9 t j q k a", _("Pick cards by rank: 55 66, or 3-8 for a straight.")),
            ("1 p d h", _("MahJong, Phoenix, Dragon, Dog (the hound).")),
            (f"← → {space}", _("Pick one particular card. The mouse does it too.")),
            (tab, _("Step through your legal plays, the cheapest first.")),
            (f"{enter}  x  {escape}", _("Play; pass; clear the selection.")),
            ("b  w", _("Pick a bomb, even out of turn; hold the table to think.")),
            ("!", _("Call Tichu, until you have played your first card.")),
            ("i  o", _("A hint; the cards still out. Where the table allows them.")),
            ("v  s  l", _("Hide your hand; sort it; the log and the score sheet.")),
            ("c  m", _("Chat; the menu, with pause, themes and leaving.")),
        ]
        return [*labelled(keys, width), [], *labelled(rules_in_brief(), width)]
