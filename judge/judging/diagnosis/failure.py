"""All that is known of a failure without another run."""

from functools import cached_property
from pathlib import Path

from judge.analysis.code import Code, Place
from judge.analysis.syntax import grammar_of
from judge.files.checks import shown
from judge.languages import messages
from judge.languages.sources import plain_utf8
from judge.model.problem import TestCase
from judge.model.program import Program
from judge.model.results import Diagnosis, Evidence, Submission
from judge.model.words import decoded, shortened

_MAX_SOURCE_BYTES = 1 << 18
_MAX_LINE_LENGTH = 300


class Failure:
    """A submission that failed. `test` is the first that did, unless it didn't compile."""

    def __init__(self, program: Program, submission: Submission, test: TestCase | None) -> None:
        self.program, self.submission, self.test = program, submission, test
        self.case = submission.first_failure
        self.verdict = submission.verdict
        self.evidence = (self.case and self.case.evidence) or Evidence()
        self.family = program.language.family

    @cached_property
    def code(self) -> Code | None:
        """The parsed source, if there is a grammar for it and it is not huge."""
        small = sum(map(len, self.program.files.values())) <= _MAX_SOURCE_BYTES
        return (
            Code(self.program, grammar) if small and (grammar := grammar_of(self.program)) else None
        )

    @cached_property
    def error(self) -> str:
        """The compiler's first error, or the end of what the program printed on stderr."""
        if self.case:
            return self.evidence.stderr
        first = messages.first_error(self.submission.detail)
        return first.text if first else self.submission.detail

    @cached_property
    def place(self) -> Place | None:
        """The line that the compiler's first error, or the program's last words, point to."""
        text = self.evidence.stderr if self.case else self.submission.detail
        if not self.case and (first := messages.first_error(text)):
            # An error inside a library's template comes after the line that used it.
            before, _, _ = text.partition(first.lines[0])
            places = [*messages.places_in("\n".join(first.lines), self.program)][:1]
            places = places or [*messages.places_in(before, self.program)][-1:]
        else:
            places = list(messages.places_in(text, self.program))
        if "Traceback (most recent call last)" in text:
            places.reverse()
        return Place(*places[0]) if places else None

    def line_at(self, place: Place) -> str:
        lines = plain_utf8(self.program.files[place.file]).split(b"\n")
        return shortened(decoded(b"".join(lines[place.line - 1 : place.line])), _MAX_LINE_LENGTH)

    def path_of(self, file: str) -> str:
        """A file of the program as its owner knows it."""
        origin, main = self.program.origin, self.program.main
        if not origin:
            return file
        return shown(origin if file == main else Path(origin.parents[main.count("/")], file))

    def diagnosis(self, message: str | None, *places: Place | None) -> Diagnosis:
        """Makes a diagnosis that shows these lines. The first is the one that it is about."""
        known = list(dict.fromkeys(place for place in places if place))
        if not known:
            return Diagnosis(message)
        code = [
            (f"{self.path_of(p.file)}:{p.line}", self.line_at(p).strip()) for p in sorted(known)
        ]
        function = self.code.function_at(known[0]) if self.code else None
        return Diagnosis(
            message, self.path_of(known[0].file), known[0].line, function, code=tuple(code)
        )
