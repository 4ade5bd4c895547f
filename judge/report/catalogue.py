"""What `judge list` and `judge show` print."""

from collections.abc import Mapping

from rich.console import Console
from rich.text import Text

from judge.model.errors import UsageError
from judge.model.problem import Problem
from judge.model.words import counted
from judge.report import terminal
from judge.report.plain import harmless
from judge.report.terminal import line
from judge.workflows.locate import default_tests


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
        markdown = Markdown(harmless(statement), hyperlinks=False)
        for token in markdown.parsed:
            for part in (token, *(token.children or ())):
                part.content = harmless(part.content)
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
        "Tests": "; ".join((counted(len(default_tests(problem)), "test"), *groups)),
        "Solutions": ", ".join(solutions) or "none yet",
    }
    table = terminal.make_table()
    table.show_header = False
    for label, value in facts.items():
        table.add_row(Text(label, "bold"), line(value))
    console.print(table)
    terminal.print_notes(console, problem.notes)
