"""Reads a workspace's problem: problem.toml and the files that go with it."""

from pathlib import Path

from judge.files import naming, testfiles
from judge.files.settings import Settings
from judge.languages.c_flags import STANDARDS, nearest_standard
from judge.languages.table import Languages
from judge.model.errors import UsageError, did_you_mean
from judge.model.problem import (
    BUILT_IN_CHECKERS,
    CHECKER_STYLES,
    MAX_MIB,
    MAX_SECONDS,
    MAX_SIZE,
    Comparison,
    Limits,
    NamedFiles,
    Problem,
    TestPlace,
    Tool,
)
from judge.model.scores import MAX_POINTS, ExpectedScore
from judge.model.verdict import Expectation, Verdict
from judge.model.words import natural_key

# The solution that `judge new` writes. It shows the layout, and answers no real problem.
SUM_EXAMPLE = "import sys\n\nprint(sum(int(word) for word in sys.stdin.read().split()))\n"
PLACEHOLDER = f"# An example. Until you change this file, it answers no new test.\n{SUM_EXAMPLE}"
_KEYS = (
    *("format", "title", "url", "time_limit", "memory_limit", "output_limit", "binary"),
    *("checker", "float_tolerance", "interactor", "reference", "optional_groups"),
    *("std", "ignore_case", "checker_style", "tool_time_limit", "compare", "stress", "expect"),
    *("input_file", "output_file", "subtask", "test"),
)


def read_problem(folder: Path, languages: Languages) -> Problem:
    """Reads `problems/<id>`, with its solutions and tests elsewhere in the workspace."""
    if folder.parent.name != "problems":
        raise UsageError(f"{folder} must be inside a workspace's folder 'problems'.")
    root, problem_id = folder.parents[1], folder.name
    if not (folder / "problem.toml").is_file():
        raise UsageError(f"{folder} has no problem.toml; one line, `format = 1`, is enough.")
    settings = Settings.load(folder / "problem.toml")
    settings.check_format(required=True)
    settings.allow_only(_KEYS)
    settings.text("url")
    compare = settings.table("compare")
    compare.allow_only(("ladder", "group"))
    solutions = _programs_in(root / "solutions" / problem_id, languages)
    own = _programs_in(folder, languages)
    interactor = _own_file(settings, "interactor", folder, list(own))
    checker = _own_file(settings, "checker", folder, [*BUILT_IN_CHECKERS, *own])
    validator = _by_stem(own, "validator")
    test_folder = root / "testdata" / problem_id
    found = testfiles.read_folder(test_folder) if test_folder.is_dir() else testfiles.FoundTests()
    default = Limits()
    verdicts, scores = _expectations(settings.table("expect"))
    if scores and not settings.tables("subtask"):
        raise settings.error("expect", "states a score, and the problem has no [[subtask]]")
    problem = Problem(
        id=problem_id,
        title=settings.text("title"),
        limits=Limits(
            settings.number("time_limit", default.time, MAX_SECONDS),
            settings.number("memory_limit", default.memory, MAX_MIB),
            settings.number("output_limit", default.output, MAX_MIB),
            settings.number("tool_time_limit", default.tool_time, MAX_SECONDS),
        ),
        comparison=_comparison(settings, own_checker=checker is not None),
        checker=_in_style(settings, checker),
        interactor=interactor,
        binary=settings.flag("binary"),
        files=NamedFiles(settings.file_name("input_file"), settings.file_name("output_file")),
        std=_standard(settings),
        tests=tuple(found.tests),
        test_faults=tuple(found.faults if interactor else found.faults_with_answers_needed()),
        optional_groups=settings.texts("optional_groups"),
        validators=(Tool(validator),) if validator else (),
        generator=_by_stem(own, "generator"),
        stress_sizes=_stress_sizes(settings.table("stress")),
        case_hooks=own.get("cases.py"),
        statements={
            path.stem.partition(".")[2] or "en": path for path in folder.glob("statement*.md")
        },
        solutions=solutions,
        expectations=verdicts,
        expected_scores=scores,
        reference=settings.text("reference") or None,
        ladder=compare.texts("ladder"),
        ladder_group=compare.text("group") or None,
        test_place=TestPlace(test_folder),
        notes=tuple(found.notes),
    )
    if not settings.values.keys() & {"subtask", "test"}:
        return problem
    from judge.formats.native_subtasks import with_subtasks

    return with_subtasks(problem, settings)


