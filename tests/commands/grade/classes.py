"""Small classes to grade, and the ways to pack them."""

import io
import warnings
import zipfile

from support import SUM, can_isolate

TESTS = {
    "tests/1.in": "1 2\n",
    "tests/1.out": "3\n",
    "tests/2.in": "2 2\n",
    "tests/2.out": "4\n",
    "tests/10.in": "-1 1\n",
    "tests/10.out": "0\n",
}
PRODUCT = SUM.replace("a + b", "a * b")  # right on test 2 alone
SUM_IN_C = r"""#include <stdio.h>
int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }
"""


def command(*more, submissions="class"):
    """Isolated wherever the kernel allows it."""
    isolation = [] if can_isolate() else ["--no-isolate"]
    return ["grade", submissions, "--tests", "tests", *isolation, *more]


def rows(outcome):
    return {row["solution"]: row for row in outcome.json["submissions"]}


def marks(outcome):
    return {name: (row["verdict"], row["passed"]) for name, row in rows(outcome).items()}


def held_back(gate, started):
    """A right solution that says when it has started, and waits a while for the gate to open."""
    return (
        "import os, time\n"
        f"with open({str(started)!r}, 'a') as file: print(os.getpid(), file=file)\n"
        "for _ in range(3000):\n"
        f"    if os.path.exists({str(gate)!r}): break\n"
        "    time.sleep(0.01)\n" + SUM
    )


class GbkName(zipfile.ZipInfo):
    """As Chinese Windows writes it: in GBK, with no flag to say so."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), self.flag_bits & ~0x800  # not UTF-8


def zipped(files, method=zipfile.ZIP_STORED):
    """The bytes of a zip, from {name or ZipInfo: content}."""
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
