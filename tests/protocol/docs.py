"""The pages in docs/, as tests read them. No project code is used here."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
RECORD = ROOT / "tests" / "fixtures" / "record-1.tichu"


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def vectors():
    block = page("shuffle").split("## Test vectors")[1].split("```")[1]
    fields = re.findall(r"^(\w+) +(.*(?:\n +.*)*)", block, re.MULTILINE)
    return {name: " ".join(value.split()) for name, value in fields}


def repeated(text):
    byte, times = text.split("*")
    return bytes.fromhex(byte) * int(times)
