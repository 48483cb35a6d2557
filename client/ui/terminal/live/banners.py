"""Lines across the top of the window: what is wrong, what is being tried, and what is asked."""

from collections.abc import Iterator
from functools import partial

from tichu.client.session.session import Link, Offer
from tichu.client.text.language import _
from tichu.client.text.table import (
    absence_words,
    declined_words,
    finding_words,
    motion_words,
    void_words,
    waiting_words,
)
from tichu.client.ui.terminal.canvas import Area, Callback, width_of, wrap
from tichu.client.ui.terminal.live.desk import Desk
from tichu.client.ui.terminal.page_stack import KeyBinding
from tichu.client.ui.terminal.panels import Confirm, Text
from tichu.client.ui.terminal.table.side_panels import SIDEBAR_FROM
from tichu.engine.values import frozen
from tichu.protocol.audit.live import Audit
from tichu.protocol.game.state import Game
from tichu.protocol.wire.evening import Motion, Vote
from tichu.protocol.wire.requests import Answer, Propose, Request, SetPause, SetStandIn

NEWS_SECONDS = 7.0
_KEY = "g"  # for the first banner that has a button
_MOST_ROWS = 4


@frozen
class Banner:
    text: str
    ground: str = "notice"
    button: str = ""
    deed: Callback | None = None


