"""The files that the commands of commands.toml are run on, and a way to list JSON's keys."""

import shutil
from pathlib import Path

from support import SUM, write

HERE = Path(__file__).parent
FILES = {
    "right.py": SUM,
    "wrong.py": "print(0)\n",
    "broken.py": "print(\n",
    "crash.py": "1 / 0\n",
    "slow.py": "import time\nwhile time.process_time() < 0.4: pass\n" + SUM,
    "t/1.in": "4 5\n",
    "t/1.out": "9\n",
    "five.txt": "5\n",
    "class/right.py": SUM,
    "class/wrong.py": "print(0)\n",
    "solutions/sum/zero.py": "print(0)\n",
    "problems/sum/cases.py": "def draw(text, output, answer): return text\n",
}
_TYPES = {bool: "bool", int: "number", float: "number", str: "text", list: "list", dict: "object"}


def set_up(folder):
    shutil.copytree(HERE / "workspace", folder, dirs_exist_ok=True)
    return write(folder, FILES)


def keys(value, path=""):
    """Each place in a document with its type, as in `cases[].cpu_ms:number`, or `…:null`."""
    found = {f"{path}:{_TYPES.get(type(value), 'null')}"} if path else set()
    if isinstance(value, dict):
        for key, inner in value.items():
            found |= keys(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for inner in value:
            found |= keys(inner, f"{path}[]")
    return found
