"""A package's submissions: the verdicts that it states, and which of them can't run here."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from judge.files.settings import Settings
from judge.files.yaml_settings import read_yaml
from judge.formats.kattis.files import entries, programs
from judge.model.errors import did_you_mean
from judge.model.scores import ExpectedScore
from judge.model.verdict import Expectation, Verdict

_MEANINGS = {
    "AC": (Verdict.AC,),
    "WA": (Verdict.WA,),
    "TLE": (Verdict.TLE,),
    "RTE": (Verdict.RE, Verdict.MLE, Verdict.OLE),
}
_ANY = "AC WA TLE RTE"
_FOLDERS = {  # permitted, required
    "accepted": ("AC", "AC"),
    "rejected": (_ANY, "WA TLE RTE"),
    "wrong_answer": ("AC WA", "WA"),
    "time_limit_exceeded": ("AC TLE", "TLE"),
    "run_time_error": ("AC RTE", "RTE"),
    "brute_force": ("AC TLE RTE", "TLE RTE"),
}
_LEGACY_FOLDERS = _FOLDERS | {
    "time_limit_exceeded": ("AC WA TLE", "TLE"),
    "run_time_error": (_ANY, "RTE"),
}
_UNDERSTOOD = {"permitted", "required", "score", "use_for_time_limit", "authors", "model_solution"}


@dataclass
class Submissions:
    paths: dict[str, Path] = field(default_factory=dict)
    expectations: dict[str, Expectation] = field(default_factory=dict)
    scores: dict[str, ExpectedScore] = field(default_factory=dict)
    timing: list[str] = field(default_factory=list)  # those that the time limit is derived from
    notes: list[str] = field(default_factory=list)


def read_submissions(folder: Path, legacy: bool) -> Submissions:
    found = Submissions()
    file = read_yaml(folder / "submissions.yaml")
    rules = {pattern: file.table(pattern) for pattern in file.values}
    for pattern, rule in rules.items():
        if ignored := sorted(rule.values.keys() - _UNDERSTOOD):
            found.notes.append(
                f"submissions.yaml: {', '.join(ignored)} of '{pattern}' is unchecked."
            )
    for path in (path for group in entries(folder) for path in programs(group)):
        group = path.parent.name
        name = f"{group}/{path.name}"
        found.paths[name] = path
        default = (_LEGACY_FOLDERS if legacy else _FOLDERS).get(group, (_ANY, _ANY))
        permitted, required = (text.split() for text in default)
        if group in rules:  # the folder's own entry replaces the default, and others narrow it
            permitted = _verdicts(rules[group], "permitted") or permitted
            required = _verdicts(rules[group], "required") or required
        matching = [rule for glob, rule in rules.items() if _matches(glob, name)]
        for rule in matching:
            permitted = [v for v in permitted if v in (_verdicts(rule, "permitted") or permitted)]
            also = _verdicts(rule, "required")
            required = [v for v in required if v in also] or also or required
        if (permitted, required) != (_ANY.split(), _ANY.split()):
            stated = [v for v in required if v in permitted] or required
            found.expectations[name] = Expectation(_meant(stated), _meant(permitted))
        if group == "partially_accepted":
            found.scores[name] = ExpectedScore()
        for rule in (rule for rule in matching if "score" in rule.values):
            found.scores[name] = _score_range(rule)
        choices = [rule.values.get("use_for_time_limit") for rule in matching]
        by_default = group == "accepted" if legacy else "TLE" not in permitted
        if "lower" in choices or (by_default and False not in choices):
            found.timing.append(name)
    unstated = found.paths.keys() - found.expectations - found.scores.keys()
    for group in sorted({name.partition("/")[0] for name in unstated}):
        found.notes.append(f"submissions/{group} states no verdict that can be checked.")
    return found


def _score_range(rule: Settings) -> ExpectedScore:
    match rule.values["score"]:
        case int(score) | float(score):
            return ExpectedScore(score, score)
        case [int(low) | float(low), int(high) | float(high)]:
            return ExpectedScore(low, high)
    raise rule.wrong_value("score", "a number, or a list of two")


def _verdicts(rule: Settings, key: str) -> list[str]:
    for word in rule.texts(key):
        if word not in _MEANINGS:
            raise rule.error(
                key, f"has '{word}', which is not a verdict{did_you_mean(word, _MEANINGS)}"
            )
    return list(rule.texts(key))


def _meant(words: list[str]) -> tuple[Verdict, ...]:
    return tuple(verdict for word in words for verdict in _MEANINGS[word])


def _matches(glob: str, name: str) -> bool:
    """Whether a pattern of submissions.yaml fits the submission or its folder."""
    pattern = re.escape(glob).replace(r"\*", "[^/]*")
    pattern = re.sub(r"\\\{([^{}]*)\\\}", lambda m: f"(?:{m[1].replace(',', '|')})", pattern)
    return any(re.fullmatch(pattern, path) for path in (name, name.partition("/")[0]))
