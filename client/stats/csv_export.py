"""This module writes CSV in which a spreadsheet takes no name for a formula, number or date."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import TextIO

from tichu.client.stats.report import StatsRow

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(rf"[!-@\[-`{{-~−€£¥₩]|(true|false)$|{_MONTH}\W*\d", re.IGNORECASE)


def write_csv(rows: Sequence[StatsRow], file: TextIO) -> None:
    if not rows:
        return
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(rows[0])
    for row in rows:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row.values())


def as_text(name: str) -> str:
    """Escape a name with a leading apostrophe if needed. Quotes do not stop a formula."""
    if _NOT_TEXT.match(unicodedata.normalize("NFKC", name)):
        name = f"'{name}"
    # Some locales split cells at semicolons, so a formula could also begin after one.
    return re.sub(r";(?=[\s\"]*[-=+@])", ";'", name)
