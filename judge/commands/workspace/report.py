"""What `judge list` and `judge show` print."""

from collections.abc import Mapping

from rich.console import Console
from rich.text import Text

from judge.commands.workspace.doctor import MachineCheck
from judge.judging.locate import default_tests
from judge.model.errors import UsageError
from judge.model.problem import Problem
from judge.model.words import pluralize
from judge.ui import terminal
from judge.ui.plain import duration, escape_controls, memory
from judge.ui.terminal import line


def checker_name(problem: Problem) -> str:
    if problem.interactor:
        return "interactive"
    return problem.checker.path.name if problem.checker else problem.comparison.mode


def _test_counts(problem: Problem) -> str:
    default = len(default_tests(problem))
    optional = len(problem.tests) - default
    return f"{default}+{optional}" if optional else str(default)


def print_list(console: Console, problems: Mapping[str, Problem | UsageError]) -> None:
    table = terminal.make_table()
    table.add_column("Problem", overflow="fold")
    table.add_column("Title")
    table.add_column("Limits", no_wrap=True)
    table.add_column("Tests", justify="right", no_wrap=True)
    table.add_column("Solutions", justify="right", no_wrap=True)
    for name, problem in problems.items():
        if isinstance(problem, UsageError):
            table.add_row(line(name, "bold"), Text("can't be read", "red"))
            continue
        limits = terminal.describe_limits(problem.limits)
        counts = _test_counts(problem), str(len(problem.solutions))
        table.add_row(line(name, "bold"), line(problem.title), limits, *counts)
    console.print(table if problems else "There are no problems yet; `judge new ID` adds one.")


def print_problem(console: Console, problem: Problem, statement: str | None) -> None:
    from rich.markdown import Markdown

    if statement is None:
        console.print(line(problem.title or problem.id, "bold"))
        console.print("There is no statement in Markdown.")
    else:
        # Character references such as &#27; become characters only when they are parsed.
        markdown = Markdown(escape_controls(statement), hyperlinks=False)
        for token in markdown.parsed:
            for part in (token, *(token.children or ())):
                part.content = escape_controls(part.content)
        console.print(markdown)
    console.print()
    limits = terminal.describe_limits(problem.limits)
    if problem.derived_limit:
        limits = f"a time derived from the accepted solutions, {problem.limits.memory:g} MiB"
    groups = (
        f"{sum(test.within(group) for test in problem.tests)} with --group {group}"
        for group in problem.optional_groups
    )
    solutions = (
        f"{name}:{problem.expectations[name]}" if name in problem.expectations else name
        for name in problem.solutions
    )
    facts = {
        "Limits": limits,
        "Checker": checker_name(problem),
        "Tests": "; ".join((pluralize(len(default_tests(problem)), "test"), *groups)),
        "Solutions": ", ".join(solutions) or "none yet",
    }
    table = terminal.make_table()
    table.show_header = False
    for label, value in facts.items():
        table.add_row(Text(label, "bold"), line(value))
    console.print(table)
    terminal.print_notes(console, problem.notes)


def _mark(ok: bool) -> Text:
    return Text("✓", "green") if ok else Text("✗", "yellow")


def print_checkup(console: Console, checkup: MachineCheck) -> None:
    table = terminal.make_table()
    for title in ("", "Language", "Files", "Found"):
        table.add_column(title)
    for title in ("Start", "Memory", "Allowance"):
        table.add_column(title, justify="right", no_wrap=True)
    for language in checkup.languages:
        table.add_row(
            _mark(language.works),
            line(language.name),
            line(" ".join(language.extensions[:2])),
            line(language.detail) if language.works else Text("no", "yellow"),
            duration(language.startup_ms) if language.startup_ms else "",
            memory(language.memory_kib) if language.memory_kib else "",
            f"{language.memory_allowance:g} MiB" if language.memory_allowance else "",
        )
    console.print(table)
    for language in checkup.languages:
        if not language.works:
            console.print(line(f"{language.name}: {language.detail[:300]}"))
    console.print()
    table = terminal.make_table()
    table.show_header = False
    for _ in range(3):
        table.add_column(overflow="fold")
    for ability in checkup.abilities:
        table.add_row(_mark(ability.ok), ability.name, line(ability.detail))
    places = {
        "Runner": f"{checkup.runner}, {checkup.jobs} at a time",
        "Workspace": checkup.workspace or "none; the bundled problems are in use",
        "Cache": checkup.cache,
        "Settings": checkup.config,
    }
    for label, value in places.items():
        table.add_row("", label, line(str(value)))
    console.print(table)