class Banners:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._standing: list[Banner] = []
        self._passing: dict[Banner, float] = {}  # each until its time
        self._told: set[object] = set()
        self._chat_heard: int | None = None

    def refresh(self) -> None:
        desk, session = self.desk, self.desk.session
        now = desk.stage.clock()
        self._standing = [*self._alarms(), *(list(self._about_link()) or self._about_table())]
        self._passing = {banner: end for banner, end in self._passing.items() if end > now}
        fresh = [Banner(text) for topic, text in self._news() if self._is_new(topic)]
        if session.declined:
            fresh.append(Banner(declined_words(session.declined, session.view)))
            session.declined = None
        self._passing |= dict.fromkeys([*fresh, *self._new_chat()], now + NEWS_SECONDS)
        for end in self._passing.values():
            desk.stage.redraw_at(end)

    def offers(self) -> list[KeyBinding]:
        return [KeyBinding(_KEY, "", banner.deed) for banner in self._standing if banner.deed][:1]

    def shown(self, *, with_chat: bool) -> list[Banner]:
        passing = [each for each in reversed(self._passing) if with_chat or each.ground != "talk"]
        return [*self._standing, *passing]

    def draw(self, area: Area, *, with_chat: bool) -> None:
        """Takes its rows off the top of the area."""
        rows, key = _MOST_ROWS, _KEY + "  "
        for banner in self.shown(with_chat=with_chat and area.width < SIDEBAR_FROM):
            button = f" {key}{banner.button} " if banner.deed else ""
            lines = wrap(banner.text, area.width - width_of(button) - 3)[:rows]
            strip = area.cut_top(len(lines)).fill(banner.ground).inset(1)
            for y, line in enumerate(lines):
                strip.write(line, y)
            if banner.deed:
                strip.right(button, ink="bar").on_click(banner.deed)
                key = ""
            rows -= len(lines)

    def _is_new(self, topic: object) -> bool:
        new = topic not in self._told
        self._told.add(topic)
        return new

    def _alarms(self) -> Iterator[Banner]:
        audit = self.desk.session.audit
        if audit is None or not audit.findings:
            return
        topic = audit.game.id, len(audit.findings)
        if audit.halted or topic not in self._told:
            text = finding_words(audit.findings[-1], audit.game)
            yield Banner(text, "alarm", _("what now?"), partial(self._explain, audit, topic))

    def _explain(self, audit: Audit, topic: object) -> None:
        self._told.add(topic)
        if audit.halted:
            advice = _("This game cannot go on. Leave it, and start anew on another laptop.")
        else:
            advice = _("You can play on, or propose in the menu to end the game.")
        text = [
            _("Your laptop checks all that the host does, and this check failed:"),
            "\n".join(finding_words(each, audit.game) for each in audit.findings),
            _("The host's program is faulty or has been altered. Tell the others."),
            advice,
        ]
        self.desk.stage.open(Text(self.desk.stage, _("The host is not to be trusted"), text))

    def _about_link(self) -> Iterator[Banner]:
        session = self.desk.session
        evening, game = session.evening, session.game
        if offer := session.offer:
            text = _("The host is gone. {name} offers to carry on as the host.")
            yield Banner(
                text.format(name=offer.name), "notice", _("answer"), partial(self._offer, offer)
            )
        elif self.desk.wire.refused:
            text = _("The host no longer knows this laptop. Start tichu-join again with the code.")
            yield Banner(text, "alarm", _("leave"), self.desk.stage.quit)
        elif session.link is Link.UP or (evening and evening.closing and game and game.over):
            return
        elif session.membership:
            text = _("No word from the host. Still trying {address}, and searching the network.")
            if session.link is Link.CONNECTING:
                text = _("Calling the host at {address}…")
            text = text.format(address=session.membership.address)
            yield Banner(text, "notice", _("what now?"), self._explain_silence)

    def _explain_silence(self) -> None:
        text = [
            _("Nothing is lost. Play goes on by itself as soon as the host can be reached."),
            _("If the host has stopped, run tichu-host on its laptop again."),
            _("If that laptop is gone for good, one guest runs tichu-host --take-over."),
            _("If the host is running, tichu doctor looks for the fault in the network."),
        ]
        self.desk.stage.open(Text(self.desk.stage, _("The host does not answer"), text))

    def _about_table(self) -> Iterator[Banner]:
        desk, session = self.desk, self.desk.session
        game, status, seat = session.game, session.status, session.seat
        if game is None or game.over:
            return
        if status.vote:
            yield self._about_vote(status.vote, game)
        elif status.gathering:
            text = _("The new host is waiting for the other players to follow.")
            go_on = _("Go on without those who are missing? The record will say so.")
            yield self._with_question(text, _("go on"), go_on, Propose(Motion.GO_ON))
        elif missing := desk.missing_seats():
            names = [game.players[away].name for away in missing]
            text = _("Away: {names}. The seat is kept.").format(names=", ".join(names))
            question = _("Let a bot play until {name} is back?").format(name=names[0])
            yield self._with_question(
                text, _("let a bot play"), question, Propose(Motion.STAND_IN, missing[0])
            )
        if status.paused:
            resume = None if seat is None else desk.asking(SetPause(paused=False))
            yield Banner(_("The game is paused."), "notice", _("go on"), resume)
        if seat is not None and game.players[seat].bot:
            back = desk.asking(SetStandIn(wanted=False))
            yield Banner(_("A bot is playing your seat."), "notice", _("take it back"), back)

    def _with_question(self, text: str, button: str, question: str, request: Request) -> Banner:
        desk = self.desk

        def ask() -> None:
            desk.stage.open(Confirm(desk.stage, text, lambda: question, desk.asking(request)))

        return Banner(text, "notice", button, None if desk.session.seat is None else ask)

    def _about_vote(self, vote: Vote, game: Game) -> Banner:
        desk = self.desk
        player = next((p.name for seat, p in enumerate(game.players) if seat == vote.seat), "?")
        text = motion_words(vote.motion, desk.name_of(vote.proposer), player)

        def ask() -> None:
            yes, no = (desk.asking(Answer(vote.number, answer)) for answer in (True, False))
            desk.stage.open(Confirm(desk.stage, _("Do you agree?"), lambda: text, yes, no))

        if desk.session.key in vote.awaited:
            return Banner(text, "notice", _("answer"), ask)
        return Banner(f"{text} {waiting_words(map(desk.name_of, vote.awaited))}")

    def _offer(self, offer: Offer) -> None:
        desk = self.desk
        text = _(
            "Say yes only if the old host is gone for good. Seats and scores are kept; "
            "an unfinished round is dealt again."
        )

        def follow() -> None:
            desk.session.join(offer.found)
            desk.wire.flush()

        question = _("Follow {name} as the new host?").format(name=offer.name)
        desk.stage.open(Confirm(desk.stage, question, lambda: text, follow))

    def _news(self) -> Iterator[tuple[object, str]]:
        """Each is told once."""
        desk, session = self.desk, self.desk.session
        if problem := desk.stage.settings.problem:
            yield problem, problem
        game, me = session.game, session.me
        if game is None or game.over:
            return
        if game.voids and game.voids[-1].round == game.round_number:
            void = game.voids[-1]
            yield (
                (game.id, void, len(game.voids)),
                void_words(void.round, [*map(desk.name_of, void.blamed)]),
            )
        for change in session.audit.successions if session.audit else ():
            if change.round == game.round_number and not change.by_majority:
                text = _(
                    "Only {count} of {people} players followed the new host. The record says so."
                )
                yield (game.id, change), text.format(count=change.followers, people=change.people)
        if game.attempt and game.attempt.plan and (absent := game.attempt.plan.absent):
            yield game.attempt.call, absence_words([*map(desk.name_of, absent)])
        if me and session.seat is None and not me.watching:
            text = _("All seats are taken, so you are watching. Ask for one in the menu.")
            yield (game.id, me.key), text

    def _new_chat(self) -> list[Banner]:
        session = self.desk.session
        if not (session.welcomed and session.evening):
            return []
        chat, heard = session.evening.chat, self._chat_heard
        self._chat_heard = chat[-1].number if chat else -1
        new = [line for line in chat if heard is not None and line.number > heard]
        return [Banner(f"{line.name}: {line.text}", "talk") for line in new]
