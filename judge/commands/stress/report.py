"""What `judge stress` found."""

from rich.console import Console
from rich.text import Text

from judge.judging.stress.results import Finding, StressResult
from judge.model.results import Evidence
from judge.model.verdict import Verdict
from judge.model.words import duration, pluralize
from judge.ui import failure as explain
from judge.ui import terminal
from judge.ui.added import print_added
from judge.ui.documents import Document
from judge.ui.submission import print_compile_error
from judge.ui.terminal import badge, block, line


def print_stress(console: Console, result: StressResult, commands: dict[str, str]) -> None:
    """Prints what was found, and `commands` under their labels."""
    if result.failure and result.failure.verdict is Verdict.CE:
        print_compile_error(console, result.failure.result.detail)
        return
    if finding := result.failure or result.slowest:
        _print_finding(console, finding)
    for label, command in commands.items():
        terminal.print_command(console, label, command)
    terminal.print_notes(console, result.notes)
    rate = result.rounds / max(result.seconds, 1e-3)
    effort = f"{pluralize(result.rounds, 'round')} in {result.seconds:.1f} s ({rate:.0f} a second)"
    if result.failure:
        verdict = result.failure.verdict
        console.print()
        console.print(Text.assemble(badge(verdict), "  ", (verdict.meaning, "bold"), f": {effort}"))
    else:
        outcome = (
            ("No failure", "bold green") if result.conclusive else ("Not proved", "bold yellow")
        )
        inputs = pluralize(result.distinct, "distinct input")
        summary = line(f": {result.solution} passed {effort}, with {inputs}")
        console.print(
            Text.assemble(("Interrupted", "bold") if result.interrupted else outcome, summary)
        )
    if result.saved:
        console.print()
        print_added(console, result.saved)


def _print_finding(console: Console, finding: Finding) -> None:
    origin = f"seed {finding.seed}, size {finding.size}"
    if finding.verdict is Verdict.AC:
        console.print(Text(f"Slowest: {duration(finding.result.cpu_ms)} at {origin}", "bold"))
    else:
        where, detail = (f" at {origin}: ", "bold"), block(finding.result.detail)
        console.print(Text.assemble(badge(finding.verdict), where, detail))
    if (size := len(finding.input.encode())) < finding.original_bytes:
        cases = f"{pluralize(finding.cases, 'case')} of " if finding.cases else ""
        console.print(
            f"Shrunk from {finding.original_bytes:,} bytes to {cases}{pluralize(size, 'byte')}."
        )
    if finding.cases > 1 and finding.keeps_state:
        console.print("It takes more than one case, so state is kept between cases.")
    output = finding.expected if finding.verdict is Verdict.AC else finding.output
    explain.print_case(console, finding.input, finding.expected, output)
    evidence = finding.result.evidence
    if evidence and evidence.difference and evidence.difference.actual.line > explain.CASE_LINES:
        console.print(explain.side_by_side(evidence.difference, console.width))
    explain.print_details(console, evidence or Evidence(), finding.drawing)


def _finding_document(finding: Finding | None) -> Document | None:
    if finding is None:
        return None
    return {
        "verdict": finding.verdict,
        "seed": finding.seed,
        "input": finding.input,
        "expected": finding.expected,
        "output": finding.output,
        "size": finding.size,
        "detail": finding.result.detail,
        "cpu_ms": round(finding.result.cpu_ms, 3),
    }


def stress_document(result: StressResult, commands: dict[str, str]) -> Document:
    return {
        "rounds": result.rounds,
        "distinct_inputs": result.distinct,
        "conclusive": result.conclusive,
        "seconds": round(result.seconds, 3),
        "failure": _finding_document(result.failure),
        "slowest": _finding_document(result.slowest),
        "notes": result.notes,
        "interrupted": result.interrupted,
        "saved": result.saved.added if result.saved else [],
        "commands": list(commands.values()),
    }
