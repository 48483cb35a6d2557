"""This module shows a table's open vote, puts its question, and says how it has ended."""

from functools import partial

from tichu.client.model.commands import Command
from tichu.client.model.dialogs import ConfirmDialog
from tichu.client.model.live_context import LiveContext
from tichu.client.model.notice import Notice
from tichu.client.text.agreements import asking_words
from tichu.client.text.table import motion_words, vote_outcome_words, waiting_words
from tichu.protocol.game.state import Game
from tichu.protocol.text.language import _
from tichu.protocol.wire.evening import Motion, Vote, VoteOutcome
from tichu.protocol.wire.requests import Answer


class VoteNotice:
    """A `VoteNotice` follows one vote after another, and closes a question that is out of date."""

    def __init__(self, live: LiveContext) -> None:
        self._live, self._session = live, live.session
        self._vote: Vote | None = None

    def update(self) -> str:
        """Follow the host. If a vote has just ended and not passed, return what to announce."""
        game = self._session.game
        running = game is not None and not game.over
        before, self._vote = self._vote, self._session.status.vote if running else None
        if before is None or not running or (self._vote and self._vote.number == before.number):
            return ""
        return self._outcome_words(before)

    def notice(self, vote: Vote, game: Game) -> Notice:
        live, text = self._live, self._words(vote, game)
        if self._awaits_us(vote.number):
            yes, no = (partial(self._answer, vote, answer) for answer in (True, False))
            question = ConfirmDialog(_("Do you agree?"), lambda: self._words(vote, game), yes, no)
            ask = partial(live.ui.open, question, partial(self._awaits_us, vote.number))
            return Notice(text, Command(f"vote {vote.number}", _("answer"), ask))
        text = f"{text} {waiting_words(map(live.name_of, vote.awaited))}"
        if vote.agreement and vote.proposer == self._session.key:  # play waits for this vote
            return Notice(
                text, live.command("call-off", _("call it off"), Answer(vote.number, False))
            )
        return Notice(text)

    def _awaits_us(self, number: int) -> bool:
        vote = self._vote
        return vote is not None and vote.number == number and self._session.key in vote.awaited

    def _answer(self, vote: Vote, yes: bool) -> None:
        self._live.request(self._session.answer_to(vote, yes))

    def _words(self, vote: Vote, game: Game) -> str:
        if vote.agreement:
            return asking_words(vote.agreement, game)
        player = next((p.name for seat, p in enumerate(game.players) if seat == vote.seat), "?")
        proposer = self._session.evening and self._session.evening.guest(vote.proposer)
        if vote.motion is Motion.CLAIM and proposer and proposer.claims:
            return _("Someone has come back as {name}, on another device.").format(name=player)
        return motion_words(vote.motion, self._live.name_of(vote.proposer), player)

    def _outcome_words(self, vote: Vote) -> str:
        result, name_of = self._session.status.last_vote, self._live.name_of
        if result is None or result.number != vote.number:
            return _("The vote is over.")  # the host has restarted, or is of release 0.1.0
        if result.outcome is VoteOutcome.PASSED:
            return ""
        silent = ", ".join(map(name_of, vote.awaited))
        by = name_of(result.by) if result.by else "?"
        return vote_outcome_words(result.outcome, name_of(vote.proposer), by, silent)
