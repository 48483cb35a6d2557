"""`tichu share` gathers wheels while online, and later hands the program to other laptops."""

import argparse
import contextlib
from datetime import date
from typing import Any

from tichu.client.share import platforms
from tichu.client.share.bundle import Bundle
from tichu.client.share.download import gather
from tichu.client.share.server import ShareServer
from tichu.client.share.wheel import requirements
from tichu.client.share.wheel_cache import WheelCache, sha256_of
from tichu.engine.values import frozen
from tichu.protocol.joining.interfaces import EVERYWHERE, interfaces
from tichu.protocol.runtime.cli import example_lines, number_between, print_json
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.runtime.network_advice import SHARE_PORT, no_network
from tichu.protocol.storage.data_dir import default_data_dir, lock, typed_path
from tichu.protocol.text.language import _
from tichu.protocol.text.system_errors import system_words
from tichu.protocol.wire.sanitize import harmless


class _ParseTargets(argparse.Action):
    def __call__(
        self, parser: argparse.ArgumentParser, args: argparse.Namespace, words: Any, *_rest: Any
    ) -> None:
        try:
            args.gather = platforms.choose(words, date.today())
        except ValueError as error:
            parser.error(str(error))


def examples() -> str:
    return example_lines(
        {
            "tichu share --gather": _("at home: fetch what any guest's laptop needs"),
            "tichu share --gather windows 3.13": _("or only what some need"),
            "tichu share": _("offline: show the line that a guest types"),
            "tichu share --to /media/stick": _("or write it all to a USB stick"),
        }
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--gather",
        nargs="*",
        action=_ParseTargets,
        metavar="FOR",
        help=_("fetch the wheels, while online: for all laptops, or the systems and Pythons named"),
    )
    add("--to", type=typed_path, metavar="DIR", help=_("write the files there, and serve nothing"))
    add("--bind", default=EVERYWHERE, metavar="ADDR", help=_("serve on this address alone"))
    add(
        "--port",
        type=number_between(0, 65535),
        default=SHARE_PORT,
        metavar="N",
        help=_("serve on this port ({port}; 0 for any free one)").format(port=SHARE_PORT),
    )
    add("--data-dir", type=typed_path, metavar="DIR", help=_("where the gathered files are kept"))
    add("--json", action="store_true", help=_("one JSON object a line"))


def run(args: argparse.Namespace) -> int:
    cache = WheelCache(args.data_dir or default_data_dir())
    output = _Output(args.json)
    try:
        if args.gather:
            _gather(cache, args.gather, output)
        if args.to:
            folder = _load_bundle(cache, output).write(args.to)
            output.say(
                _("Written to {folder}. In that folder, the guest runs:").format(folder=folder)
                + "\n\n  python3 install.py      "
                + _("(on Windows: py install.py)"),
                event="written",
                folder=str(folder),
            )
        elif not args.gather:
            _serve(cache, args.bind, args.port, output)
    except BrokenPipeError:
        raise
    except OSError as error:
        where = error.filename or args.to or cache.folder
        raise UserError(
            _("Cannot use {path} ({reason}): mend that and try again.").format(
                path=where, reason=system_words(error)
            )
        ) from None
    return 0


@frozen
class _Output:
    json: bool

    def say(self, text: str, **fields: object) -> None:
        """Print the text for people, or with --json the fields, if there are any."""
        if not self.json:
            print(text, flush=True)
        elif fields:
            print_json(**fields)


def _gather(cache: WheelCache, wanted: list[platforms.Target], output: _Output) -> None:
    output.say(_("Gathering wheels with pip. For all laptops, this takes a few minutes."))
    missed = []
    with lock(cache.folder):
        for target, reason in gather(cache, requirements(), wanted):
            outcome = (
                _("NOT GATHERED: {reason}").format(reason=harmless(reason)) if reason else _("ok")
            )
            text = f"  {target.name:<20} {outcome}"
            output.say(text, event="gathered", target=target.name, ok=not reason, reason=reason)
            if reason:
                missed.append(target.name)
    if len(missed) == len(wanted):
        raise UserError(_("Nothing could be gathered: try another system or Python, or try later."))
    if missed:
        output.say("\n" + _("Could not get:") + "\n  " + "\n  ".join(platforms.summarise(missed)))
    output.say(
        "\n"
        + _(
            "Offline, run tichu share to hand the program on. For guests without Python, put its "
            "installers from python.org into"
        )
        + f"\n  {cache.pythons}"
    )


def _load_bundle(cache: WheelCache, output: _Output) -> Bundle:
    bundle = Bundle(cache)
    for warning in bundle.warnings:
        output.say(warning, event="warning", reason=warning)
    output.say(
        _("Tichu is ready for:")
        + "\n  "
        + "\n  ".join(platforms.summarise([*bundle.targets]))
        + "\n"
    )
    return bundle


def _serve(cache: WheelCache, bind: str, port: int, output: _Output) -> None:
    def on_fetch(address: str) -> None:
        output.say(
            _("{address} has fetched the installer.").format(address=address),
            event="fetched",
            address=address,
        )

    bundle = _load_bundle(cache, output)
    try:
        server = ShareServer((bind, port), bundle, on_fetch)
    except (OSError, TypeError) as error:  # a malformed address raises TypeError
        reason = system_words(error) if isinstance(error, OSError) else _("no such address")
        raise UserError(
            _(
                "Cannot serve on {address}:{port} ({reason}): choose another --port or --bind."
            ).format(address=bind, port=port, reason=reason)
        ) from None
    with server, contextlib.suppress(KeyboardInterrupt):
        urls = [server.url(address) for address in _addresses(str(server.server_address[0]))]
        for url in urls:
            opening = (
                _("The guest types this in a terminal (on Windows, with py for python3):")
                if url == urls[0]
                else _(
                    "Or, on your other network, in a terminal (on Windows, with py for python3):"
                )
            )
            line = bundle.line(url)
            text = f"{opening}\n\n{line}\n"
            output.say(text, event="serving", url=url, line=line, targets=sorted(bundle.targets))
        if bundle.installers:
            output.say(
                _("A guest without Python first opens {url} in a browser, for:").format(url=urls[0])
            )
        for path in bundle.installers:
            output.say(f"  {harmless(path.name)}  (SHA-256 {sha256_of(path)[:24]}...)")
        output.say(_("Sharing until you press Ctrl-C."))
        server.serve_forever()


def _addresses(bound: str) -> list[str]:
    if bound != EVERYWHERE:
        return [bound]
    if not (networks := interfaces()):
        raise UserError(no_network())
    real = [network for network in networks if not (network.tunnel or network.virtual)]
    return [network.address for network in real or networks]
