"""The source keeps to the rules in docs/architecture.md that no linter checks."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def modules():
    found = {}
    for folder in ("engine", "protocol", "host", "client"):
        for path in (ROOT / folder).rglob("*.py"):
            name = ".".join(("tichu", *path.relative_to(ROOT).with_suffix("").parts))
            found[name.removesuffix(".__init__")] = ast.parse(path.read_bytes())
    return found


def imported_by(tree, modules):
    """Late imports and those for the type checker count too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            submodules = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in modules else node.module for name in submodules)


def public_classes(tree):
    return [n for n in tree.body if isinstance(n, ast.ClassDef) and not n.name.startswith("_")]


def test_no_files_import_each_other(modules):
    graph = {
        name: set(imported_by(tree, modules)) & modules.keys() for name, tree in modules.items()
    }
    assert "tichu.client.model.game" in graph["tichu.client.model.app"]
    TopologicalSorter(graph).prepare()  # raises an error that lists the circle


def test_a_public_class_name_means_one_thing(modules):
    places = defaultdict(list)
    for name, tree in modules.items():
        for node in public_classes(tree):
            places[node.name].append(name)
    assert {name: found for name, found in places.items() if len(found) > 1} == {}


def test_each_module_and_public_class_opens_with_a_sentence(modules):
    lacking = [
        f"{name} {getattr(node, 'name', '')}"
        for name, tree in modules.items()
        for node in (tree, *public_classes(tree))
        if not (ast.get_docstring(node) or "").split("\n\n")[0].endswith((".", ".`"))
    ]
    assert lacking == []
