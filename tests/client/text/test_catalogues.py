"""Every sentence has its translations, which take the same fields and are compiled."""

import gettext
import io
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from tests.client.text.catalogues import (
    TRANSLATED,
    compiled,
    forms,
    is_missing,
    path_of,
    read_catalogue,
    source_messages,
)
from tichu.protocol.text.catalogue import catalogue

HOW = "run `python -m tests.client.text.catalogues`, and fill in protocol/text/locale/*.po"

pytestmark = pytest.mark.parametrize("language", TRANSLATED)


@pytest.fixture(scope="module")
def messages():
    return source_messages()


def entries(language):
    return [message for message in read_catalogue(language) if message.id]


def fields(text):
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def test_every_sentence_is_translated(language, messages):
    translated = {forms(entry.id)[0] for entry in entries(language) if not is_missing(entry)}
    assert {forms(message)[0] for message in messages} - translated == set(), HOW


def test_a_translation_keeps_the_fields_and_what_must_be_typed(language):
    typed = re.compile(r"%(?:\(\w+\))?[sr]|--[a-z-]*[a-z]|(?<![.\w])tichu(?:-host|-join| [a-z]+)")
    for entry in entries(language):
        english = forms(entry.id)[-1]
        for text in filter(None, forms(entry.string)):
            assert fields(text) == fields(english), english
            assert set(typed.findall(text)) == set(typed.findall(english)), english


def test_the_program_reads_a_catalogue_as_babel_does(language):
    ours = catalogue(language)
    for entry in entries(language):
        if entry.pluralizable and not is_missing(entry):
            assert ours.ngettext(*entry.id, 1) == entry.string[0]
            assert ours.ngettext(*entry.id, 2) == entry.string[-1]
        elif not is_missing(entry):
            assert ours.gettext(entry.id) == entry.string


def test_the_compiled_catalogue_is_not_stale(language):
    up_to_date = path_of(language, ".mo").read_bytes() == compiled(read_catalogue(language))
    assert up_to_date, f"{language}.mo is stale: run `python -m tests.client.text.catalogues`"


def test_only_the_translations_decide_the_compiled_bytes(language):
    edited = read_catalogue(language)
    before = compiled(edited)
    edited.version, edited.revision_date = "99", edited.creation_date.replace(year=2001)
    edited["Dog"].locations = [("elsewhere.py", None)]
    assert compiled(edited) == before
    edited["Dog"].string += "!"
    assert compiled(edited) != before


UNFINISHED = """
msgid "Ace"
msgstr "As"

#, fuzzy
msgid "Dragon"
msgstr "Hund"

msgid "Dog"
msgstr ""

msgid "a card"
msgid_plural "cards"
msgstr[0] ""
"""


def test_a_fuzzy_or_empty_translation_stays_english(language):
    data = compiled(read_po(io.StringIO(UNFINISHED), language))
    translations = gettext.GNUTranslations(io.BytesIO(data))
    assert list(map(translations.gettext, ["Ace", "Dragon", "Dog"])) == ["As", "Dragon", "Dog"]
    assert translations.ngettext("a card", "cards", 2) == "cards"


def test_an_unknown_sentence_stays_english(language):
    assert catalogue(language).ngettext("a bird", "birds", 2) == "birds"
