"""Reads the top level of Hydro's config.yaml: the limits, the files and the checker."""

from pathlib import Path

from judge.files.checks import FILE_NAME, is_file_name
from judge.files.settings import Settings
from judge.formats.data_folder import DataFolder, notes_on_keys
from judge.formats.hydro.cases import memory_limit, time_limit, with_cases
from judge.languages.sources import HEADERS
from judge.languages.table import Languages
from judge.model.problem import Comparison, Limits, NamedFiles, Problem, Tool
from judge.model.words import refusal

_BUILT_IN = {"default": Comparison("lines"), "strict": Comparison("strict")}
_STYLES = ("testlib", "lemon", "hustoj", "kattis")
# Those of testlib's own checkers that a built-in one decides alike.
_STOCK = {
    **dict.fromkeys(("wcmp", "ncmp", "icmp", "hcmp"), Comparison("tokens")),
    **dict.fromkeys(("yesno", "nyesno"), Comparison("tokens", ignore_case=True)),
    **{f"rcmp{n}": Comparison("tokens", float(f"1e-{n}"), float(f"1e-{n}")) for n in (4, 6, 9)},
}
_REFUSED_KEYS = ("user_extra_files", "manager", "answers", "redirect", "subType")
_KEYS = (
    *("type", "time", "memory", "filename", "checker_type", "checker", "interactor", "validator"),
    *("subtasks", "cases", "judge_extra_files", "multi_pass", *_REFUSED_KEYS),
)


def read_problem(folder: Path, languages: Languages) -> Problem:
    data = DataFolder(folder)
    settings = data.settings
    problem = Problem(
        id=folder.name,
        limits=Limits(time_limit(settings) or 1, memory_limit(settings) or 256),
        read_only=f"{folder.name} is Hydro's data; to change its tests, name it with --tests.",
        read_from=(data.config,),
        duplicates_allowed=True,  # subtasks often repeat a test
        notes=tuple(notes_on_keys([settings], _KEYS)),
    )
    if unsupported := _unsupported(settings):
        return problem._replace(unsupported=refusal(folder.name, unsupported))
    if settings.text("type") == "interactive":
        problem = problem._replace(interactor=_tool(data, "interactor"))
    else:
        problem = _with_checker(problem, data)._replace(files=_files(settings))
    if _program_name(settings, "validator"):
        problem = problem._replace(validators=(_tool(data, "validator"),))
    keys = ("checker", "filename") if problem.interactor else ("interactor",)
    unused = [f"'{k}' is not used by this type of problem." for k in keys if settings.values.get(k)]
    return with_cases(problem._replace(notes=(*problem.notes, *unused)), data)


def _unsupported(settings: Settings) -> list[str]:
    features = [key for key in _REFUSED_KEYS if settings.values.get(key)]
    if (kind := settings.text("type", "default")) not in ("default", "interactive"):
        features.append(f"the type {kind}")
    if settings.number("multi_pass", 1, 1000, zero=True) > 1:
        features.append("multi_pass")
    if not all(name.endswith(HEADERS) for name in settings.texts("judge_extra_files")):
        features.append("judge_extra_files other than headers")
    style, name = settings.text("checker_type") or "default", _program_name(settings, "checker")
    if style not in (*_BUILT_IN, *_STYLES):
        features.append(f"the checker_type {style}")
    elif style in _STYLES and name and "." not in name and name not in _STOCK:
        features.append(f"testlib's {name} by name alone (put {name}.cpp there, and name that)")
    return features


def _program_name(settings: Settings, key: str) -> str:
    is_table = isinstance(settings.values.get(key), dict)
    return settings.table(key).text("file") if is_table else settings.text(key)


def _tool(data: DataFolder, key: str, convention: str = "testlib") -> Tool:
    settings = data.settings
    if not _program_name(settings, key):
        raise settings.error(key, "is missing, and this problem needs one")
    is_table = isinstance(settings.values[key], dict)
    path = data.file(settings.table(key), "file") if is_table else data.file(settings, key)
    return Tool(path, convention)


def _with_checker(problem: Problem, data: DataFolder) -> Problem:
    style = data.settings.text("checker_type") or "default"
    name = _program_name(data.settings, "checker")
    if style in _BUILT_IN:
        notes = [f"The checker {name} is not used, as checker_type is {style}."] if name else []
        return problem._replace(comparison=_BUILT_IN[style], notes=(*problem.notes, *notes))
    if name in _STOCK:
        return problem._replace(comparison=_STOCK[name])
    return problem._replace(checker=_tool(data, "checker", style))


def _files(settings: Settings) -> NamedFiles:
    if not (name := str(settings.values.get("filename", ""))):
        return NamedFiles()
    if not is_file_name(name):
        raise settings.wrong_value("filename", FILE_NAME)
    return NamedFiles(f"{name}.in", f"{name}.out")
