"""A package's tests, each with the settings that it inherits from its groups."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge.files import naming
from judge.files.checks import check_input_file, files_below
from judge.files.settings import Settings
from judge.files.yaml_settings import read_yaml
from judge.formats.kattis.files import entries, words
from judge.model.errors import UsageError, did_you_mean
from judge.model.problem import Comparison, Overrides, TestCase, ToolTest

_TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")
_SWITCHES = ("case_sensitive", "space_change_sensitive")
_MAX_DEPTH = 20
_KNOWN_ENDINGS = (".ans", ".out", ".yaml")
# The drafts of the format had these in the plural.
_TOOL_TESTS = [
    f"{g}{s}" for g in ("invalid_input", "invalid_output", "valid_output") for s in ("", "s")
]


def default_validator(arguments: tuple[str, ...], where: str) -> Comparison:
    tolerances: dict[str, float] = {}
    rest = iter(arguments)
    for flag in rest:
        if flag in _TOLERANCES:
            try:
                tolerances[flag] = float(next(rest, ""))
            except ValueError:
                tolerances[flag] = -1
            if not 0 <= tolerances[flag] < float("inf"):
                raise UsageError(f"The validator flag '{flag}' of {where} needs a number.")
        elif flag not in _SWITCHES:
            nearest = did_you_mean(flag, _TOLERANCES + _SWITCHES)
            raise UsageError(f"The default validator has no flag '{flag}' ({where}){nearest}")
    both = tolerances.get("float_tolerance")
    return Comparison(
        mode="exact" if "space_change_sensitive" in arguments else "tokens",
        absolute_tolerance=tolerances.get("float_absolute_tolerance", both),
        relative_tolerance=tolerances.get("float_relative_tolerance", both),
        ignore_case="case_sensitive" not in arguments,
        presentation_errors=False,
    )


@dataclass
class PackageTests:
    """Walks `data/` in the package's own order, which is lexicographic."""

    flags: tuple[str, ...]  # for the output validator, on every test
    custom_validator: bool
    interactive: bool
    tests: list[TestCase] = field(default_factory=list)
    overrides: dict[str, Overrides] = field(default_factory=dict)  # as in Problem
    tool_tests: list[ToolTest] = field(default_factory=list)
    unused: list[Path] = field(default_factory=list)  # they look like inputs, and are no tests
    faults: list[str] = field(default_factory=list)
    unsupported: set[str] = field(default_factory=set)
    groups: dict[str, Settings] = field(default_factory=dict)  # each folder's own, "" for data/

    def read(self, data: Path) -> None:
        self.groups[""] = _group_settings(data)
        inherited = self.groups[""].values
        for group in ("sample", "secret"):
            self._read_group(data / group, group, inherited)
        for group in _TOOL_TESTS:
            self._read_tool_tests(data / group, group, inherited)
        for path in entries(data):
            if path.name not in ("sample", "secret", *_TOOL_TESTS):
                self._pass_over(*(files_below(path) if path.is_dir() else [path]))
        # An input of no group is checked as all secret groups are or, if they differ, as
        # data/secret says. It is validated as the last is, which usually allows the most.
        base = self._overrides("data", inherited | self.groups["secret"].values)
        secret = [own for name, own in self.overrides.items() if name.startswith("secret")] or [
            base
        ]
        agree = len({(own.comparison, own.checker_args) for own in secret}) == 1
        checked = secret[0] if agree else base
        self.overrides[""] = checked._replace(validator_args=secret[-1].validator_args)

    def _read_group(self, folder: Path, name: str, inherited: dict[str, Any]) -> None:
        _check_depth(name)
        self.groups[name] = _group_settings(folder)
        settings = inherited | self.groups[name].values
        for path in sorted(entries(folder), key=lambda path: path.name.removesuffix(".in")):
            if path.suffix == ".files":
                self.unsupported.add("files in the working folder (.files)")
            elif path.is_dir():
                self._read_group(path, f"{name}/{path.name}", settings)
            elif path.suffix == ".in":
                if name not in self.overrides:
                    self.overrides[name] = self._overrides(name, settings)
                own = read_yaml(path.with_suffix(".yaml")).values
                self._add(f"{name}/{path.stem}", path, settings | own)
            elif path.suffix == ".ans" and not path.with_suffix(".in").exists():
                self.faults.append(f"data/{name}/{path.name} has no input file beside it")
            elif path.suffix not in _KNOWN_ENDINGS:
                self._pass_over(path)

    def _pass_over(self, *paths: Path) -> None:
        named = ((path, naming.read(path.name)) for path in paths)
        self.unused += [path for path, n in named if n and n.role == "input" and not n.tentative]

    def _read_tool_tests(self, folder: Path, name: str, inherited: dict[str, Any]) -> None:
        _check_depth(name)
        settings = inherited | _group_settings(folder).values
        for path in entries(folder):
            if path.is_dir():
                self._read_tool_tests(path, f"{name}/{path.name}", settings)
            elif path.suffix == ".in":
                own = self._overrides(name, settings | read_yaml(path.with_suffix(".yaml")).values)
                answer, output = path.with_suffix(".ans"), path.with_suffix(".out")
                test = TestCase(f"{name}/{path.stem}", path, answer, own)
                of_input, valid = name.startswith("invalid_input"), name.startswith("valid")
                self.tool_tests.append(ToolTest(test, None if of_input else output, valid))

    def _add(self, name: str, path: Path, settings: dict[str, Any]) -> None:
        answer = path.with_suffix(".ans")
        if not answer.exists() and not self.interactive:
            self.faults.append(f"data/{name}.in has no answer file (.ans) beside it")
        if settings.get("args"):
            self.unsupported.add("arguments for the submission (args)")
        checked = check_input_file(answer) if answer.exists() else None
        overrides = self._overrides(name, settings)
        self.tests.append(TestCase(name, check_input_file(path), checked, overrides))

    def _overrides(self, name: str, settings: dict[str, Any]) -> Overrides:
        own = settings.get("output_validator_args") or settings.get("output_validator_flags")
        arguments = self.flags + words(own.get("flags") if isinstance(own, dict) else own)
        if any("{{" in argument for argument in arguments):
            self.unsupported.add("constants in a validator's arguments")
            arguments = ()
        return Overrides(
            comparison=None if self.custom_validator else default_validator(arguments, name),
            checker_args=arguments if self.custom_validator else (),
            validator_args=tuple(_input_validator_arguments(settings).items()),
        )


def _check_depth(group: str) -> None:
    if group.count("/") > _MAX_DEPTH:
        raise UsageError(f"data/{group} is nested too deeply; is there a loop of links?")


def _group_settings(folder: Path) -> Settings:
    old, new = read_yaml(folder / "testdata.yaml"), read_yaml(folder / "test_group.yaml")
    is_new = (folder / "test_group.yaml").is_file()
    return Settings(old.values | new.values, new.path if is_new else old.path)


def _input_validator_arguments(settings: dict[str, Any]) -> dict[str, tuple[str, ...]]:
    given = settings.get("input_validator_args") or settings.get("input_validator_flags")
    if not isinstance(given, dict):
        return {"": words(given)}
    if given.keys() == {"name", "flags"}:
        given = {given["name"]: given["flags"]}
    return {Path(str(name)).stem: words(arguments) for name, arguments in given.items()}
