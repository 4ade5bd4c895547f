"""Reads a problem in judge's own format: problem.toml and the files that go with it."""

from pathlib import Path

from judge.files import naming, pairing, testfiles
from judge.files.settings import Settings
from judge.formats.native_expectations import read_expectations
from judge.languages.c_flags import STANDARDS, suggest_standard
from judge.languages.table import Languages
from judge.model.errors import UsageError, with_suggestion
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
    Translation,
)
from judge.model.translation import translate
from judge.model.words import natural_key

_KNOWN_KEYS = (
    *("format", "title", "url", "time_limit", "memory_limit", "output_limit", "binary"),
    *("checker", "float_tolerance", "interactor", "reference", "optional_groups"),
    *("std", "ignore_case", "checker_style", "tool_time_limit", "compare", "stress", "expect"),
    *("input_file", "output_file", "subtask", "test", "teaches", "order", "translation"),
)
_MAX_FLOAT_TOLERANCE = 1e9
_MAX_ORDER = 1e9


def read_problem(folder: Path, languages: Languages) -> Problem:
    """Read `problems/<id>`, with its `solutions/<id>` and `testdata/<id>` in the same workspace."""
    settings = _load_settings(folder)
    workspace_root = folder.parents[1]
    problem = Problem(
        id=folder.name,
        title=settings.text("title"),
        teaches=settings.text("teaches"),
        order=settings.number_if_given("order", _MAX_ORDER, zero=True),
        translations=_translations(settings.table("translation")),
        limits=_limits(settings),
        binary=settings.flag("binary"),
        files=NamedFiles(settings.file_name("input_file"), settings.file_name("output_file")),
        std=_language_standard(settings),
        stress_sizes=_stress_sizes(settings.table("stress")),
        statements=_pages_by_language(folder, "statement"),
        hints=_pages_by_language(folder, "hints"),
    )
    problem = _with_tools(problem, settings, folder, languages)
    problem = _with_tests(problem, settings, workspace_root / "testdata" / problem.id)
    solutions = _programs_in(workspace_root / "solutions" / problem.id, languages)
    problem = _with_solutions(problem, settings, solutions)
    if "subtask" in settings.values or "test" in settings.values:
        from judge.formats.native_subtasks import with_subtasks

        problem = with_subtasks(problem, settings)
    return problem


def _load_settings(folder: Path) -> Settings:
    """Load the folder's problem.toml, and check its format version and the names of its keys."""
    if folder.parent.name != "problems":
        raise UsageError(
            translate("{folder} must be inside a workspace's folder 'problems'.", folder=folder)
        )
    if not (folder / "problem.toml").is_file():
        raise UsageError(
            translate(
                "{folder} has no problem.toml; one line, `format = 1`, is enough.", folder=folder
            )
        )
    settings = Settings.load(folder / "problem.toml")
    settings.check_format(required=True)
    settings.allow_only(_KNOWN_KEYS)
    settings.text("url")  # A problem does not keep its URL, so this only checks the type.
    return settings


def _limits(settings: Settings) -> Limits:
    default = Limits()
    return Limits(
        time=settings.number("time_limit", default.time, MAX_SECONDS),
        memory=settings.number("memory_limit", default.memory, MAX_MIB),
        output=settings.number("output_limit", default.output, MAX_MIB),
        tool_time=settings.number("tool_time_limit", default.tool_time, MAX_SECONDS),
    )


def _language_standard(settings: Settings) -> str:
    """Return the C or C++ standard that the problem asks for, or "" if it asks for none."""
    standard = settings.text("std")
    if standard and standard not in STANDARDS:
        message = translate(
            "{place} is '{name}', which is not a standard.",
            place=settings.place("std"),
            name=standard,
        )
        raise UsageError(suggest_standard(message, standard))
    return standard


def _stress_sizes(stress: Settings) -> tuple[int, int] | None:
    """Return the smallest and the largest size to ask the generator for, if they are set."""
    stress.allow_only(("sizes",))
    match stress.values.get("sizes"):
        case None:
            return None
        case [int(smallest), int(largest)] if 0 <= smallest <= largest <= MAX_SIZE:
            return smallest, largest
        case _:
            raise UsageError(
                translate(
                    "{place} must be [smallest, largest], not {value}.",
                    place=stress.place("sizes"),
                    value=stress.quoted("sizes"),
                )
            )


def _translations(tables: Settings) -> dict[str, Translation]:
    """Read the tables such as `[translation.zh]`."""
    translations = {}
    for language_code in tables.values:
        table = tables.table(language_code)
        table.allow_only(("title", "teaches"))
        translations[language_code] = Translation(table.text("title"), table.text("teaches"))
    return translations


def _pages_by_language(folder: Path, stem: str) -> dict[str, Path]:
    """Find a page's versions: statement.md is in English, and statement.zh.md is in "zh"."""
    # A file such as hints-old.md counts as English too, so the plain name comes last, and wins.
    paths = [*sorted(folder.glob(f"{stem}?*.md")), *folder.glob(f"{stem}.md")]
    return {path.stem.partition(".")[2] or "en": path for path in paths}


