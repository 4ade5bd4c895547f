"""Lets the user change a test's input in their editor."""

import os
import shlex
import shutil
import stat
from collections.abc import Callable
from pathlib import Path

import click

from judge import system
from judge.files import text
from judge.files.checks import shown
from judge.judging.adding import AddResult, Replaced, add_test, require_writable
from judge.judging.candidates import Disagreement
from judge.judging.problem import BuiltProblem
from judge.languages.config_reader import split_words
from judge.model.errors import JudgeError, UsageError, describe_error
from judge.model.problem import TestCase
from judge.model.translation import translate


def edit_test(
    built: BuiltProblem,
    test: TestCase,
    answer_file: Path | None,
    force: bool,
    ask_for_answer: Callable[[], Path],
) -> AddResult | None:
    """Let the user edit a copy of a test's input, and replace the test as `judge add` would.

    Return None if the input is unchanged and no new answer was given.
    """
    require_writable(built.problem, test)
    # The draft is kept in the cache, so that what the user typed outlasts a refusal.
    draft_folder = built.session.cache_folder / "edits" / os.urandom(4).hex()
    draft_folder.mkdir(mode=stat.S_IRWXU, parents=True)  # The test may be private.
    old_test = Replaced.as_it_is_now(test)
    draft = draft_folder / test.input.name
    shutil.copyfile(test.input, draft)
    original_fingerprint = text.fingerprint(draft, built.problem.binary)

    def is_draft_changed() -> bool:
        return text.fingerprint(draft, built.problem.binary) != original_fingerprint

    result = None
    try:
        _open_in_editor(draft)
        if answer_file or is_draft_changed():
            old_test.versions.require_unchanged()
            result = add_test(
                built,
                draft,
                answer_file,
                test.name,
                group=None,  # The name includes the group.
                force=force,
                ask_for_answer=ask_for_answer,
                replacing=old_test,
            )
    except OSError as error:
        raise UsageError(_with_place_of_draft(describe_error(error), draft)) from None
    except (UsageError, JudgeError, Disagreement) as error:
        if draft.is_file() and is_draft_changed():
            # The error keeps its type, because that decides the exit code.
            error.args = (_with_place_of_draft(str(error), draft),)
        else:
            system.remove_folder(draft_folder)
        raise
    system.remove_folder(draft_folder)
    return result


def _with_place_of_draft(message: str, draft: Path) -> str:
    return translate(
        "{message}. Your edit is kept in {path}", message=message.rstrip(".。"), path=shown(draft)
    )


def _open_in_editor(path: Path) -> None:
    """Open a file in the user's editor, and wait until the editor ends."""
    program, *arguments = split_words(_choose_editor(), "EDITOR")
    program_path = shutil.which(program)
    if not program_path:
        raise UsageError(
            translate(
                "There is no editor '{program}'; name one in the variable EDITOR.", program=program
            )
        )
    try:
        click.edit(filename=str(path), editor=shlex.join([program_path, *arguments]))
    except click.ClickException:
        raise UsageError(
            translate("{program} ended with an error, so nothing was changed.", program=program)
        ) from None


def _choose_editor() -> str:
    """Return the editor's command. click's default would be hard for a beginner."""
    chosen = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    return chosen or next(filter(shutil.which, system.DEFAULT_EDITORS), system.DEFAULT_EDITORS[-1])
