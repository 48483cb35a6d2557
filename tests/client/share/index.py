"""This module builds a folder of wheels that pip uses as its index, so no test goes online."""

import os
from importlib import metadata

from packaging.requirements import Requirement

from tichu.client.share.wheel import pack

NOT_COPIED = ("RECORD", "WHEEL", "INSTALLER", "REQUESTED", "direct_url.json")


def only(index):
    """Return the environment variables with which pip knows no other source."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    return kept | {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(index)}


def add_stub(index, name, *needs, tag="py3-none-any"):
    about = [f"Metadata-Version: 2.1\nName: {name}\nVersion: 1"]
    about += [f"Requires-Dist: {need}" for need in needs]
    _add(index, f"{name}-1", {f"{name}-1.dist-info/METADATA": "\n".join(about).encode()}, tag)


def add_installed(index, name):
    """Add a distribution's dependencies, and theirs, packed from the installed copies."""
    for need in map(Requirement, metadata.requires(name) or ()):
        if not need.marker or need.marker.evaluate({"extra": ""}):
            add_copy(index, need.name)
            add_installed(index, need.name)


def add_copy(index, name):
    files = {
        file.as_posix(): file.read_binary()
        for file in metadata.files(name)
        if file.parts[0] != ".." and file.suffix != ".pyc" and file.name not in NOT_COPIED
    }
    folders = {path.split("/")[0] for path in files}
    [stem] = [each.removesuffix(".dist-info") for each in folders if each.endswith(".dist-info")]
    _add(index, stem, files, "py3-none-any")


def _add(index, stem, files, tag):
    about = f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n"
    index.mkdir(exist_ok=True)
    wheel = pack(stem, files | {f"{stem}.dist-info/WHEEL": about.encode()})
    (index / f"{stem}-{tag}.whl").write_bytes(wheel)