def _programs_in(folder: Path, languages: Languages) -> dict[str, Path]:
    """Return the folder's files that are in a known language, by name and in natural order."""
    if not folder.is_dir():
        return {}
    return {
        path.name: path
        for path in sorted(folder.iterdir(), key=lambda path: natural_key(path.name))
        if not naming.is_ignored(path.name) and path.is_file() and languages.of_file(path)
    }


def _with_tools(
    problem: Problem, settings: Settings, folder: Path, languages: Languages
) -> Problem:
    """Add the problem's interactor, checker, validator, generator and cases.py."""
    programs = _programs_in(folder, languages)
    interactor = _tool_named_by(settings, "interactor", folder, suggestions=list(programs))
    checker = None
    if settings.text("checker") not in BUILT_IN_CHECKERS:
        suggestions = [*BUILT_IN_CHECKERS, *programs]
        checker = _tool_named_by(settings, "checker", folder, suggestions)
    validator = _program_with_stem(programs, "validator")
    return problem._replace(
        comparison=_comparison(settings, has_checker_program=checker is not None),
        checker=_with_checker_style(checker, settings),
        interactor=interactor,
        validators=(Tool(validator),) if validator else (),
        generator=_program_with_stem(programs, "generator"),
        case_hooks=programs.get("cases.py"),
    )


def _tool_named_by(
    settings: Settings, key: str, folder: Path, suggestions: list[str]
) -> Tool | None:
    """Return the program in `folder` that a key names, or None if the key is not set."""
    name = settings.text(key)
    if not name:
        return None
    if not (folder / name).exists():
        message = translate(
            "{place} names '{name}', which isn't there.", place=settings.place(key), name=name
        )
        raise UsageError(with_suggestion(message, name, suggestions))
    return Tool(folder / name)


def _program_with_stem(programs: dict[str, Path], stem: str) -> Path | None:
    """Find a program such as validator.cpp. A source is preferred to a file with no extension."""
    sources = [path for path in programs.values() if path.stem == stem and path.suffix]
    if len(sources) > 1:
        raise UsageError(
            translate(
                "{first} and {second} are both named {name}; keep one.",
                first=sources[0],
                second=sources[1].name,
                name=stem,
            )
        )
    return sources[0] if sources else programs.get(stem)


def _with_checker_style(checker: Tool | None, settings: Settings) -> Tool | None:
    style = settings.choice("checker_style", CHECKER_STYLES)
    if not style:
        return checker
    if not checker:
        raise UsageError(
            translate(
                "{place} needs 'checker' to name a program.", place=settings.place("checker_style")
            )
        )
    return checker._replace(convention=style)


def _comparison(settings: Settings, has_checker_program: bool) -> Comparison:
    """Read the settings of the built-in checker. With a checker program, none may be set."""
    default = Comparison()
    mode = "" if has_checker_program else settings.text("checker")
    tolerance = settings.number_if_given("float_tolerance", _MAX_FLOAT_TOLERANCE, zero=True)
    comparison = Comparison(
        mode=mode or default.mode,
        absolute_tolerance=tolerance,
        relative_tolerance=tolerance,
        ignore_case=settings.flag("ignore_case"),
    )
    if has_checker_program and comparison != default:
        key = "ignore_case" if tolerance is None else "float_tolerance"
        raise UsageError(
            translate("{place} has no effect on a checker program.", place=settings.place(key))
        )
    # `judge new` writes `checker = "lines"`, so that line alone is not the user's choice.
    return comparison._replace(is_chosen=comparison != default)


def _with_tests(problem: Problem, settings: Settings, folder: Path) -> Problem:
    """Add the tests in `folder`. They need answers unless the problem is interactive."""
    found = testfiles.read_folder(folder) if folder.is_dir() else pairing.FoundTests()
    faults = found.faults if problem.interactor else found.faults_with_answers_needed()
    return problem._replace(
        tests=tuple(found.tests),
        test_faults=tuple(faults),
        optional_groups=settings.texts("optional_groups"),
        test_place=TestPlace(folder),
        notes=(*problem.notes, *found.notes),
    )


def _with_solutions(problem: Problem, settings: Settings, solutions: dict[str, Path]) -> Problem:
    """Add the solutions, with what `reference`, `[compare]` and `[expect]` say about them."""
    compare = settings.table("compare")
    compare.allow_only(("ladder", "group"))
    verdicts, scores = read_expectations(settings.table("expect"))
    if scores and not settings.tables("subtask"):
        raise UsageError(
            translate(
                "{place} states a score, but the problem has no [[subtask]].",
                place=settings.place("expect"),
            )
        )
    return problem._replace(
        solutions=solutions,
        expectations=verdicts,
        expected_scores=scores,
        reference=settings.text("reference") or None,
        ladder=compare.texts("ladder"),
        ladder_group=compare.text("group") or None,
    )
