"""A comparison as one HTML page that needs no script and no network."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from judge.commands.compare import charts
from judge.commands.compare import tables as sheets
from judge.commands.compare.results import CompareResult
from judge.model.words import shortened
from judge.ui.plain import escape_controls

_MAX_FAULT_LENGTH = 3000


def as_html(result: CompareResult) -> str:
    environment = Environment(
        loader=PackageLoader("judge.commands.compare"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"colour": charts.colour, "bound_legend": charts.BOUND_LEGEND}
    page = environment.get_template("page.html").render(
        result=result,
        title=sheets.title(result),
        conditions=sheets.conditions(result),
        startup=sheets.startup_line(result),
        faults=[shortened(fault, _MAX_FAULT_LENGTH) for fault in sheets.faults(result)],
        totals=[sheets.totals(result)] if result.tests else [],
        details=sheets.details(result) + sheets.by_test(result),
        growth_charts=charts.growth_charts(result),
        bar_charts=charts.bar_charts(result),
    )
    return escape_controls(page)
