"""What `judge tests list` and `show` say of a test."""

from pathlib import Path
from typing import NamedTuple

from judge.checkers import excerpts
from judge.engine.pool import Worker
from judge.files import text
from judge.judging.hooks import MAX_INPUT_BYTES, CaseHooks
from judge.judging.probe import Probe
from judge.judging.problem import BuiltProblem
from judge.model.errors import JudgeError
from judge.model.problem import TestCase
from judge.model.results import CaseResult, Excerpt
from judge.model.verdict import Verdict

_PREVIEW_LINES, _SHOWN_LINES = 8, 40


class TestView(NamedTuple):
    test: TestCase
    input_bytes: int
    answer_bytes: int | None
    cases: int | None  # where the problem can split an input
    input: Excerpt
    answer: Excerpt | None = None
    picture: str = ""


def view_tests(
    built: BuiltProblem, tests: list[TestCase], whole: bool
) -> tuple[list[TestView], list[str]]:
    """Describes each test, briefly or `whole`. Also gives the notes."""
    hooks, failures = CaseHooks(built), {}

    def view(worker: Worker, test: TestCase) -> TestView:
        def start(path: Path) -> Excerpt:
            clean = text.cleaned(path, worker.file("clean"), built.problem.binary)
            return excerpts.start_of(clean, _SHOWN_LINES if whole else _PREVIEW_LINES)

        size, answer_size = (
            test.input.stat().st_size,
            test.answer.stat().st_size if test.answer else None,
        )
        answer = start(test.answer) if whole and test.answer else None
        seen = TestView(test, size, answer_size, None, start(test.input), answer)
        if not built.problem.case_hooks or max(size, answer_size or 0) > MAX_INPUT_BYTES:
            return seen
        given, wanted = (
            b"".join(text.clean_blocks(p) if p else ()) for p in (test.input, test.answer)
        )
        try:
            seen = seen._replace(cases=len(hooks.split(worker, given)) or None)
            if whole and test.answer:
                right = Probe(given, wanted, wanted, CaseResult("", Verdict.AC))
                seen = seen._replace(picture=hooks.draw(worker, right))
        except JudgeError as error:  # an illegal input is still worth showing
            failures[test.name] = f"{test.name}: {error}"
        return seen

    views = built.session.map("Reading the tests", view, tests)
    first = [failures[test.name] for test in tests if test.name in failures][:1]
    faults = [f"{fault}." for fault in built.problem.test_faults]
    return views, [*faults, *first]
