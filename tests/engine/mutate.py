"""This tests the rules' tests by mutation, on Linux or macOS.

python -m tests.engine.mutate [MODULE...]

Each mutant is one small change to one module of the engine, made in a copy of the project. The
tests run against it until one fails. Those that no test notices are printed, for a person to judge.
"""

import ast
import contextlib
import copy
import gc
import os
import resource
import shutil
import signal
import sys
import tempfile
from collections import ChainMap
from importlib import import_module
from importlib.util import cache_from_source
from itertools import product
from pathlib import Path

import hypothesis

ROOT = Path(__file__).parents[2]
LISTING = ["combinations", "positions", "against_brute_force"]
PLAYING = ["tricks", "opening", "scores", "combinations", "whole_rounds"]
# Each module with its tests, the likeliest to fail first.
MODULES = {
    "legality": PLAYING,
    "board": PLAYING,
    "round": PLAYING,
    "scoring": ["scores"],
    "rules": ["opening", "scores", "tricks"],
    "deal": ["opening"],
    "view": ["opening", "positions", "whole_rounds"],
    "events": ["whole_rounds"],
    "defaults": ["whole_rounds"],
    "cards": LISTING,
    "combos": LISTING,
    "runs": ["listing", *LISTING[1:]],
    "plays": ["listing", *LISTING[1:]],
}
# A surviving mutant runs all its tests, so the slow ones are cut down or left out.
QUICK_SEEDS, QUICK_EXAMPLES = 1, "4"
LEFT_OUT = ("test_the_brute_force_finds", "test_every_decision")
CPU_SECONDS = 5  # a mutant that takes longer has made a loop endless
SLOW_TO_IMPORT = ("pytest", "wcwidth", "gettext", "hypothesis.strategies")
MOST_BYTES = 2**30
SWAPS = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
}
OPPOSITES = {"min": "max", "max": "min", "all": "any", "left_of": "right_of", "right_of": "left_of"}
NO_BEHAVIOUR = {"annotation", "returns", "decorator_list", "bases"}


def changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def replacements(node):
    """Yield the nodes that might stand in this one's place."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for swap in SWAPS[type(op)]:
                    yield changed(node, ops=[*ops[:at], swap(), *ops[at + 1 :]])
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (changed(node, op=swap()) for swap in SWAPS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Name(id=name) if name in OPPOSITES:
            yield changed(node, id=OPPOSITES[name])
        case ast.Attribute(attr=name) if name in OPPOSITES:
            yield changed(node, attr=OPPOSITES[name])
        case ast.If(orelse=[]) | ast.Expr(value=ast.Call()) | ast.Break():
            yield ast.Pass()
        case ast.Assign(targets=[ast.Attribute() | ast.Subscript() | ast.Tuple()]):
            yield ast.Pass()
    if isinstance(node, ast.BoolOp):  # leave out one condition
        for at in range(len(node.values)):
            yield changed(node, values=node.values[:at] + node.values[at + 1 :])


def mutate_in_place(parent):
    """Make each mutation below this node in turn, yielding its description while it stands."""
    if isinstance(parent, ast.AnnAssign) and ast.unparse(parent.annotation) == "TypeAlias":
        return
    for field, value in ast.iter_fields(parent):
        if field in NO_BEHAVIOUR:
            continue
        holder, keys = (
            (value, range(len(value))) if isinstance(value, list) else (vars(parent), [field])
        )
        for key in keys:
            if isinstance(node := holder[key], ast.AST):
                for replacement in replacements(node):
                    holder[key] = replacement
                    old, new = (
                        ast.unparse(each).partition("\n")[0] for each in (node, replacement)
                    )
                    yield f"{node.lineno}:{node.col_offset + 1}: {old}  ->  {new}"
                holder[key] = node
                yield from mutate_in_place(node)


def cases(test):
    """Return the arguments that pytest would call a test with. Pytest itself is slow to start."""
    tables = []
    for mark in getattr(test, "pytestmark", []):
        names, rows = mark.args
        if isinstance(names, str):
            names, rows = [names], [[row] for row in rows]
        tables.append([dict(zip(names, getattr(row, "values", row), strict=True)) for row in rows])
    return (dict(ChainMap(*parts)) for parts in product(*tables))


def run_tests(files):
    for file in files:
        for name, test in vars(import_module(f"tests.engine.test_{file}")).items():
            if name.startswith("test_") and not name.startswith(LEFT_OUT):
                for case in cases(test):
                    if case.get("seed", 0) < QUICK_SEEDS:
                        test(**case)


def passes(tests, tree):
    """Return whether the tests pass on the copy, in a child that imports the engine afresh."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    status = 1
    try:
        with contextlib.suppress(ValueError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        run_tests(tests)
        status = not Path(sys.modules["tichu.engine"].__file__).is_relative_to(tree)
    finally:
        os._exit(status)


def try_module(module, tree):
    path = tree / "tichu" / "engine" / f"{module}.py"
    source = path.read_text(encoding="utf-8")
    if not passes(MODULES[module], tree):
        sys.exit(f"The tests of {module} fail before any mutation.")
    syntax, tried, survived = ast.parse(source), 0, 0
    for description in mutate_in_place(syntax):
        rewrite(path, ast.unparse(syntax))
        tried += 1
        if passes(MODULES[module], tree):
            survived += 1
            print(f"engine/{module}.py:{description}", flush=True)
    rewrite(path, source)
    print(f"{module}: {survived} of {tried} mutants survived", flush=True)


def rewrite(path, source):
    path.write_text(source, encoding="utf-8")
    Path(cache_from_source(path)).unlink(missing_ok=True)


def main():
    os.environ["TICHU_EXAMPLES"] = QUICK_EXAMPLES
    for name in SLOW_TO_IMPORT:
        import_module(name)
    hypothesis.settings.register_profile("no shrinking", phases=[hypothesis.Phase.generate])
    hypothesis.settings.load_profile("no shrinking")
    gc.freeze()  # or each child would copy all of this process's memory by looking at it
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder).resolve()
        for package in ("engine", "protocol", "client"):
            shutil.copytree(ROOT / package, tree / "tichu" / package)
        shutil.copytree(ROOT / "tests" / "engine", tree / "tests" / "engine")
        os.chdir(tree)
        sys.path.insert(0, str(tree))
        del sys.modules["tests"], sys.modules["tests.engine"]
        for module in sys.argv[1:] or MODULES:
            try_module(module, tree)
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
