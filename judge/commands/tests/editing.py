"""Lets the user change a test's input in their editor."""

import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from judge.files import text
from judge.files.checks import shown
from judge.judging.adding import AddResult, Disagreement, add_test, require_writable
from judge.judging.problem import BuiltProblem
from judge.languages.config import split_words
from judge.model.errors import JudgeError, UsageError
from judge.model.problem import TestCase


def edit(
    built: BuiltProblem,
    test: TestCase,
    answer: Path | None,
    force: bool,
    ask_for_answer: Callable[[], Path],
) -> AddResult | None:
    """Replaces a test with an edited copy, as `add` would take it. Gives None if it is the same."""
    problem, session = built.problem, built.session
    require_writable(problem, test)
    # Outside the session's own folder, so that what was typed outlasts a refusal.
    folder = session.cache_folder / "edits" / os.urandom(4).hex()
    folder.mkdir(parents=True)
    draft = Path(shutil.copyfile(test.input, folder / test.input.name))
    before, result = text.fingerprint(draft, problem.binary), None
    try:
        _run_editor(draft)
        if answer or text.fingerprint(draft, problem.binary) != before:
            result = add_test(
                built,
                draft,
                answer,
                test.name,
                None,
                force=force,
                ask_for_answer=ask_for_answer,
                replacing=test,
            )
    except (UsageError, JudgeError, Disagreement) as error:
        if draft.is_file() and text.fingerprint(draft, problem.binary) != before:
            error.args = (f"{str(error).rstrip('.')}. Your edit is kept in {shown(draft)}",)
        else:
            shutil.rmtree(folder)
        raise
    shutil.rmtree(folder)
    return result


def _run_editor(path: Path) -> None:
    chosen = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    command = (
        split_words(chosen, "EDITOR") if chosen else ["nano" if shutil.which("nano") else "vi"]
    )
    if not shutil.which(command[0]):
        raise UsageError(f"There is no editor '{command[0]}'; name one in the variable EDITOR.")
    if code := subprocess.run([*command, path], check=False).returncode:
        raise UsageError(f"{command[0]} ended with exit code {code}, so nothing was changed.")
