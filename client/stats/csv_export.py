"""The figures as CSV, in which no name is taken for a formula, a number or a date."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import TextIO

from tichu.client.stats.report import Row

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(rf"[!-@\[-`{{-~−€£¥₩]|(true|false)$|{_MONTH}\W*\d", re.IGNORECASE)


def write_csv(rows: Sequence[Row], file: TextIO) -> None:
    if not rows:
        return
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(rows[0])
    for row in rows:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row.values())


def as_text(name: str) -> str:
    """Quotes do not stop a spreadsheet from running a cell; a leading apostrophe does."""
    if _NOT_TEXT.match(unicodedata.normalize("NFKC", name)):
        name = f"'{name}"
    # Where the locale parts cells at semicolons, what follows one begins a cell too.
    return re.sub(r";(?=[\s\"]*[-=+@])", ";'", name)
