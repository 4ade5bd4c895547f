"""Reads a package from a zip, which may have a folder round it."""

from collections.abc import Callable
from pathlib import Path

from judge.files import archive, naming
from judge.formats.registry import Format, format_of
from judge.languages.table import Languages
from judge.model.errors import UsageError
from judge.model.problem import Problem


def read_zip(
    path: Path, among: tuple[Format, ...], languages: Languages, temporary: Callable[[], Path]
) -> Problem | None:
    """Unpacks and reads it. Gives None if it holds no package in one of these formats."""
    settings_files = {Path(name).name for kind in among for name in kind.settings_files}

    def of_a_package(names: list[str]) -> list[str]:
        kept = [name for name in names if not any(map(naming.is_ignored, name.split("/")[:-1]))]
        return kept if any(Path(name).name in settings_files for name in kept) else []

    folder = temporary() / path.name
    archive.unpack(path, folder, of_a_package)
    places = [folder] if format_of(folder, among) else sorted(folder.iterdir())
    packages = [(place, kind) for place in places if (kind := format_of(place, among))]
    if len(packages) > 1:
        raise UsageError(f"{path.name} must hold one package at its top; unpack it and name one.")
    if not packages:
        return None
    [(place, kind)] = packages
    problem = kind.read(place, languages)
    return problem._replace(id=path.stem, read_from=())
