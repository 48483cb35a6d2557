"""The end of a round and the end of a game, as a phone shows them."""

from itertools import accumulate

from tichu.client.text.language import _
from tichu.client.text.score import last_hand, outcome_words
from tichu.client.ui.terminal.canvas import UNWRAPPED
from tichu.client.ui.terminal.live.sitting import Sitting
from tichu.client.ui.terminal.summary import headline, sheet_items, sheet_sums
from tichu.client.ui.terminal.table.scene import Scene
from tichu.client.ui.web.view_json import Buttons, Picture, by_name, face
from tichu.engine.cards import each
from tichu.engine.scoring import add


def round_picture(sitting: Sitting, buttons: Buttons) -> Picture:
    scene, keys = sitting.table.scene, by_name(sitting.offers())
    board = scene.board
    check, waiting = sitting.summary_notes()
    order = [(f"{n}. {scene.names[s]}", scene.seat_ink(s)) for n, s in enumerate(board.out, 1)]
    return {
        "page": "summary",
        "title": headline(scene),
        "subtitle": [(_("Out:"), "dim"), *order],
        "teams": [_team_sheet(scene, team) for team in scene.teams],
        "left": None if board.swept else _last_hand(scene),
        "notes": [check] if "enter" in keys else [check, waiting],
        "moves": [buttons.for_key(keys.get("k")), buttons.for_key(keys.get("enter"), "main")],
    }


def end_picture(sitting: Sitting, buttons: Buttons) -> Picture:
    scene, totals = sitting.table.scene, sitting.game.totals
    ours, theirs = scene.teams
    course = list(accumulate(scene.scores, add, initial=(0, 0)))
    onward = None if sitting.summary else by_name(sitting.offers()).get("enter")
    return {
        "page": "end",
        "title": f"{totals[ours]} : {totals[theirs]}",
        "subtitle": [(outcome_words(totals, len(scene.scores), scene.team_members), "bold")],
        "chart": [
            {"ink": scene.team_ink(team), "totals": [total[team] for total in course]}
            for team in scene.teams
        ],
        "scores": score_sheet(scene),
        "notes": sitting.end_notes(UNWRAPPED),
        "moves": [buttons.for_key(onward, "main")] if not sitting.at_table else [],
    }


def score_sheet(scene: Scene) -> Picture:
    rounds = zip(scene.scores, accumulate(scene.scores, add), strict=True)
    return {
        "teams": [(scene.team_name(team), scene.team_ink(team)) for team in scene.teams],
        "rounds": [
            [[(f"{points[team]:+}", "dim"), (str(total[team]), "bold")] for team in scene.teams]
            for points, total in rounds
        ],
    }


def _team_sheet(scene: Scene, team: int) -> Picture:
    return {
        "name": scene.team_members(team),
        "ink": scene.team_ink(team),
        "items": sheet_items(scene, team),
        "sums": sheet_sums(scene, team),
    }


def _last_hand(scene: Scene) -> Picture:
    words, cards = last_hand(scene.board, scene.names)
    return {"label": words, "cards": [*map(face, each(cards))]}
