"""The folder that holds problems/, solutions/ and testdata/."""

from pathlib import Path
from typing import NamedTuple

from judge.model.errors import UsageError
from judge.model.words import natural_key

PARTS = ("problems", "solutions", "testdata")


class Workspace(NamedTuple):
    root: Path
    read_only: bool = False

    def problem_ids(self) -> list[str]:
        folders = (path.parent.name for path in self.root.glob("problems/*/problem.toml"))
        return sorted((name for name in folders if not name.startswith(".")), key=natural_key)

    def has(self, problem: str) -> bool:
        plain = problem not in ("", ".", "..") and "/" not in problem
        return plain and (self.root / "problems" / problem).is_dir()


def bundled() -> Workspace:
    """The bundled problems: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "bundled"
    return Workspace(inside if inside.is_dir() else package.parent, read_only=True)


def nearest(start: Path) -> Workspace | None:
    folders = (start, *start.parents)
    return next((Workspace(folder) for folder in folders if (folder / "problems").is_dir()), None)


def find_workspace(root: Path | None) -> Workspace:
    if root is None:
        return nearest(Path.cwd()) or bundled()
    if not (root / "problems").is_dir():
        raise UsageError(f"{root} is not a workspace: it has no folder 'problems'.")
    return Workspace(root.resolve())
