"""judge new and judge init"""

import os
import shlex
from pathlib import Path

import click

from judge.cli import flags
from judge.cli.exits import DONE
from judge.model.words import counted
from judge.report.documents import print_json
from judge.report.plain import harmless
from judge.workflows.options import Options
from judge.workflows.scaffold import Created, init_workspace, new_problem


def _report(created: Created, as_json: bool, text: str) -> int:
    if as_json:
        print_json({"root": str(created.root), "created": created.files, "kept": created.kept})
    else:
        print(harmless(text))
    return DONE


@click.command("new", epilog=flags.examples("judge new two-sum"))
@click.argument("problem_id", metavar="ID")
@flags.shared_flags()
def new_command(problem_id: str, options: Options, as_json: bool) -> int:
    """Create the smallest problem that works."""
    created = new_problem(options.root, problem_id)
    files = "".join(f"  {os.path.relpath(created.root / name)}\n" for name in created.files)
    text = (
        f"Created {problem_id}, which for now asks for the sum of some numbers:\n{files}\n"
        "Next:\n"
        f"  1. See it work:  judge submit {problem_id} reference\n"
        "  2. Put your own statement, reference solution and sample in those files.\n"
        f"  3. Add a test:   judge add {problem_id}\n"
        f"  4. Check it all: judge verify {problem_id}"
    )
    return _report(created, as_json, text)


@click.command("init", epilog=flags.examples("judge init practice"))
@click.argument("folder", type=click.Path(path_type=Path), metavar="[DIR]", required=False)
@flags.shared_flags()
def init_command(folder: Path | None, options: Options, as_json: bool) -> int:
    """Create a workspace with the bundled problems.

    Files that are there already are kept as they are.
    """
    folder = folder or options.root or Path()
    created = init_workspace(folder)
    kept = f", and kept {len(created.kept)} that were there" if created.kept else ""
    go = "" if folder.resolve() == Path.cwd() else f"cd {shlex.quote(str(folder))} && "
    wrote = f"Wrote {counted(len(created.files), 'file')} in {created.root}{kept}."
    text = f"{wrote}\nNext: {go}judge list"
    return _report(created, as_json, text)
