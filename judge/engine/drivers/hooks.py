"""Calls one function of a problem's cases.py, with JSON on stdin and stdout.

The reply is null where the module has no such function.
"""

import itertools
import json
import os
import sys
from types import ModuleType


def main() -> None:
    path, name = sys.argv[1:]
    sys.path[0] = os.path.dirname(path)
    reply, sys.stdout = sys.stdout, sys.stderr  # a stray print must not damage the reply
    hooks = sys.modules["cases"] = ModuleType("cases")
    hooks.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(hooks))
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


if __name__ == "__main__":
    main()
