"""The flags that a C or C++ compiler gets beside the configured ones."""

from judge.model.errors import did_you_mean
from judge.model.program import Program

_YEARS = {"++": "98 03 11 14 17 20 23 26 0x 1y 1z 2a 2b 2c", "": "89 90 99 11 17 18 23 2x"}
STANDARDS = [
    f"{dialect}{plus}{year}"
    for dialect in ("c", "gnu")
    for plus, years in _YEARS.items()
    for year in years.split()
]
LINE_TABLES = "-g1"
_WARNINGS = ("-Wreturn-type", "-Wformat", "-Wuninitialized")
# Each call of a recursion has to be a frame, to be counted.
_FOR_DEBUGGING = (
    *(LINE_TABLES, "-no-pie", "-fno-optimize-sibling-calls"),
    *("--param=max-inline-recursive-depth=0", "--param=max-inline-recursive-depth-auto=0"),
)


def nearest_standard(word: str) -> str:
    return did_you_mean(f"c++{word}" if word.isdigit() else word, STANDARDS)


def is_cpp(program: Program) -> bool:
    return not program.main.endswith(".c") or "++" in program.language.tool


def with_standard(program: Program, std: str) -> Program:
    """Gives a program the standard, unless it has one or that is of another language."""
    fits = std and program.language.family == "c" and ("++" in std) == is_cpp(program)
    return program._replace(std=std) if fits and not program.std else program


def completed(flags: list[str], program: Program) -> list[str]:
    """Adds the standard and our own warnings, which must never become errors."""
    strict = any(flag.startswith(("-Werror", "-pedantic-errors")) for flag in flags)
    std = [f"-std={program.std}"] if program.std else []
    return [
        *(() if strict else _WARNINGS),
        *flags,
        *std,
        *(_FOR_DEBUGGING if program.debug else ()),
    ]
