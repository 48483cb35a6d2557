"""A person with a laptop, who types commands and chooses what the screens offer."""

import shutil
from contextlib import contextmanager

from tests.system.simulator.programs import LOOPBACK, GuestProgram, HostProgram, QuickBot
from tichu.client.model.commands import by_id
from tichu.client.model.context import UiContext
from tichu.client.model.main_menu import menu_commands
from tichu.client.model.start import StartModel
from tichu.client.session.session import Link
from tichu.client.settings import Settings
from tichu.engine.defaults import must_pass
from tichu.engine.legality import on_turn
from tichu.protocol.game.state import GameStage
from tichu.protocol.runtime.child_process import HOST_MODULE
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.storage.saved_games import open_saved_games
from tichu.protocol.wire.requests import SetReady


class Person:
    """They run one host and one guest at most. Starting either stops what ran before."""

    def __init__(self, room, name):
        self.room, self.name, self.folder = room, name, room.folder / name
        self.address = f"10.0.0.{len(room.laptops) + 1}"
        self.wifi = 0  # laptops with the same number reach each other
        self.host = self.guest = None
        self.at_a_terminal = True
        self.answers = []  # for the next questions in the terminal; after them, Enter
        self.told = []  # the terminal's questions, remarks and errors
        self.plays = False  # whether they make their moves
        room.laptops.append(self)

    def __repr__(self):
        return self.name

    @property
    def session(self):
        return self.guest and self.guest.session

    @property
    def game(self):
        return self.guest and self.guest.session.game

    @property
    def is_connected(self):
        return bool(self.guest) and self.session.link is Link.UP

    # The terminal

    def tichu_host(self, *arguments, answers=(), script=False, player=""):
        self.quit()
        self.answers, self.at_a_terminal = list(answers), not script
        with self._errors_shown():
            self.host = host = HostProgram(self, arguments, player)
            if self._gave_way():
                return
            host.turn()
            if host.beside.play:
                code, ticket = host.evening.code, host.core.state.setup.ticket
                name, player = host.args.name, host.beside.player
                self._start_guest(name, host=LOOPBACK, code=code, player=player, ticket=ticket)

    def tichu_join(self, name="", answers=(), **options):
        self._stop_guest()
        self.answers = list(answers)
        self._start_guest(name, **options)

    def answer(self, question):
        self.told.append(question)
        return self.answers.pop(0) if self.answers else ""

    def quit(self):
        self._stop_guest()
        if self.host:
            self.host.turn()
        self.kill()

    def kill(self):
        self._stop_guest(goodbye=False)
        if self.host:
            self.host.close()
        self.host = None

    def wipe(self):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def saved_games(self):
        with open_saved_games(self.folder) as saved:
            games = saved.all()
            assert not saved.problems, saved.problems
        return games

    def unfinished_games(self):
        with open_saved_games(self.folder) as saved:
            return list(saved.unfinished())

    # The screens

    def go_on_with(self, game):
        """Choose this saved game on the start screen."""
        self.quit()
        ui = UiContext(Settings(name=self.name))
        with open_saved_games(self.folder) as saved:
            start = StartModel(ui, saved, self.room.wall, phones=False)
            start.found_tables([host.found() for host in self.room.hosts_in_reach(self)])
            ui.do(by_id(start.commands())["games"])
            menu = ui.dialog.commands()
            evenings = [each.began.evening for each in start._open_games]
            ui.do(menu[evenings.index(game.began.evening)])
            ui.do(by_id(ui.dialog.commands())["continue"])
        self._launch(ui.launch)

    def offered(self):
        """Return the commands of the notices on the screen, by the first word of their ids."""
        notices = self.guest.notices() if self.guest and self.guest.arrived else ()
        commands = (notice.command for notice in notices if notice.command)
        return {c.id if "propose" in c.id else c.id.split()[0]: c for c in commands}

    def choose(self, first, *then):
        """Take a notice's command, then those of its dialogs. Return whether they were there."""
        return self._go_through(self.offered(), first, *then)

    def choose_in_the_menu(self, *ids):
        return self._go_through(by_id(menu_commands(self.guest.live, [])), *ids)

    def carry_on(self):
        return self.choose("ways-on", "take-over", "yes")

    def agree(self):
        """Say yes to the first question on the screen, if there is one."""
        offered = self.offered()
        asked = [each for each in ("follow-host", "identify", "confirm", "vote") if each in offered]
        return bool(asked) and self._go_through(offered, asked[0], "yes")

    def get_ready(self):
        if self.is_connected and not self.session.evening.playing:
            self.guest.live.request(SetReady(ready=True))

    # What the room calls

    def second(self):
        if self.host and self.host.uptime % 2 == 0:
            self._gave_way()
        if self.guest:
            with self._errors_shown():
                self.guest.second()

    def turn(self):
        said = False
        if self.guest and self.guest.has_news:
            self.guest.has_news = False
            if self.plays:
                self._move()
            said = self.guest.flush()
        return bool(self.host and self.host.turn()) or said

    def _move(self):
        session = self.session
        game, view = session.game, session.view
        if not (view and game.stage is GameStage.PLAYING and session.link is Link.UP):
            return
        if session.pending or session.status.gathering or game.players[view.seat].bot:
            return
        if self.plays is not True and len(game.results) >= self.plays:
            return  # a number is how many rounds they play
        if view.seat in view.board.awaited() and not (on_turn(view) and must_pass(view.board)):
            session.act(QuickBot().choose(view, None))

    def _go_through(self, commands, *ids):
        if not self.guest:
            return False
        ui = self.guest.ui
        for each in ids:
            if each not in commands:
                ui.close_dialogs()
                return False
            ui.do(commands[each])
            commands = by_id(ui.dialog.commands()) if ui.dialog else {}
        if ui.launch:
            self._launch(ui.launch, self.guest.folder.name)
        return True

    def _launch(self, launch, player=""):
        if launch.module == HOST_MODULE:
            self.tichu_host(*launch.arguments, player=player)
        else:
            given = dict(each.removeprefix("--").split("=") for each in launch.arguments)
            self.tichu_join(**given, player=player)

    def _gave_way(self):
        host = self.host
        if winner := host.gives_way():
            self.room.checks.tally["hosts gave way"] += 1
            self.told.append(f"This game goes on at {winner.laptop.name}'s laptop.")
            self.kill()
            if host.beside.play:
                address = winner.laptop.address
                self._start_guest(host.args.name, host=address, player=host.beside.player)
        return winner

    def _start_guest(self, name, **options):
        with self._errors_shown():
            self.guest = GuestProgram(self, name, **options)
            self.guest.arrive()

    def _stop_guest(self, goodbye=True):
        if self.guest:
            self.guest.close(goodbye=goodbye)
        self.guest = None

    @contextmanager
    def _errors_shown(self):
        self.room.current = self
        try:
            yield
        except UserError as error:
            assert "damaged" not in str(error), error
            self.told.append(str(error))
            self._stop_guest(goodbye=False)
