"""No sentence for people stands in the source without `_`, even one that is rarely printed."""

import ast
import re

import pytest

from tests.client.text.catalogues import ROOT, SOURCES

SENTENCE = re.compile(
    r"\b(a|an|and|are|for|has|is|no|not|of|the|to|was|with) [a-z{]|\A[A-Z][a-z]+ [a-z]{2,}"
)
TRANSLATING = {"_", "ngettext"}
# What these are given goes to the log or is caught, and no player reads it.
UNREAD = {"log_failure", "AssertionError", "Malformed", "Mismatch", "TypeError", "ValueError"}
ENGLISH_ON_PURPOSE = {
    "client/training/": "",  # for developers
    "client/ui/web/__main__.py": "",  # only the host starts it
    "client/share/bundle.py": "Wrong hash",  # in a line that is typed by hand
    "client/share/download.py": "No matching distribution",  # pip's words
    "client/share/server.py": "<a href",
    "host/game/all_tables.py": "could not be ended",  # the log
    "host/game/bot_seats.py": "bot on seat",  # the log
    "host/lobby/update_notice.py": "",  # only older releases get it
    "host/server/prevent_sleep.py": "--why=",
    "protocol/runtime/failure_log.py": "in a worker process",
    "protocol/text/argparse_words.py": "",  # the English that is looked up
    "protocol/text/host_notices.py": "",  # likewise
}


def bare_sentences(node):
    match node:
        case ast.Expr(value=ast.Constant()):  # a docstring
            return
        case ast.Call(func=ast.Name(id=name)) if name in TRANSLATING | UNREAD:
            return
        case ast.JoinedStr(values=parts):
            texts = [part.value if isinstance(part, ast.Constant) else "{}" for part in parts]
            yield from filter(SENTENCE.search, ["".join(texts)])
            children = [part for part in parts if not isinstance(part, ast.Constant)]
        case ast.Constant(value=str(text)):
            yield from filter(SENTENCE.search, [text])
            return
        case _:
            children = ast.iter_child_nodes(node)
    for child in children:
        yield from bare_sentences(child)


def translated_at_import(node):
    if isinstance(node, ast.Call) and ast.unparse(node.func) in TRANSLATING:
        yield ast.unparse(node)
    elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from translated_at_import(child)


@pytest.fixture(scope="module")
def trees():
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in SOURCES}


def test_every_sentence_is_marked_for_translation(trees):
    bare = [
        f"{file}: {text}"
        for file, tree in trees.items()
        for text in bare_sentences(tree)
        if not any(file.startswith(at) and part in text for at, part in ENGLISH_ON_PURPOSE.items())
    ]
    assert not bare, "\n".join(["wrap these in _():", *bare])


def test_nothing_is_translated_before_the_language_is_chosen(trees):
    assert [
        (file, call) for file, tree in trees.items() for call in translated_at_import(tree)
    ] == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('print(f"{name} has come.")', ["{} has come."]),
        ('add("--once", help="exit after a game")', ["exit after a game"]),
        ('raise UserError("Cannot read that.")', ["Cannot read that."]),
        ('print(_("{name} has come.").format(name=name))', []),
    ],
)
def test_a_bare_sentence_is_noticed(source, found):
    assert list(bare_sentences(ast.parse(source))) == found
