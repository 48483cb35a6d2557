"""Gettext catalogues, read straight from their .po files, so that nothing needs compiling."""

import gettext
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("locale")

_FIELD = re.compile(r'^(msg\S+) "(.*)"$', re.MULTILINE)
_PLURAL_RULE = re.compile(r"\bplural=([^;]+)")


class Catalogue(gettext.NullTranslations):
    """What has no translation stays English."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._forms = {message: forms for message, forms in _entries(text) if all(forms)}
        rule = _PLURAL_RULE.search(self._forms.pop("", [""])[0])
        self._plural = gettext.c2py(rule[1] if rule else "n != 1")

    def gettext(self, message: str) -> str:
        forms = self._forms.get(message)
        return forms[0] if forms else message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms = self._forms.get(msgid1)
        return forms[self._plural(n)] if forms else super().ngettext(msgid1, msgid2, n)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    path = FOLDER / f"{language}.po"
    return Catalogue(path.read_text("utf-8")) if path.exists() else gettext.NullTranslations()


def _entries(text: str) -> Iterator[tuple[str, list[str]]]:
    for entry in text.replace('"\n"', "").split("\n\n"):
        # The escapes that gettext's tools write are also JSON's.
        fields = {name: json.loads(f'"{value}"') for name, value in _FIELD.findall(entry)}
        if "msgid" in fields:
            yield fields["msgid"], [text for name, text in fields.items() if "str" in name]
