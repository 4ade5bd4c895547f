"""A driver that runs a Python solution, and writes to a file how often its functions were called.

A tick is compiled into each `def` and `lambda`. A profiler would also see comprehensions and
resumed generators, and differently in each version of Python.
"""

import ast
import atexit
import builtins
import itertools
import os
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from operator import length_hint
from types import CodeType, ModuleType

TICK = "__judge_tick__"
OWN_FRAMES = 4


def parsed_at(expression: str, place: ast.AST) -> ast.expr:
    tree = ast.parse(expression, mode="eval").body
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree


def instrumented(path: str) -> CodeType:
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            tick = ast.copy_location(ast.Expr(parsed_at(f"{TICK}()", node)), node)
            node.body.insert(ast.get_docstring(node) is not None, tick)
        elif isinstance(node, ast.Lambda):
            second = parsed_at(f"({TICK}(),)[1]", node)
            assert isinstance(second, ast.Subscript) and isinstance(second.value, ast.Tuple)
            second.value.elts.append(node.body)
            node.body = second
    return compile(tree, path, "exec", dont_inherit=True)


def instrument_imports(folder: str) -> None:
    """Has the modules beside the solution counted too."""
    plain = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> "CodeType | None":
        own = loader.path.startswith(os.path.join(folder, *name.split(".")))
        return instrumented(loader.path) if own else plain(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment]


def start_counting(cap: int, path: str) -> None:
    allowance, leave = iter(range(cap)), os._exit

    def report(mark: str = "") -> None:
        with open(path, "w") as file:
            file.write(f"{cap - length_hint(allowance)}{mark}")

    def stop() -> None:
        report("+")
        leave(0)

    def report_and_leave(status: int) -> None:
        report()
        leave(status)

    # Made of built-in parts, so that a tick is quick and takes no frame from a deep recursion.
    setattr(builtins, TICK, itertools.chain(allowance, iter(stop, 0)).__next__)
    atexit.register(report)
    os._exit = report_and_leave  # type: ignore[assignment]


def main(run: "Callable[..., ModuleType]") -> None:
    path = os.path.realpath(sys.argv[0])  # Python looks for modules beside a link's target
    code = instrumented(path)
    instrument_imports(os.path.dirname(path))
    count_file = os.path.abspath(os.environ["JUDGE_COUNT_FILE"])
    start_counting(int(os.environ["JUDGE_MAX_CALLS"]), count_file)
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    run(path, code)
