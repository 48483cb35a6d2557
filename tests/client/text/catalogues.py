"""This command updates the .po files from the source, and compiles them to .mo files.

python -m tests.client.text.catalogues
"""

import ast
import io
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tichu.protocol.runtime.version import VERSION
from tichu.protocol.text.language import ENGLISH, LANGUAGES

ROOT = Path(__file__).parents[3]
SOURCES = sorted(
    path for layer in ("client", "host", "protocol") for path in (ROOT / layer).rglob("*.py")
)
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
HEADER = """\
# Tichu for game nights. These translations are model-made.
# The entries come from the source: python -m tests.client.text.catalogues"""


class ReproducibleCatalog(Catalog):
    """This catalogue has only the headers that gettext reads.

    The usual headers hold dates and Babel's version, which would change a .mo file's bytes when no
    translation has changed.
    """

    def __init__(self, plural_forms):
        super().__init__()
        self._kept = [("Content-Type", "text/plain; charset=utf-8"), ("Plural-Forms", plural_forms)]

    @property
    def mime_headers(self):
        return self._kept


def path_of(language, suffix=".po"):
    return ROOT / "protocol" / "text" / "locale" / f"{language}{suffix}"


def source_messages():
    """Return each message (with its plural, if it has one), and the files that use it."""
    found = {}
    for path in SOURCES:
        file = path.relative_to(ROOT).as_posix()
        # Babel's own search misses what stands in an f-string, on Python 3.11.
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if _is_sentence(node)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            texts = call.args[:2]
            if not all(isinstance(text, ast.Constant) for text in texts):
                raise ValueError(f"{file}:{call.lineno}: only a literal text can be translated")
            message = tuple(text.value for text in texts)
            found.setdefault(message if len(message) > 1 else message[0], {})[file] = None
    return found


def _is_sentence(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext")


def read_catalogue(language):
    if not path_of(language).exists():
        return Catalog(language, project="tichu-lan", header_comment=HEADER, fuzzy=False)
    with path_of(language).open("rb") as file:
        return read_po(file, language)


def write_catalogue(language, catalogue):
    catalogue.version, catalogue.msgid_bugs_address = VERSION, "none"
    catalogue.last_translator, catalogue.language_team = "model-made", "none"
    catalogue.revision_date = catalogue.creation_date
    with path_of(language).open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def is_missing(message):
    return message.fuzzy or not all(forms(message.string))


def compiled(catalogue):
    """Return the bytes of a .mo file with the entries that are complete and not fuzzy."""
    usable, file = ReproducibleCatalog(catalogue.plural_forms), io.BytesIO()
    for message in catalogue:
        if message.id and not is_missing(message):
            usable.add(message.id, message.string)
    write_mo(file, usable)
    return file.getvalue()


def update(language, messages):
    """Write a language's .po and .mo files, and return the messages that lack a translation."""
    template, catalogue = Catalog(), read_catalogue(language)
    for message, files in messages.items():
        template.add(message, locations=[(file, None) for file in files])
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    write_catalogue(language, catalogue)
    path_of(language, ".mo").write_bytes(compiled(catalogue))
    return [message for message in catalogue if message.id and is_missing(message)]


def main():
    messages, complete = source_messages(), True
    for language in TRANSLATED:
        missing = update(language, messages)
        complete &= not missing
        print(f"{path_of(language).name}: {len(missing)} of {len(messages)} to translate")
        for message in missing:
            print(f"  {forms(message.id)[0]}")
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
