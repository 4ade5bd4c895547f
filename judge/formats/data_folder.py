"""Reads a folder of tests with a YAML file beside them, which is how Hydro and Luogu store data."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from judge.files import changes, pairing, testfiles
from judge.files.checks import shown
from judge.files.settings import Settings
from judge.files.yaml_settings import read_yaml
from judge.formats.registry import CONFIG_FILES
from judge.model.errors import UsageError
from judge.model.problem import TestCase
from judge.model.translation import translate
from judge.model.words import some_of


class DataFolder:
    """The folder that holds a package's config file, with the files and the tests in it."""

    def __init__(self, package: Path) -> None:
        self.config_file = _find_config_file(package)
        self.folder = self.config_file.parent
        self.settings = read_yaml(self.config_file)
        with changes.locked(self.folder):
            self.file_names = set(testfiles.list_files(self.folder))
            self.found = pairing.pair_files(self.folder, sorted(self.file_names))

    def file_named_by(self, table: Settings, key: str) -> Path:
        """Return the file that a key names. A file outside the folder counts as missing."""
        written_name = table.values.get(key, "")
        name = os.path.normpath(str(written_name))
        if name not in self.file_names:
            raise UsageError(
                translate(
                    "{place} names '{name}', which isn't there.",
                    place=table.place(key),
                    name=written_name,
                )
            )
        return self.folder / name

    def notes_on_unlisted_tests(self, listed_tests: Iterable[TestCase]) -> list[str]:
        """Return a note on the tests that are in the folder but not in the config file, if any."""
        listed_inputs = {test.input for test in listed_tests}
        names = [test.input.name for test in self.found.tests if test.input not in listed_inputs]
        if not names:
            return []
        return [
            translate(
                "Not used, as {file} doesn't list them: {names}.",
                file=self.settings.path.name,
                names=some_of(names),
            )
        ]


def _find_config_file(package: Path) -> Path:
    """Return the package's one config file, or the place where Hydro would keep one."""
    files = [package / name for name in CONFIG_FILES if (package / name).is_file()]
    if len(files) > 1:
        raise UsageError(
            translate(
                "{first} and {second} are both there; keep one.",
                first=shown(files[0]),
                second=shown(files[1]),
            )
        )
    return files[0] if files else package / "testdata" / "config.yaml"


def notes_on_unused_keys(tables: Iterable[Settings], known_keys: Collection[str]) -> list[str]:
    """Return a note for each key of these tables that judge does not read."""
    unused = {
        (table.path.name, key) for table in tables for key in table.values if key not in known_keys
    }
    return [
        translate("'{key}' in {file} is not used.", key=key, file=file_name)
        for file_name, key in sorted(unused)
    ]
