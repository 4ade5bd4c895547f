"""Runs a Python file inside this interpreter, as if Python had been started on it.

Started as `script.py DRIVER FILE ARGUMENT...`, it calls the driver's `main` with `run`, and the
driver runs FILE in its own way. It and the drivers import nothing of ours, and must run on the
user's own Python, which may be old: so newer annotations are quoted.
"""

import builtins
import os
import sys
from types import CodeType, ModuleType


def compile_file(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def run(path: str, code: "CodeType | None" = None, name: str = "__main__") -> ModuleType:
    """Runs the file, or `code` in its place, as the module `name`."""
    # Python looks for modules beside a link's target.
    sys.path[0] = os.path.dirname(os.path.realpath(path) if os.path.islink(path) else path)
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(__file__=path, __builtins__=builtins)
    exec(code or compile_file(path), vars(module))
    return module


if __name__ == "__main__":
    driver, sys.argv = sys.argv[1], sys.argv[2:]
    run(driver, name="judge_driver").main(run)
