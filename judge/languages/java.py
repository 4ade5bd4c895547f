"""Finds the classes that matter in Java: the one that names the file, and the one to start."""

import re
from pathlib import Path

from judge.model.errors import CompileError

_COMMENT_OR_LITERAL = re.compile(
    r'//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'', re.S
)
_BRACE_OR_PUBLIC_TYPE = re.compile(
    r"[{}]|\bpublic\s+(?:\w+\s+){0,3}?(?:class|enum|interface|record)\s+([\w$]+)"
)
_MAIN_IN_CONSTANT_POOL = b"\x01\x00\x04main"
_MAIN_SIGNATURE = b"([Ljava/lang/String;)V"


def public_class(source: bytes) -> str | None:
    code = _COMMENT_OR_LITERAL.sub(" ", source.decode(errors="replace"))
    depth = 0
    for match in _BRACE_OR_PUBLIC_TYPE.finditer(code):
        if match[1] and depth == 0:
            return match[1]
        depth += {"{": 1, "}": -1}.get(match[0], 0)
    return None


def main_class(classes: Path, preferred: str) -> str:
    """The full name of the compiled class that has a main method."""
    ranked = []
    for file in classes.rglob("*.class"):
        if _MAIN_IN_CONSTANT_POOL in (code := file.read_bytes()):
            rank = (_MAIN_SIGNATURE not in code, file.stem != preferred, file.stem != "Main")
            ranked.append((rank, ".".join(file.relative_to(classes).with_suffix("").parts)))
    if not ranked:
        raise CompileError("No class has a method `public static void main(String[] args)`.")
    return min(ranked)[1]
