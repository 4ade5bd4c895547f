"""Lists the files in a folder or a zip of tests. `pairing` makes tests of them.

Paths are strings here. They are relative to the folder of tests, with `/` between their parts.
"""

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from judge.files import changes, naming
from judge.files.checks import MAX_TESTS, check_depth, shown, too_many_files_error
from judge.files.pairing import FoundTests, pair_files
from judge.model.errors import UsageError
from judge.model.translation import translate

_MAX_LISTED_FILES = 10 * MAX_TESTS
# Other judges keep limits and points in these files, beside the tests.
_OTHER_JUDGES_CONFIG_NAMES = (
    "config.yaml",
    "config.yml",
    "config.ini",
    "data.yml",
    "init.yml",
    "problem.conf",
)


def read_tests(
    source: Path, new_temporary_folder: Callable[[], Path], also: Collection[str] = ()
) -> FoundTests:
    """Read the tests in a folder or a zip.

    A zip's tests are unpacked to a temporary folder, and so are its files with a name in `also`.
    """
    if source.is_dir():
        return read_folder(source)
    if not source.exists():
        raise UsageError(translate("There is no folder or zip '{path}'.", path=source))
    from judge.files import archive

    # The folder is named like the zip, so that messages can show paths from the zip.
    folder = new_temporary_folder() / f"{source.stem}.zip"
    archive.unpack(source, folder, lambda paths: _paths_to_unpack(paths, also))
    return read_folder(_skip_wrapping_folders(folder))


def _paths_to_unpack(paths: list[str], extra_names: Collection[str]) -> Iterator[str]:
    for path in paths:
        if naming.read(path) or _is_other_judges_config(path) or Path(path).name in extra_names:
            yield path
    for pair in naming.find_loose_pairs(paths):
        yield pair.input
        yield pair.answer


def _skip_wrapping_folders(folder: Path) -> Path:
    """Go down through each folder that holds nothing but one other folder, as many zips have."""
    while True:
        entries = list(folder.iterdir())
        if len(entries) != 1 or not entries[0].is_dir() or naming.is_role_folder(entries[0].name):
            return folder
        folder = entries[0]


def read_folder(folder: Path) -> FoundTests:
    """Read the tests in a folder and below it. This waits while another judge is changing them."""
    with changes.locked(folder):
        paths = list_files(folder)
        found = pair_files(folder, paths)
    found.notes += [
        translate(
            "{file} is not read, so any limits, checker or points in it don't apply.",
            file=shown(folder / path),
        )
        for path in paths
        if _is_other_judges_config(path)
    ]
    return found


def _is_other_judges_config(path: str) -> bool:
    file_name = path.rpartition("/")[2]
    return file_name.lower().removesuffix(".txt") in _OTHER_JUDGES_CONFIG_NAMES


def list_files(folder: Path, deep: bool = True) -> list[str]:
    """List the paths of the files in a folder and below it, following links.

    Without `deep`, the only subfolders that are entered are those such as in/ and out/.
    """
    paths: list[str] = []
    # Each subfolder comes with the real paths of the folders above it, as a link can lead back up.
    folders_to_list = [("", {os.path.realpath(folder)})]
    while folders_to_list:
        subfolder, ancestors = folders_to_list.pop()
        check_depth(folder, subfolder)
        with os.scandir(f"{folder}/{subfolder}") as entries:
            for entry in entries:
                if len(paths) > _MAX_LISTED_FILES:
                    raise too_many_files_error(folder)
                if not entry.is_dir():
                    paths.append(subfolder + entry.name)
                    continue
                if naming.is_ignored(entry.name) or not (deep or naming.is_role_folder(entry.name)):
                    continue
                real_path = os.path.realpath(entry.path)
                if real_path not in ancestors:
                    folders_to_list.append((f"{subfolder}{entry.name}/", ancestors | {real_path}))
    return paths
