"""Reads problem.xml: the limits, the problem's own programs and its solutions."""

from pathlib import Path

from judge.files.checks import FILE_NAME, is_file_name
from judge.formats.polygon.descriptor import Descriptor
from judge.formats.polygon.testset import read_scoring, read_tests
from judge.formats.subtasks import with_scoring
from judge.formats.unusable import why_unusable
from judge.languages.sources import HEADERS
from judge.languages.table import Languages
from judge.model.problem import (
    MAX_MIB,
    MAX_SECONDS,
    MIB,
    Comparison,
    Limits,
    NamedFiles,
    Problem,
    Tool,
)
from judge.model.verdict import ACCEPTED, Expectation, Verdict
from judge.model.words import refusal

_AC, _WA, _PE, _TLE, _MLE = Verdict.AC, Verdict.WA, Verdict.PE, Verdict.TLE, Verdict.MLE
_FAILURES = (_WA, _PE, _TLE, _MLE, Verdict.OLE, Verdict.RE)
_TAGS = {
    "main": ACCEPTED,
    "accepted": ACCEPTED,
    "wrong-answer": Expectation((_WA,), (_AC, _WA)),
    "presentation-error": Expectation((_PE,), (_AC, _PE)),
    "time-limit-exceeded": Expectation((_TLE,), (_AC, _TLE)),
    "memory-limit-exceeded": Expectation((_MLE,), (_AC, _MLE)),
    "time-limit-exceeded-or-accepted": Expectation((_TLE, _AC), (_AC, _TLE)),
    "time-limit-exceeded-or-memory-limit-exceeded": Expectation((_TLE, _MLE), (_AC, _TLE, _MLE)),
    "rejected": Expectation(_FAILURES),
}


def read_problem(folder: Path, languages: Languages) -> Problem:
    xml = Descriptor(folder)
    root, judging = xml.root, xml.required("judging")
    testset = xml.required("judging/testset[@name='tests']")
    percent = judging.get("treat-points-from-checker-as-percent") == "true"

    resources = (xml.path(file.get("path", "")) for file in root.findall("files/resources/file"))
    headers = tuple(path for path in resources if path.suffix in HEADERS and path.is_file())

    def tools(path: str) -> list[Tool]:
        convention = "polygon-percent" if percent else "polygon"
        return [Tool(xml.source(e), convention, headers=headers) for e in root.findall(path)]

    checkers, interactors = tools("assets/checker"), tools("assets/interactor")
    tests = read_tests(xml, testset, bool(interactors))
    tagged = {xml.source(e): e.get("tag", "") for e in root.findall("assets/solutions/solution")}
    titles = {name.get("language"): name.get("value", "") for name in root.findall("names/name")}
    milliseconds = xml.number(testset.findtext("time-limit"), "time-limit", MAX_SECONDS * 1000, 1)
    memory = xml.number(testset.findtext("memory-limit"), "memory-limit", MAX_MIB * MIB, 1)
    problem = Problem(
        id=folder.name,
        title=titles.get("english") or next(iter(titles.values()), ""),
        limits=Limits(milliseconds / 1000, memory / MIB),
        comparison=Comparison("tokens"),
        checker=next(iter(checkers), None),
        interactor=next(iter(interactors), None),
        files=NamedFiles(_file_name(xml, "input"), _file_name(xml, "output")),
        tests=tuple(tests),
        validators=tuple(tools("assets/validators/validator")),
        solutions={path.name: path for path in tagged},
        expectations={path.name: _TAGS[tag] for path, tag in tagged.items() if tag in _TAGS},
        read_only=f"{folder.name} is a Polygon package, which judge reads but doesn't change.",
        duplicates_allowed=True,
        optional_programs=True,
        why_unusable=why_unusable,
        notes=tuple(_notes(xml, tagged)),
        unsupported=refusal(folder.name, _unsupported(xml)),
    )
    scoring = read_scoring(xml, testset, tests)
    return with_scoring(problem, scoring) if scoring else problem


def _file_name(xml: Descriptor, role: str) -> str:
    name = xml.required("judging").get(f"{role}-file", "")
    if name in ("", "stdin", "stdout"):
        return ""
    if not is_file_name(name):
        raise xml.error(f"needs {FILE_NAME} for {role}-file, not '{name}'")
    return name


def _unsupported(xml: Descriptor) -> list[str]:
    root = xml.root
    features = {
        "files that are built with each solution": any(
            asset.get("name") == "solution"
            for asset in root.findall("files/resources/file/assets/asset")
        ),
        "several runs on each test": xml.required("judging").get("run-count", "1") != "1",
        "a scorer": root.find("assets/scorer") is not None,
        "a checker that is not made with testlib": any(
            checker.get("type", "testlib") != "testlib"
            for checker in root.findall("assets/checker")
        ),
    }
    return [feature for feature, is_used in features.items() if is_used]


def _notes(xml: Descriptor, tagged: dict[Path, str]) -> list[str]:
    others = (testset.get("name") for testset in xml.root.findall("judging/testset"))
    notes = [f"The testset '{name}' is not used." for name in others if name != "tests"]
    if xml.root.find("assets/checker") is None and xml.root.find("assets/interactor") is None:
        notes.append("The package has no checker, so outputs are compared word by word.")
    if xml.root.find("assets//testset/tests/test") is not None:
        notes.append("The tests of the checker and of the validators are not run.")
    unknown = ((path.name, tag) for path, tag in tagged.items() if tag not in _TAGS)
    return notes + [f"The tag '{tag}' of {name} is not checked." for name, tag in unknown]
