"""Calls one function of a problem's cases.py, with JSON on stdin and stdout.

The reply is null where the module has no such function.
"""

import itertools
import json
import sys
from collections.abc import Callable
from types import ModuleType


def main(run: "Callable[..., ModuleType]") -> None:
    path, name = sys.argv
    reply, sys.stdout = sys.stdout, sys.stderr  # a stray print must not damage the reply
    hooks = run(path, name="cases")
    request = json.load(sys.stdin)
    result = getattr(hooks, name)(*request["arguments"]) if hasattr(hooks, name) else None
    if result is not None and not isinstance(result, str):
        items, size = [], 0
        for item in itertools.islice(result, request["skip"], request["skip"] + request["most"]):
            items.append(item)
            if (size := size + len(item)) > request["characters"]:
                break
        result = items
    json.dump(result, reply)
    reply.flush()
