"""A guest with bare Python, on a LAN with no route out, installs from `tichu share` and plays."""

import json
import venv
import zipfile

from tests.client.share.index import add_copy, add_installed, only
from tests.support.lan_game import finish, start_guest, start_host
from tests.support.namespaces import Lan, program
from tichu.client.share.installer import this_target


def contents(stick):
    [wheel] = stick.glob("*/wheels/tichu_lan-*")
    with zipfile.ZipFile(wheel) as archive:
        return {name for name in archive.namelist() if name.startswith("tichu/")}


def test_a_guest_with_bare_python_installs_joins_and_plays(tmp_path):
    with Lan() as lan:
        table, laptop = lan.laptop(), lan.laptop()
        index, data_dir = tmp_path / "index", ["--data-dir", tmp_path / "host"]
        add_installed(index, "tichu-lan")
        add_copy(index, "pip")
        gather = [
            "share",
            *data_dir,
            "--gather",
            *this_target().split(),
            "--to",
            tmp_path / "first",
        ]
        gathered = table.run(program("tichu"), *gather, env=only(index))
        assert gathered.returncode == 0, gathered.stdout + gathered.stderr
        sharing = table.start(program("tichu"), "share", "--json", *data_dir)
        line = json.loads(sharing.stdout.readline())["line"]

        venv.create(tmp_path / "bare", symlinks=True)  # no pip, and none of our libraries
        bare = {"env": {"PATH": tmp_path / "bare" / "bin", "HOME": tmp_path}, "cwd": "/"}
        installed = laptop.run("/bin/sh", "-c", line, **bare)
        assert installed.returncode == 0, installed.stderr
        join = tmp_path / "tichu-game" / "bin" / "tichu-join"
        assert str(join) in installed.stdout

        host, code = start_host(table, tmp_path / "host", "--bots", 3)
        finish(host, [start_guest(laptop, tmp_path / "guest", code, "Annabelle", join)])

        # The guest has no checkout, and can hand the same program on.
        again = ["share", *data_dir, "--to", tmp_path / "second"]
        assert laptop.run(join.with_name("tichu"), *again, **bare).returncode == 0
        assert contents(tmp_path / "second") == contents(tmp_path / "first")
