"""This module loads the compiled gettext catalogue of a language.

The .mo files are committed beside the .po files from which Babel compiles them, so that neither
installing nor running the program needs Babel. `python -m tests.client.text.catalogues` makes them.
"""

import gettext
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("locale")


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Return the translations into a language. A sentence that has none stays English."""
    try:
        with (FOLDER / f"{language}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)
    except FileNotFoundError:  # English, the language of the source, has no catalogue
        return gettext.NullTranslations()
