"""Reads the tests of a Polygon package, with their groups and points."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from judge.files.checks import MAX_TESTS, check_input_file
from judge.formats.polygon.descriptor import Descriptor
from judge.formats.subtasks import subtask_of, with_dependencies
from judge.model.errors import UsageError
from judge.model.problem import Overrides, TestCase
from judge.model.scores import MAX_POINTS, Share, Subtask

_NO_GROUP = "tests"


def read_tests(xml: Descriptor, testset: Element, interactive: bool) -> list[TestCase]:
    count = int(xml.number(testset.findtext("test-count"), "test-count", MAX_TESTS))
    entries, tests = testset.findall("tests/test"), []
    if entries and len(entries) != count:
        raise xml.error(f"has a test-count of {count}, and lists {len(entries)}")
    for number in range(1, count + 1):
        given, answer = (_file(xml, testset, role, number) for role in ("input", "answer"))
        for path in (path for path in (given, answer)[: 2 - interactive] if not path.exists()):
            raise UsageError(
                f"{xml.folder.name} has no {path.relative_to(xml.folder)}, so its tests are not"
                " generated. In Polygon, create a Full package and download the one for Linux."
            )
        group = entries[number - 1].get("group") if entries else None
        arguments = ("--testset", "tests", *(("--group", group) if group else ()))
        checked = check_input_file(answer) if answer.exists() else None
        overrides = Overrides(validator_args=(("", arguments),))
        tests.append(TestCase(given.name, check_input_file(given), checked, overrides))
    return tests


def _file(xml: Descriptor, testset: Element, role: str, number: int) -> Path:
    pattern = (xml.required(f"{role}-path-pattern", testset).text or "").strip()
    if not re.fullmatch(r"[^%]*%\d{0,2}d[^%/]*", pattern):
        raise xml.error(f"needs an {role}-path-pattern such as tests/%02d, not '{pattern}'")
    return xml.path(pattern % number)


def read_scoring(xml: Descriptor, testset: Element, tests: list[TestCase]) -> Subtask | None:
    """Gives None if nothing has points. Groups alone only choose what the validator allows."""
    members: dict[str, list[Share]] = {}
    for entry, test in zip(testset.findall("tests/test"), tests, strict=False):
        points = xml.number(entry.get("points", "0"), f"the points of {test.name}", MAX_POINTS)
        members.setdefault(entry.get("group") or _NO_GROUP, []).append(Share(test.name, points))
    groups = {group.get("name", ""): group for group in testset.findall("groups/group")}
    subtasks, depends = [], {}
    for name, shares in members.items():
        group = groups.get(name, Element("group"))
        subtasks.append(_subtask(xml, name, group, shares))
        others = (other.get("group", "") for other in group.findall("dependencies/dependency"))
        depends[name] = [other for other in others if other in members or other not in groups]
    scoring = Subtask("", with_dependencies(subtasks, depends, xml.name))
    return scoring if any(share.points for share in scoring.shares()) else None


def _subtask(xml: Descriptor, name: str, group: Element, shares: list[Share]) -> Subtask:
    stated = xml.number(group.get("points", "0"), f"the points of group {name}", MAX_POINTS)
    tests, own = [share.test for share in shares], sum(share.points for share in shares)
    match group.get("points-policy", "each-test"):
        case "complete-group":  # its first test may repeat the group's points
            return subtask_of(name, tests, stated or own, "min")
        case "each-test":
            return Subtask(name, tuple(shares)) if own else subtask_of(name, tests, stated, "sum")
        case policy:
            raise xml.error(f"has the points-policy '{policy}', which judge doesn't know")
