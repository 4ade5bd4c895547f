"""The marks and each student's first failure, as one page that needs nothing else."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.commands.grade import wording
from judge.commands.grade.results import Grading
from judge.model.results import Excerpt
from judge.ui import plain
from judge.ui.files import replacing
from judge.ui.terminal import describe_limits

_VISIBLE = str.maketrans({" ": "·", "\t": "→", "\r": "␍", "\n": "↵"})


class _Line(NamedTuple):
    number: int
    text: str
    differing: str = ""  # the rest of the line, from the first difference on


def _lines(excerpt: Excerpt, marked: bool = False, whitespace: bool = False) -> Iterator[_Line]:
    for number, text in enumerate(excerpt.lines, excerpt.first_line):
        text = text.translate(_VISIBLE) if whitespace else text.rstrip("\r\n")
        if marked and number == excerpt.line:
            yield _Line(number, text[: excerpt.column], text[excerpt.column :] or " ")
        else:
            yield _Line(number, text)
    if marked and excerpt.line >= excerpt.first_line + len(excerpt.lines):
        yield _Line(excerpt.line, "", "(end of output)")


def _shown(value: object) -> object:
    """Escaping keeps text from being markup; this keeps it from hiding or reordering itself."""
    return plain.escape_controls(value) if type(value) is str else value


def write_page(path: Path, grading: Grading) -> None:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        finalize=_shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pieces = environment.get_template("page.html").generate(
        grading=grading,
        limits=describe_limits(grading.limits),
        wording=wording,
        plain=plain,
        lines=_lines,
    )
    with replacing(path, "utf-8") as file:
        file.writelines(pieces)
