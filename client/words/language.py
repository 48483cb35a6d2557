"""The chosen language. Wrap each sentence in `_`, whole, with named `{fields}`."""

from gettext import NullTranslations

_catalogue = NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)
