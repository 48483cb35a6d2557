"""Every sentence has its translations, and they take the same fields."""

import re
from string import Formatter

import pytest

from tests.client.text.catalogues import (
    TRANSLATED,
    forms,
    is_missing,
    read_catalogue,
    source_messages,
)
from tichu.client.text.catalogue import Catalogue, catalogue

HOW = "run `python -m tests.client.text.catalogues`, and fill in client/text/locale/*.po"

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
    typed = re.compile(r"--[a-z-]+|\btichu(?:-host|-join| [a-z]+)")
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


def test_what_is_not_translated_stays_english(language):
    unfinished = Catalogue('msgid "Dog"\nmsgstr ""\n\nmsgid "Ace"\nmsgstr ""\n"\\"A"\n"s\\""\n')
    assert (unfinished.gettext("Dog"), unfinished.gettext("Ace")) == ("Dog", '"As"')
    assert catalogue(language).ngettext("a bird", "birds", 2) == "birds"
