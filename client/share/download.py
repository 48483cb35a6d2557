"""This module downloads each target's wheels with pip, from the index that pip is set to use."""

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
from tichu.client.share.wheel_cache import DamagedManifest, Manifest, WheelCache, sha256_of
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.text.language import _

PIP_SECONDS = 900
PARALLEL_DOWNLOADS = 4


class DownloadFailed(Exception):
    """A target's wheels could not be downloaded. The message says why."""


def gather(
    cache: WheelCache, requirements: list[str], targets: list[Target]
) -> Iterator[tuple[Target, str | None]]:
    """Download into the cache, and yield each target with the reason if it failed, or None.

    A target that fails keeps the wheels that it had before.
    """
    try:
        manifest = cache.read()
    except DamagedManifest:
        manifest = Manifest()
    for folder in (cache.wheels, cache.pythons):
        folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool:
        pip = _find_pip(Path(scratch))
        try:
            # Try one small wheel first, so that an offline laptop gets one quick error.
            _download(pip, ["pip"], targets[0], Path(scratch, "trial"))
        except DownloadFailed as reason:
            raise UserError(
                _("Cannot reach the package index ({reason}): go online and try again.").format(
                    reason=reason
                )
            ) from None
        # Guests get pip too, since Debian's and Ubuntu's Python come without it.
        wanted = [*requirements, "pip"]
        jobs = [
            pool.submit(_download_with_dependencies, pip, wanted, t, Path(scratch, t.name))
            for t in targets
        ]
        try:
            for target, job in zip(targets, jobs, strict=True):
                try:
                    wheels = job.result()
                except DownloadFailed as reason:
                    yield target, str(reason)
                    continue
                manifest.requirements = requirements
                _add_to_cache(cache, manifest, target, wheels)
                yield target, None
        finally:
            pool.shutdown(cancel_futures=True)


def _add_to_cache(
    cache: WheelCache, manifest: Manifest, target: Target, wheels: list[Path]
) -> None:
    for wheel in wheels:
        manifest.hashes[wheel.name] = sha256_of(wheel)
        shutil.move(wheel, cache.wheels / wheel.name)
    manifest.targets[target.name] = [wheel.name for wheel in wheels]
    cache.write(manifest)


def _find_pip(scratch: Path) -> list[str]:
    """Return the command for pip. An environment made by uv has none, so one is set up."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    home = scratch / "pip"
    if subprocess.run([sys.executable, "-m", "venv", home], capture_output=True).returncode:
        raise UserError(
            _("Gathering needs pip: install it (python3-venv on Debian) and try again.")
        )
    return [str(home / ("Scripts" if sys.platform == "win32" else "bin") / "python"), "-m", "pip"]


def _download_with_dependencies(
    pip: list[str], requirements: list[str], target: Target, folder: Path
) -> list[Path]:
    """Download all the wheels that a target needs, and return their paths.

    pip evaluates environment markers for this laptop and not for the target, so the dependencies
    that it skipped are added until none is missing.
    """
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
    """Return the requirements whose markers hold on the target, without the markers."""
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
        raise DownloadFailed(_("the download took too long")) from None
    if not done.returncode:
        return
    if missing := re.search(r"No matching distribution found for ([\w.-]+)", done.stderr):
        raise DownloadFailed(_("no wheel of {name} was found").format(name=missing[1]))
    errors = re.findall(r"^ERROR: (.+)", done.stderr, re.MULTILINE)
    raise DownloadFailed(errors[0] if errors else _("pip failed"))