def _programs_in(folder: Path, languages: Languages) -> dict[str, Path]:
    files = sorted(folder.iterdir(), key=lambda f: natural_key(f.name)) if folder.is_dir() else []
    files = [file for file in files if not naming.is_ignored(file.name) and file.is_file()]
    return {file.name: file for file in files if languages.of(file)}


def _by_stem(programs: dict[str, Path], stem: str) -> Path | None:
    sources = [path for path in programs.values() if path.stem == stem and path.suffix]
    if len(sources) > 1:
        raise UsageError(f"{sources[0]} and {sources[1].name} are both the {stem}; keep one.")
    return sources[0] if sources else programs.get(stem)


def _own_file(settings: Settings, key: str, folder: Path, known: list[str]) -> Tool | None:
    name = settings.text(key)
    if not name or (key == "checker" and name in BUILT_IN_CHECKERS):
        return None
    if not (folder / name).exists():
        raise settings.error(key, f"names '{name}', which isn't there{did_you_mean(name, known)}")
    return Tool(folder / name)


def _in_style(settings: Settings, checker: Tool | None) -> Tool | None:
    if not (style := settings.choice("checker_style", CHECKER_STYLES)):
        return checker
    if not checker:
        raise settings.error("checker_style", "needs 'checker' to name a program")
    return checker._replace(convention=style)


def _standard(settings: Settings) -> str:
    if (std := settings.text("std")) and std not in STANDARDS:
        raise settings.error("std", f"is '{std}', which is no standard{nearest_standard(std)}")
    return std


def _comparison(settings: Settings, own_checker: bool) -> Comparison:
    mode = "lines" if own_checker else settings.text("checker") or "lines"
    tolerance = None
    if "float_tolerance" in settings.values:
        tolerance = settings.number("float_tolerance", 0, 1e9, zero=True)
    comparison = Comparison(mode, tolerance, tolerance, settings.flag("ignore_case"))
    if own_checker and comparison != Comparison():
        key = "ignore_case" if tolerance is None else "float_tolerance"
        raise settings.error(key, "has no effect on a checker program")
    return comparison._replace(chosen=comparison != Comparison())  # `judge new` writes `lines`


def _stress_sizes(stress: Settings) -> tuple[int, int] | None:
    stress.allow_only(("sizes",))
    match stress.values.get("sizes"):
        case None:
            return None
        case [int(low), int(high)] if 0 <= low <= high <= MAX_SIZE:
            return low, high
        case _:
            raise stress.wrong_value("sizes", "[smallest, largest]")


def _expectations(expect: Settings) -> tuple[dict[str, Expectation], dict[str, ExpectedScore]]:
    """Each entry is a verdict, a list of them, a score, or a table with `verdict` and `score`."""
    verdicts, scores = {}, {}
    for name, value in expect.values.items():
        table, key = (expect.table(name), "") if isinstance(value, dict) else (expect, name)
        if not key and not table.values.keys() & {"verdict", "score"}:
            raise expect.error(name, 'has a dot in its name, so it needs quotes: "a.py" = "AC"')
        if not key:
            table.allow_only(("verdict", "score"))
        is_score = type(value) in (int, float)
        if is_score or (not key and "score" in table.values):
            points = table.number(key or "score", 0, MAX_POINTS, zero=True)
            scores[name] = ExpectedScore(points, points)
        if not is_score and (key or "verdict" in table.values):
            verdicts[name] = _verdicts(table, key or "verdict")
    return verdicts, scores


def _verdicts(table: Settings, key: str) -> Expectation:
    known = [verdict.value for verdict in Verdict if verdict not in (Verdict.JE, Verdict.SKIP)]
    words = [word.upper() for word in table.texts(key)]
    for word in (word for word in words or [""] if word not in known):
        raise table.error(key, f"has '{word}', which is not a verdict{did_you_mean(word, known)}")
    return Expectation(tuple(map(Verdict, words)))
