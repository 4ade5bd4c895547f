"""Decides when bits/stdc++.h is precompiled. That takes as long as three builds without it."""

import re
from collections import Counter

from judge.engine.cache import Entry
from judge.languages import c_flags
from judge.model.program import Program

STDCXX = "bits/stdc++.h"
# Only as the very first thing in a file is the header sure to mean what it does alone.
STARTS_WITH_STDCXX = re.compile(
    rb"(?:\s|//[^\n\\]*\n|/\*.*?\*/)*+#[ \t]*include[ \t]*<bits/stdc\+\+\.h>", re.DOTALL
)
_BUILDS_WITHOUT = 3  # in one command
_BUILD = (
    *("{tool}", "{flags}", "-pthread", "-MD", "-MF", "{depfile}"),
    c_flags.LINE_TABLES,  # so that it serves builds with them, and those without
    *("-xc++-header", "{source}", "-o", "{source}.gch"),
)


def header_for(program: Program) -> Program | None:
    """The header as a program of its own, with this one's flags, if this one can use it."""
    language = program.language
    if language.name != "cpp" or not STARTS_WITH_STDCXX.match(program.files[program.main]):
        return None
    return Program(
        name=STDCXX,
        language=language._replace(name="cpp header", build=_BUILD, list_headers=()),
        files={STDCXX: f"#include_next <{STDCXX}>\n".encode()},
        main=STDCXX,
        sources=(),
        sanitize=program.sanitize,
        std=program.std,
    )


class HeaderPlan:
    """One command's builds that have gone without a header."""

    def __init__(self) -> None:
        self._builds: Counter[str] = Counter()
        self.afterwards: list[Program] = []  # an earlier command went without these too

    def is_due(self, header: Program, entry: Entry) -> bool:
        """Counts a build that lacks this header. True if there are so many that it should wait."""
        self._builds[entry.key] += 1
        if self._builds[entry.key] == 1 and not entry.reserve():
            self.afterwards.append(header)
        return self._builds[entry.key] > _BUILDS_WITHOUT
