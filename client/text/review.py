"""This module describes the costly decisions that `tichu review` finds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tichu.client.text.hints import advice_words, hint_words
from tichu.protocol.text.language import _

if TYPE_CHECKING:
    from tichu.engine.bots.advice.review import CostlyDecision


def title_words(finding: "CostlyDecision", round_number: int, names: Sequence[str]) -> str:
    title = _("Round {round}, {name}: about {cost} points (give or take {noise})")
    if not round(finding.ci95):
        title = _("Round {round}, {name}: about {cost} points")
    return title.format(
        round=round_number,
        name=names[finding.view.seat],
        cost=round(finding.cost),
        noise=round(finding.ci95),
    )


def verdict_words(finding: "CostlyDecision", names: Sequence[str]) -> list[str]:
    return [
        _("Chosen: {action}.").format(action=advice_words(finding.made, finding.view, names)),
        _("Better: {hint}").format(hint=hint_words(finding.better, finding.view, names)),
    ]
