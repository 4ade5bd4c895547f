"""Turns the groups of a scored package into subtasks, by the legacy rules or those of 2025-09."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast

from judge.files.settings import Settings
from judge.formats.kattis.files import words
from judge.formats.subtasks import subtask_of, with_dependencies
from judge.model.errors import did_you_mean
from judge.model.scores import FULL_MARKS, MAX_POINTS, Aggregate, Share, Subtask

Groups = Mapping[str, Settings]  # the own settings of each folder, by its path from data/
LEGACY_KEYS = {"on_reject", "accept_score", "reject_score", "range", "grader_flags", "grading"}
_CURRENT_KEYS = {"max_score", "score_aggregation", "require_pass"}
_OTHER_KEYS = r"(?:in|out)put_(?:validator|visualizer)_\w+|args|full_feedback|description|hint"
_AGGREGATES = ("sum", "avg", "min", "max")
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_FLAGS = (*_AGGREGATES, *_VERDICT_MODES, "accept_if_any_accepted", "ignore_sample")


class Unsupported(Exception):
    """The message is a way of scoring that judge lacks."""


def notes_on_keys(groups: Groups, legacy: bool) -> list[str]:
    """Names the keys that have no effect on the score, as a slip in one would change it."""
    used, rules = (LEGACY_KEYS, "legacy") if legacy else (_CURRENT_KEYS, "2025-09")
    files = {key: group.path for group in reversed(list(groups.values())) for key in group.values}
    return [
        f"'{key}' in {file} is not used, as scores go by the {rules} rules."
        for key, file in sorted(files.items())
        if key not in used and not re.fullmatch(_OTHER_KEYS, key)
    ]


def legacy_scoring(groups: Groups, tests: Sequence[str], validator_scores: bool) -> Subtask:
    """Each folder combines what is in it. Users see those in data/secret, or else that itself."""
    inside: dict[str, dict[str, None]] = {}
    for path in tests:
        while path:
            inside.setdefault(parent := path.rpartition("/")[0], {})[path] = None
            path = parent
    shown = set(inside.get("secret", ()))
    shown = shown if shown <= inside.keys() else {"secret"}

    def folder(name: str, inherited: dict[str, Any]) -> Subtask:
        settings = Settings(inherited | groups[name].values, groups[name].path)
        if settings.text("grading", "default") != "default":
            raise Unsupported("a grader of its own")
        flags = words(settings.values.get("grader_flags"))
        for flag in (flag for flag in flags if flag not in _FLAGS):
            raise settings.error("grader_flags", f"has '{flag}'{did_you_mean(flag, _FLAGS)}")
        points = math.inf if validator_scores else _number(settings, "accept_score", 1)
        names = [n for n in inside[name] if n != "sample" or "ignore_sample" not in flags]
        return Subtask(
            name=name if name in shown else "",
            parts=tuple(
                folder(n, settings.values) if n in inside else Share(n, points) for n in names
            ),
            aggregate=cast(Aggregate, _last(flags, _AGGREGATES)),
            most=_highest(settings),
            failed_points=_number(settings, "reject_score", 0),
            stops_at_failure=settings.choice("on_reject", ("continue",), "break") == "break",
            passed_with=_passed_with(flags),
        )

    return folder("", {})


def _last(flags: Sequence[str], modes: Sequence[str]) -> str:
    return next((flag for flag in reversed(flags) if flag in modes), modes[0])


def _passed_with(flags: Sequence[str]) -> Literal["all", "any", "none"]:
    if _last(flags, _VERDICT_MODES) == "always_accept":
        return "none"
    return "any" if "accept_if_any_accepted" in flags else "all"


def _number(settings: Settings, key: str, default: float) -> float:
    """Reads a score, which legacy packages may give as a string."""
    try:
        if math.isfinite(value := float(str(settings.values.get(key, default)))):
            return value
    except ValueError:
        pass
    raise settings.wrong_value(key, "a number")


def _highest(settings: Settings) -> float:
    try:
        low, high = map(float, words(settings.values.get("range", "-inf +inf")))
    except ValueError:
        low = high = math.nan
    if not low <= high:
        raise settings.wrong_value("range", "two numbers, such as 0 100")
    return high


def current_scoring(groups: Groups, tests: Sequence[str]) -> Subtask:
    """A group is a folder in data/secret that has a test_group.yaml."""
    if any("scoring" in settings.values for settings in groups.values()):
        raise Unsupported("the key 'scoring' of the format's drafts")

    def within(name: str) -> list[str]:
        return [test for test in tests if test.startswith(f"{name}/")]

    secret = groups["secret"]
    names = [
        name
        for name, settings in groups.items()
        if name.rpartition("/")[0] == "secret" and settings.path.name == "test_group.yaml"
    ]
    most = _max_score(secret, FULL_MARKS)
    subtasks = [_group(n, groups[n], within(n), math.inf, "pass-fail") for n in names]
    if loose := names and set(within("secret")).difference(*map(within, names)):
        raise Unsupported(f"a test beside the groups ({min(loose)})")
    subtasks = subtasks or [_group("secret", secret, within("secret"), most, "sum")]
    depends = {
        subtask.name: [
            other if other == "sample" or other in groups else f"secret/{other}"
            for other in (
                *secret.texts("require_pass"),
                *groups[subtask.name].texts("require_pass"),
            )
        ]
        for subtask in subtasks
    }
    sample = subtask_of("sample", within("sample"), 0, "min")
    _, *subtasks = with_dependencies([sample, *subtasks], depends, "require_pass")
    how = _aggregation(secret, "sum")
    if names and how == "pass-fail":
        return subtask_of("secret", within("secret"), most, "min")._replace(needs=subtasks[0].needs)
    total = sum(_max_score(groups[name], math.inf) for name in names)
    if how == "sum" and most < total < math.inf:
        raise secret.error("max_score", f"is {most:g}, and the groups add up to {total:g}")
    return Subtask("", tuple(subtasks), "min" if how == "min" else "sum", most=most)


def _aggregation(settings: Settings, default: str) -> str:
    return settings.choice("score_aggregation", ("pass-fail", "sum", "min"), default)


def _max_score(settings: Settings, default: float) -> float:
    if settings.values.get("max_score") == "unbounded":
        return math.inf
    given = settings.number_if_given("max_score", MAX_POINTS, zero=True)
    return default if given is None else given


def _group(name: str, settings: Settings, tests: list[str], most: float, how: str) -> Subtask:
    most, how = _max_score(settings, most), _aggregation(settings, how)
    if how == "pass-fail" and math.isinf(most):
        raise Unsupported(f"a pass-fail group without a max_score ({name})")
    return subtask_of(name, tests, most, "sum" if how == "sum" else "min")
