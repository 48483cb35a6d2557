"""A game between laptops on a LAN of the test's own. Nobody is ever told an address."""

from tests.support.namespaces import program
from tests.support.processes import ENVIRONMENT, finish, next_line
from tests.system.recovery.watching import agreed_record, progress, wait_until

CODE = "maple-otter"


class Room:
    def __init__(self, lan, folder, names):
        self.laptops = {name: lan.laptop() for name in names}
        self.folder = folder
        self.guests = {}

    def start_host(self, name, *flags):
        """Its files are kept apart from those of the laptop's player, but for a take-over."""
        data = name if "--take-over" in flags else "host"
        flags = (*flags, "--once", "--pace", "instant", "--json", "--data-dir", self.folder / data)
        return self.laptops[name].start(program("tichu-host"), *flags, env=ENVIRONMENT)

    def host(self, name, *flags):
        """Returns once it is listening."""
        process = self.start_host(name, "--code", CODE, *flags)
        assert next_line(process)["event"] == "listening"
        return process

    def join(self, name, *code):
        flags = ("--auto", "easy", "--json", "--name", name, "--data-dir", self.folder / name)
        command = (program("tichu-join"), *code, *flags)
        self.guests[name] = self.laptops[name].start(*command, env=ENVIRONMENT)

    def progress(self, name):
        if (process := self.guests.get(name)) and process.poll():
            raise AssertionError(f"{name} failed: {process.communicate()[1]}")
        return progress(self.folder / name)

    def wait_for(self, entries):
        """Until every guest has so many. Returns how long that took."""
        return wait_until(lambda: all(self.progress(name) >= entries for name in self.guests))

    def finish(self, host, *more_folders):
        """Requires that all end well, with the same record. Returns its audit."""
        for process in self.guests.values():
            assert {line.get("audit", "ok") for line in finish(process)} == {"ok"}
        finish(host)
        return agreed_record([self.folder / name for name in (*self.guests, *more_folders)])
