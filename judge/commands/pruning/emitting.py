"""Writes the variants of a study as sources that a person can read and submit."""

import re
from collections import Counter
from pathlib import Path

from judge.analysis import rewriting
from judge.commands.pruning.pruning import Study
from judge.commands.pruning.results import Variant
from judge.files import atomic
from judge.model.errors import UsageError

_MARK = "Made by judge pruning"
_ENDS_WITH_MARK = re.compile(rf"\n(?:#|//) {_MARK}[^\n]*\n\Z".encode())


def check_folder(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise UsageError(f"--emit needs a folder, and {nearest} is a file.")


def emit(study: Study, folder: Path) -> list[Path]:
    """Writes each variant as a file or, if it needs its own names, a folder. Returns the paths."""
    result, outline = study
    variants: dict[str, Variant] = {}
    uses: Counter[int] = Counter()
    for rule in result.of_kind("pruning", "unsound"):
        uses[rule.line] += 1
        variants[f"without_{rule.line}{f'_{uses[rule.line]}' if uses[rule.line] > 1 else ''}"] = (
            rule.without
        )
    if result.no_pruning and result.no_pruning.off:
        variants["no_pruning"] = result.no_pruning
    variants |= {f"step_{n}": s.variant for n, s in enumerate(result.ladder[:-1], 1)}
    in_folders = len(outline.texts) > 1 or outline.grammar == "java"
    suffix = "" if in_folders else Path(outline.program.main).suffix
    files: dict[Path, bytes] = {}
    for name, variant in variants.items():
        off = ", ".join(dict.fromkeys(result.rules[number].place for number in sorted(variant.off)))
        mark = f"\n{result.comment} {_MARK}. Switched off, by line: {off}.\n".encode()
        for file, text in rewriting.without(outline, variant.off).files.items():
            files[folder / name / file if in_folders else folder / f"{name}{suffix}"] = text + mark
    for path in filter(Path.exists, files):
        if not path.is_file() or not _ENDS_WITH_MARK.search(path.read_bytes()):
            raise UsageError(f"--emit would overwrite {path}, which it did not write.")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic.draft_of(path) as draft:
            draft.write_bytes(text)
    return [folder / f"{name}{suffix}" for name in variants]
