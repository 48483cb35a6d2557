"""The formats of an evening, in words."""

from tichu.client.model.table_formats import Format
from tichu.client.text.language import _, ngettext


def format_words(fit: Format) -> str:
    """Such as "2 tables of 4, 1 bot"."""
    tables = ngettext("{count} table of {seats}", "{count} tables of {seats}", fit.tables)
    parts = [tables.format(count=fit.tables, seats=fit.rules.seats)]
    if fit.bots:
        parts.append(ngettext("{count} bot", "{count} bots", fit.bots).format(count=fit.bots))
    if fit.watching:
        parts.append(_("{count} watching").format(count=fit.watching))
    return ", ".join(parts)
