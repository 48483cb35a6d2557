"""A whole evening in lines, without I/O: the lobby or the game, and all that can interrupt them."""

from collections.abc import Callable
from functools import partial

from tichu.client.replay.cursor import ReplayCursor
from tichu.client.replay.rounds import PlayedRound
from tichu.client.session.session import Link
from tichu.client.text.language import _
from tichu.client.text.table import declined_words
from tichu.client.ui.plain.command_loop import Command, CommandContext, InputError, Talk, listing
from tichu.client.ui.plain.dialogs import Panels
from tichu.client.ui.plain.game import PlainGame
from tichu.client.ui.plain.lobby import PlainLobby
from tichu.client.ui.plain.replay import PlainReplay
from tichu.client.ui.terminal.live.banners import Banner, Banners
from tichu.client.ui.terminal.live.desk import Desk, Wire
from tichu.client.ui.terminal.live.menus import open_menu
from tichu.client.ui.terminal.page_stack import PageStack
from tichu.protocol.wire.evening import Evening
from tichu.protocol.wire.requests import Request, Say
from tichu.protocol.wire.sanitize import clean_chat


class CountingDesk(Desk):
    requests = 0

    def request(self, request: Request) -> None:
        self.requests += 1
        super().request(request)


class PlainEvening(CommandContext):
    def __init__(self, talk: Talk, stage: PageStack, wire: Wire) -> None:
        self.talk, self.session = talk, wire.session
        self.game: PlainGame | None = None
        self.games_ended = 0
        self.guarded = False  # a person types, who may be answering the play before
        self.ring: Callable[[], object] = list
        self.desk, self._panels = CountingDesk(stage, wire), Panels(talk, stage)
        self._banners = Banners(self.desk)
        self._lobby = PlainLobby(talk, self.desk, self._panels)
        self._told: list[Banner] = []
        self._known: Evening | None = None
        self._link = Link.CONNECTING
        talk.topics.append(self)

    @property
    def wants_input(self) -> bool:
        if self.game:
            return self.game.resting or self.game.table.urgent
        return self.games_ended > 0

    def refresh(self) -> None:
        session = self.session
        if session.declined:
            self.talk.say(declined_words(session.declined, session.view))
            session.declined = None
        if self._link is Link.LOST and session.link is Link.UP:
            self.talk.say(_("The host is back."))
        self._link = session.link
        if session.welcomed and session.evening:
            self._tell_of_people(session.evening)
        self._tell_banners()
        if session.welcomed and session.evening and not session.catching_up:
            self._follow(session.evening)

    def on_enter(self) -> None:
        if standing := [banner for banner in self._told if banner.deed]:
            self.talk.say(*self._banner_lines(standing))
        self._topic.on_enter()

    def understands(self, line: str) -> bool:
        return self._topic.understands(line)

    def commands(self) -> list[Command]:
        bare, menu = Command.bare, partial(self._panels.do, partial(open_menu, self.desk))
        audit, evening = self.session.audit, self.session.evening
        standings = _("tonight's standings") * bool(evening and evening.standings)
        return [
            *self._topic.commands(),
            Command("say c", _("chat"), self._chat, "TEXT"),
            bare("go g", "", self._answer_banner),
            bare(
                "replay",
                _("go through the last round") * bool(audit and audit.opened),
                self._replay,
            ),
            bare("standings", standings, self._standings),
            bare("menu m", _("seats to ask for, the door, the bell, the language"), menu),
            bare("quit exit leave", _("leave; your seat is kept"), self._leave),
        ]

    @property
    def _topic(self) -> CommandContext:
        return self.game or self._lobby

    def _follow(self, evening: Evening) -> None:
        game = self.session.game
        if self.game and (game is None or game.id != self.game.sitting.game.id):
            self.game = None
        if not self.game and evening.playing and game and not game.over:
            self.talk.question = None
            self.game = PlainGame(self.talk, self.desk, game)
            self.game.table.guard_seconds *= self.guarded
        if self.game and game:
            if self.game.follow(game):
                del self.talk.topics[1:]  # a replay must not swallow the answer
                self.ring()
            if game.over:
                self.game, self.games_ended = None, self.games_ended + 1
                self._lobby = PlainLobby(self.talk, self.desk, self._panels)
        if evening.closing and not self.game:
            self.talk.topics.clear()
        elif not self.game and (not evening.playing or (game and len(evening.tables) > 1)):
            self._lobby.follow(evening)

    def _tell_of_people(self, evening: Evening) -> None:
        known, self._known = self._known, evening
        if known is None or known is evening:
            return
        for guest in evening.guests:
            was = known.guest(guest.key)
            if guest.present != bool(was and was.present) and self.game and not guest.gateway:
                sentence = _("{name} is here.") if guest.present else _("{name} has left.")
                self.talk.say(sentence.format(name=guest.name))
        heard = known.chat[-1].number if known.chat else -1
        for line in evening.chat:
            if line.number > heard:
                self.talk.say(_("{name} says: {text}").format(name=line.name, text=line.text))

    def _tell_banners(self) -> None:
        self._banners.refresh()
        told = {(banner.text, banner.button) for banner in self._told}
        first = self._button
        self._told = self._banners.shown(with_chat=False)
        if self._button and (first is None or first.text != self._button.text):
            told.discard((self._button.text, self._button.button))  # go now means this one
        new = [banner for banner in self._told if (banner.text, banner.button) not in told]
        self.talk.say(*self._banner_lines(new))

    @property
    def _button(self) -> Banner | None:
        return next((banner for banner in self._told if banner.deed), None)

    def _banner_lines(self, banners: list[Banner]) -> list[str]:
        offer = _("{news} Type go: {button}.")
        return [
            offer.format(news=banner.text, button=banner.button.rstrip("?"))
            if banner is self._button
            else banner.text
            for banner in banners
        ]

    def _answer_banner(self) -> None:
        if not (self._button and self._button.deed):
            raise InputError(_("Nothing for you to decide just now."))
        self._panels.do(self._button.deed)

    def _leave(self) -> None:
        self.talk.say(self.desk.way_back)
        self.talk.topics.clear()

    def _chat(self, text: str) -> None:
        if not (text := clean_chat(text)):
            raise InputError(_("Type say and then your words."))
        self.desk.request(Say(text))

    def _replay(self) -> None:
        audit = self.session.audit
        if not (audit and audit.opened):
            raise InputError(_("No round is scored yet."))
        reel = ReplayCursor(
            [PlayedRound.opened(opened) for opened in audit.opened], self.session.seat
        )
        reel.go(len(reel.rounds) - 1)
        PlainReplay(self.talk, reel)

    def _standings(self) -> None:
        evening = self.session.evening
        if not (evening and evening.standings):
            raise InputError(_("No round is scored yet."))
        for each in evening.standings:
            wins = _("{wins} of {games} won").format(wins=each.wins, games=each.games)
            margin = _("{points} points").format(points=f"{each.margin:+}")
            self.talk.say(listing(each.name, wins, margin))
