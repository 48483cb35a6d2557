"""Fetching every target's wheels with pip, from whatever index it is set up to use."""

import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from email.parser import BytesHeaderParser
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from tichu.client.share.platforms import Target
from tichu.client.share.wheel_cache import Damaged, Stock, WheelCache, sha256_of
from tichu.protocol.runtime.errors import UserError

PIP_SECONDS = 900
AT_ONCE = 4


class Unavailable(Exception):
    """Says why a target's wheels could not be had."""


def gather(
    shelf: WheelCache, requirements: list[str], targets: list[Target]
) -> Iterator[tuple[Target, str | None]]:
    """Yields each target, with the reason if it failed. Then it keeps what it had before."""
    try:
        stock = shelf.read()
    except Damaged:
        stock = Stock()
    for folder in (shelf.wheels, shelf.pythons):
        folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(AT_ONCE) as pool:
        pip = _find_pip(Path(scratch))
        try:
            # One small wheel first, so that being offline is found out once, and soon.
            _download(pip, ["pip"], targets[0], Path(scratch, "trial"))
        except Unavailable as reason:
            raise UserError(
                f"Cannot reach the package index ({reason}): go online and try again."
            ) from None
        # Guests get pip too, since Debian's and Ubuntu's Python come without it.
        wanted = [*requirements, "pip"]
        jobs = [pool.submit(_fetch, pip, wanted, t, Path(scratch, t.name)) for t in targets]
        try:
            for target, job in zip(targets, jobs, strict=True):
                try:
                    wheels = job.result()
                except Unavailable as reason:
                    yield target, str(reason)
                    continue
                stock.requirements = requirements
                _shelve(shelf, stock, target, wheels)
                yield target, None
        finally:
            pool.shutdown(cancel_futures=True)


def _shelve(shelf: WheelCache, stock: Stock, target: Target, wheels: list[Path]) -> None:
    for wheel in wheels:
        stock.hashes[wheel.name] = sha256_of(wheel)
        shutil.move(wheel, shelf.wheels / wheel.name)
    stock.targets[target.name] = [wheel.name for wheel in wheels]
    shelf.write(stock)


def _find_pip(scratch: Path) -> list[str]:
    """Our own, or a fresh one: uv makes environments without it."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    home = scratch / "pip"
    if subprocess.run([sys.executable, "-m", "venv", home], capture_output=True).returncode:
        raise UserError("Gathering needs pip: install it (python3-venv on Debian) and try again.")
    return [str(home / ("Scripts" if sys.platform == "win32" else "bin") / "python"), "-m", "pip"]


def _fetch(pip: list[str], requirements: list[str], target: Target, folder: Path) -> list[Path]:
    """pip judges a requirement's condition by this laptop, so we add what the target needs."""
    wanted = _applicable(requirements, target)
    while True:
        shutil.rmtree(folder, ignore_errors=True)
        _download(pip, sorted(map(str, wanted)), target, folder)
        wheels = sorted(folder.glob("*.whl"))
        have = dict(parse_wheel_filename(wheel.name)[:2] for wheel in wheels)
        lacking = {
            need
            for wheel in wheels
            for need in _applicable(_requirements_of(wheel), target)
            if (version := have.get(canonicalize_name(need.name))) is None
            or not need.specifier.contains(version, prereleases=True)
        }
        if lacking <= wanted:
            return wheels
        wanted |= lacking


def _applicable(lines: list[str], target: Target) -> set[Requirement]:
    """Those that hold on the target, stripped of their conditions."""
    return {
        Requirement(line.partition(";")[0])
        for line in lines
        if (marker := Requirement(line).marker) is None or marker.evaluate(target.markers)
    }


def _requirements_of(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        name = next(n for n in archive.namelist() if re.fullmatch(r"[^/]+-info/METADATA", n))
        return BytesHeaderParser().parsebytes(archive.read(name)).get_all("Requires-Dist", [])


def _download(pip: list[str], requirements: list[str], target: Target, folder: Path) -> None:
    command = [
        *pip,
        *("download", "--quiet", "--disable-pip-version-check", "--no-input", "--retries=2"),
        *("--only-binary=:all:", "--implementation=cp", f"--python-version={target.python}"),
        *(f"--platform={tag}" for tag in target.system.tags),
        f"--dest={folder}",
        *requirements,
    ]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=PIP_SECONDS)
    except subprocess.TimeoutExpired:
        raise Unavailable("the download took too long") from None
    if not done.returncode:
        return
    if missing := re.search(r"No matching distribution found for ([\w.-]+)", done.stderr):
        raise Unavailable(f"no wheel of {missing[1]} was found")
    errors = re.findall(r"^ERROR: (.+)", done.stderr, re.MULTILINE)
    raise Unavailable(errors[0] if errors else "pip failed")
