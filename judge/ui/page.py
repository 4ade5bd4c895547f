"""Writes a report as an HTML page."""

from pathlib import Path

from judge.model.words import points
from judge.ui import charts, plain
from judge.ui.files import replacing


def _shown(value: object) -> object:
    # Escaping keeps text from being markup; this keeps it from hiding or reordering itself.
    return plain.escape_controls(value) if type(value) is str else value


def write_page(path: Path, template: str, **values: object) -> None:
    """Writes a page or a figure from a template, which is named by its path in the package."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        finalize=_shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"plain": plain, "charts": charts, "points": points}
    with replacing(path) as file:
        file.writelines(environment.get_template(template).generate(values))
