"""This module rotates waiting people in between rounds, at a table whose terms say so."""

from tichu.engine.rules import Rules
from tichu.host.game.table import HostedTable
from tichu.host.lobby.seating import Pasts, has_bot_partner, queue
from tichu.host.state import HostState
from tichu.protocol.game.facts import Handover, Player


def rotate(state: HostState, table: HostedTable) -> None:
    """Change as few seats as fairness needs. Call it just before the next deal is called."""
    game = table.game
    if not game.terms.rotate or not game.results or game.next_attempt > 1:
        return
    able = (guest for guest in state.evening.waiting if game.features.issubset(guest.features))
    waiting = {guest.key: guest for guest in able if guest.table == table.number}
    state.note_turn([player.key for player in game.players], list(waiting))
    people = [*game.people, *waiting]
    pasts = state.seating_history.pasts(people)
    in_turn = queue(state.rng.sample(people, len(people)), pasts)
    playing = sorted(in_turn, key=lambda key: not state.present(key))[: game.rules.seats]
    coming = [Player(waiting[key].name, key) for key in playing if key in waiting]
    players = [
        coming.pop(0) if coming and player.key not in playing else player for player in game.players
    ]
    _share_out_bot_partners(game.rules, players, pasts)
    if tuple(players) != game.players:
        table.reseat(players, Handover.ROTATION)


def _share_out_bot_partners(rules: Rules, players: list[Player], pasts: Pasts) -> None:
    """Swap whoever has had a bot for a partner most often with whoever has had one least."""
    lineup = [player.key for player in players]
    turns = {seat: pasts[key].with_bot for seat, key in enumerate(lineup) if key}
    seats = sorted(turns, key=turns.__getitem__)
    with_bot = [seat for seat in reversed(seats) if has_bot_partner(rules, lineup, seat)]
    without_bot = [seat for seat in seats if seat not in with_bot]
    for one, other in zip(with_bot, without_bot, strict=False):
        if turns[one] > turns[other]:
            players[one], players[other] = players[other], players[one]
