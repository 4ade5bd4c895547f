"""Draws the README's picture from a real run: python tools/screenshot.py FILE.svg"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

TESTS = ("door_walled_off", "sample", "start_is_not_floor")
ARGUMENTS = ["submit", "hdu1010", "wrong_start_walkable"]


def main(target: Path) -> None:
    arguments = ARGUMENTS + [f"--test={name}" for name in TESTS]
    environment = os.environ | {"FORCE_COLOR": "1", "COLUMNS": "80", "TERM": "xterm"}
    environment.pop("NO_COLOR", None)
    command = [sys.executable, "-m", "judge", *arguments]
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    if run.returncode != 1:
        sys.exit(f"A rejection was expected:\n{run.stdout}{run.stderr}")
    with open(os.devnull, "w") as nowhere:
        console = Console(record=True, width=80, file=nowhere)
        console.print(Text.from_ansi(run.stdout.rstrip("\n")))
        console.print()  # the picture clips the underscores of its last line
        title = f"{shlex.join(['judge', *ARGUMENTS])} --test …"
        svg = console.export_svg(title=title, unique_id="judge")
    # Without its web fonts, the picture needs no network.
    target.write_text(re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
