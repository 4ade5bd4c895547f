"""The built-in languages, and the table that a user's configuration changes."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judge.model.errors import UsageError, did_you_mean
from judge.model.program import Language

_SANITIZE = ("-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# Under the name of the source, so that the message looks as if Python had been run on it.
_CHECK_SYNTAX = (
    "import sys; sys.tracebacklimit = 0; path = sys.argv[1];"
    "compile(open(path, 'rb').read(), path, 'exec')"
)

# On macOS a process can't enlarge its stack, so a program is linked with the most that is allowed.
_LINK_STACK = ("-Wl,-stack_size,0x20000000",) if sys.platform == "darwin" else ()

_PYTHON = Language(
    name="python",
    extensions=(".py", ".py3"),
    family="python",
    tool=sys.executable,
    build=("{tool}", "-I", "-S", "-c", _CHECK_SYNTAX, "{source}"),
    run=("{tool}", "-B", "-X", "faulthandler", "{flags}", "{source}"),
    locate=("{tool}", "-I", "-c", "import sys; print(sys.executable)"),
    install="install Python 3, or name an interpreter with --python",
    interpreted=True,
    start_memory=16,
    includes=r"(?:^|[;:])[ \t]*((?:from +[\w.]+ +)?import +(?:\([^)]*|(?:[\w., ]|\\\r?\n)*))",
    included_files=("{}.py", "{}/__init__.py"),
    # A dump of the calls ends after 100, and only some versions mark that with dots.
    stack_overflow=r"^RecursionError|^Fatal Python error[\s\S]*^(?:  \.\.\.$|(?:  File .*\n){100})",
)
_C = Language(
    name="c",
    extensions=(".c",),
    family="c",
    tool="gcc",
    flags=("-O2", "-std=gnu17", "-DONLINE_JUDGE"),
    sanitize_flags=_SANITIZE,
    build=(
        *("{tool}", "{flags}", "-pipe", "-idirafter", ".", "-MD", "-MF", "{depfile}"),
        *("{sources}", "-o", "{out}/program", "-pthread", "-lm", *_LINK_STACK),
    ),
    list_headers=("{tool}", "{flags}", "-idirafter", ".", "-M", "{sources}"),
    start_memory=4,
    install="install GCC (Debian and Ubuntu: apt install gcc)",
    includes=r'^[ \t]*#[ \t]*(?:include|define[ \t]+\w+)[ \t]*(?:"([^"\n]+)"|<([^>\n]+\.\w+)>)',
    stack_overflow="AddressSanitizer: stack-overflow",
    empty_program="int main(void) { return 0; }\n",
)

# An executable is run as it is.
NATIVE = Language(name="executable", run=("{source}",), interpreted=True)
# A folder with its own `build` and `run` scripts.
SCRIPTED = Language(
    name="scripts",
    tool="sh",
    build=("{tool}", "-ec", "chmod -R u+x .; if [ -f build ]; then ./build; fi; chmod u+x run"),
    build_seconds=60,
    run=("{source}",),
)

BUILT_IN = (
    _PYTHON,
    _PYTHON._replace(
        name="pypy",
        extensions=(),
        tool="pypy3",
        # By default it sizes its nursery by the processor's cache, which can be huge.
        env={"PYPY_GC_NURSERY": "4M"},
        install="install PyPy (Debian and Ubuntu: apt install pypy3)",
        memory_allowance=80,
    ),
    _C._replace(
        name="cpp",
        extensions=(".cpp", ".cc", ".cxx", ".c++", ".C"),
        tool="g++",
        flags=("-O2", "-std=gnu++20", "-DONLINE_JUDGE"),
        install="install G++ (Debian and Ubuntu: apt install g++)",
        empty_program="#include <iostream>\nint main() { return 0; }\n",
    ),
    _C,
    Language(
        name="java",
        extensions=(".java",),
        tool="javac",
        build=(
            *("{tool}", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
            *("{flags}", "-encoding", "UTF-8", "-proc:none", "-d", "{out}", "{sources}"),
        ),
        run=(
            *("{bin}/java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss{stack_kib}k"),
            *(
                "-XX:StackReservedPages=0",
                "-Xmn8m",
                "-Xms16m",
                "-Xmx{heap_mib}m",
                "-DONLINE_JUDGE=true",
            ),
            *("-Duser.language=en", "-Duser.country=US"),  # on macOS, it doesn't go by LANG
            *("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", "{out}", "{main_class}"),
        ),
        install="install a JDK (Debian and Ubuntu: apt install default-jdk-headless)",
        memory_allowance=64,
        stack_overflow="java.lang.StackOverflowError",
        out_of_memory="java.lang.OutOfMemoryError: (?:Java heap|GC overhead)",
        uncaught_error='^Exception in thread "main"',
        empty_program="class Main { public static void main(String[] arguments) {} }\n",
    ),
    Language(
        name="rust",
        extensions=(".rs",),
        tool="rustc",
        flags=("-O", "--edition=2021", "--cfg", "ONLINE_JUDGE", "-C", "strip=debuginfo"),
        build=(
            *("{tool}", "{flags}", "--crate-name", "program", "{source}"),
            "--emit=link={out}/program,dep-info={depfile}",
            *(f"-Clink-arg={flag}" for flag in _LINK_STACK),
        ),
        start_memory=4,
        env={"RUST_BACKTRACE": "0"},
        locate=("{tool}", "--print", "sysroot"),
        install="install Rust (rustup, or on Debian and Ubuntu: apt install rustc)",
        includes=r"^[ \t]*(?:pub[ \t]+)?mod[ \t]+(\w+)[ \t]*;",
        included_files=("{}.rs", "{}/mod.rs"),
        stack_overflow="has overflowed its stack",
        empty_program="fn main() {}\n",
    ),
    Language(
        name="go",
        extensions=(".go",),
        tool="go",
        flags=("-tags", "ONLINE_JUDGE"),
        build=("{tool}", "build", "-buildmode=exe", "{flags}", "-o", "{out}/program", "{sources}"),
        env={"GO111MODULE": "off", "CGO_ENABLED": "0", "GOTOOLCHAIN": "local"},
        build_seconds=90,  # from Go 1.20, the first build compiles the standard library
        locate=("{tool}", "env", "GOROOT"),
        version=("{tool}", "version"),
        start_memory=4,
        install="install Go (Debian and Ubuntu: apt install golang-go)",
        stack_overflow=r"goroutine stack exceeds|frames elided|runtime\.(?:copy|new)stack",
        empty_program="package main\n\nfunc main() {}\n",
    ),
    Language(
        name="javascript",
        extensions=(".js", ".mjs", ".cjs"),
        tool="node",
        build=("{tool}", "--check", "{source}"),
        run=(
            *("{tool}", "--stack-size={stack_kib}", "--max-old-space-size={heap_mib}"),
            *("--max-semi-space-size=4", "{flags}", "{source}"),
        ),
        env={"ONLINE_JUDGE": "true"},
        locate=("{tool}", "-p", "process.execPath"),
        install="install Node.js (Debian and Ubuntu: apt install nodejs)",
        interpreted=True,
        memory_allowance=64,
        includes=r"""(?:require\(|from[ \t]+)["'](\.[^"'\n]+)["']""",
        included_files=("{}", "{}.js"),
        stack_overflow="Maximum call stack size exceeded",
        out_of_memory="JavaScript heap out of memory",
        uncaught_error=r"^Node\.js v\d+[.\d]*\s*\Z",
    ),
)
_MAGIC_NUMBERS = (b"\x7fELF", b"#!", b"\xef\xbb\xbf#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def is_plain_python(language: Language) -> bool:
    """Whether programs are started by the judge's own interpreter, with nothing configured."""
    return (language.run, language.flags, dict(language.env)) == (_PYTHON.run, (), {})


class Languages:
    """The built-in languages with a configuration's changes and additions."""

    def __init__(self, configured: Mapping[str, Mapping[str, Any]] | None = None) -> None:
        self.by_name = {language.name: language for language in BUILT_IN}
        self._by_extension = {e: lang.name for lang in BUILT_IN for e in lang.extensions}
        for name, settings in (configured or {}).items():
            if name not in self.by_name and not {"extensions", "tool"} <= settings.keys():
                raise UsageError(
                    f"The configured language '{name}' is new, so it needs 'extensions' and 'tool'"
                    + did_you_mean(name, self.by_name)
                )
            if name not in self.by_name and not {"build", "run"} & settings.keys():
                raise UsageError(f"The configured language '{name}' needs 'build' or 'run'.")
            base = self.by_name.get(name) or Language(name, interpreted="build" not in settings)
            self.by_name[name] = base._replace(**settings)
            self._by_extension.update(dict.fromkeys(settings.get("extensions", ()), name))

    def named(self, name: str) -> Language:
        if name not in self.by_name:
            raise UsageError(f"There is no language '{name}'{did_you_mean(name, self.by_name)}")
        return self.by_name[name]

    def python(self, interpreter: str) -> Language:
        base = self.by_name["pypy" if "pypy" in os.path.basename(interpreter) else "python"]
        tool = os.path.abspath(interpreter) if os.sep in interpreter else interpreter
        return base._replace(tool=tool)

    def by_extension(self, path: Path) -> Language | None:
        """Finds a file's language. Exact case is tried first, and Notepad's `.txt` is ignored."""
        suffix = Path(path.stem).suffix if path.suffix.lower() == ".txt" else path.suffix
        name = self._by_extension.get(suffix) or self._by_extension.get(suffix.lower())
        return self.by_name[name] if name else None

    def of(self, path: Path) -> Language | None:
        """The language of a file, by its name or else its first bytes."""
        if language := self.by_extension(path):
            return language
        with path.open("rb") as file:
            return NATIVE if file.read(5).startswith(_MAGIC_NUMBERS) else None
