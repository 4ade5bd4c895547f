"""Reads a source file, or a folder of them, into a Program."""

import codecs
import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge.files.checks import file_version, files_below
from judge.files.text import decode, with_lf, without_end_mark
from judge.languages import java, projects
from judge.languages.table import NATIVE, SCRIPTED, Languages
from judge.model.errors import UsageError
from judge.model.problem import MIB
from judge.model.program import Language, Program

MAX_PROGRAM_BYTES = 256 * MIB
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inl", ".tcc", ".inc")
_CODING_LINE = re.compile(rb"\A(?:[^\n]*\n)?[ \t\f]*#[^\n]*?coding[:=][ \t]*(?!utf)[-\w.]+", re.I)
_ENTRY_POINT = re.compile(rb"\bmain\s*\(|__main__")
_HOW_TO_ADD = "docs/languages.md shows how to add one"


def as_utf8(source: bytes) -> bytes:
    """Converts a source to UTF-8 with no BOM, unless it tells Python its own encoding."""
    source = source.removeprefix(codecs.BOM_UTF8)
    return without_end_mark(source if _CODING_LINE.match(source) else decode(source).encode())


def plain_utf8(source: bytes) -> bytes:
    """A program's file in UTF-8 with LF line ends, even if it tells Python another encoding."""
    if declared := _CODING_LINE.match(source):
        from importlib.util import decode_source

        with contextlib.suppress(SyntaxError, UnicodeError):
            start = declared[0][: declared[0].lower().rindex(b"coding")].count(b"\n")
            lines = decode_source(source).split("\n")
            source = "\n".join([*lines[:start], "#", *lines[start + 1 :]]).encode()
    return b"".join(with_lf([source]))


def read_program(
    path: Path, languages: Languages, language: Language | None = None, untrusted: bool = False
) -> Program:
    """Reads a source file or a folder, with the local files that it uses.

    An untrusted program may use only its own folder or, if it is one file, the headers there.
    """
    path = Path(os.path.abspath(path))
    if not untrusted and any(os.path.isfile(path / script) for script in ("build", "run")):
        return _with_own_scripts(path)
    if path.name in projects.FILES:
        raise UsageError(projects.advice(path.name))
    if path.is_dir():
        language, sources = _sources_in(path, languages, language)
    elif not path.is_file():
        raise UsageError(f"{path} is not a file.")
    elif language := language or languages.of(path):
        sources = [path]
    else:
        raise UsageError(f"{path.name} is in no known language; {_HOW_TO_ADD}.")

    def allowed(file: Path) -> bool:
        if path.is_dir():
            return file.resolve().is_relative_to(path.resolve())
        return file.suffix in HEADERS and file.resolve().is_relative_to(path.parent.resolve())

    contents: dict[Path, bytes] = {}
    runs_in_place, versions = True, {}
    waiting = list(sources)
    while waiting:
        file = waiting.pop()
        if file in contents or (untrusted and file != path and not allowed(file)):
            continue
        if file.stat().st_size > MAX_PROGRAM_BYTES:
            raise UsageError(f"{file.name} is larger than {MAX_PROGRAM_BYTES // MIB} MiB.")
        versions[file], raw = file_version(file), file.read_bytes()
        contents[file] = _runnable(raw) if language is NATIVE else as_utf8(raw)
        runs_in_place &= contents[file] == raw
        # Rust looks for the modules of a.rs in a/.
        folders = {file.parent, sources[0].parent, file.parent / file.stem}
        used = list(_included(contents[file], language, folders))
        waiting += used
        if language.family == "c":  # compiling an included source too would define it twice
            sources = [sources[0], *(source for source in sources[1:] if source not in used)]
    if sources[0] not in contents:
        raise UsageError(f"{sources[0].name} is a link to a file outside its folder.")

    base = Path(os.path.commonpath([file.parent for file in contents]))
    names = {file: _in_utf8(str(file.relative_to(base))) for file in contents}
    runs_in_place &= all(base / name == file for file, name in names.items())
    for source in filter(contents.__contains__, sources):
        name = _name_for_compiler(source, contents[source], language)
        names[source] = str(Path(names[source]).with_name(name))
    runnable = language is not NATIVE or os.access(path, os.X_OK)
    return Program(
        name=path.name,
        language=language,
        files={names[file]: data for file, data in contents.items()},
        main=names[sources[0]],
        sources=tuple(names[source] for source in sources if source in names),
        origin=sources[0],
        runs_in_place=runs_in_place and runnable,
        versions=versions,
        project=projects.around(sources[0], language),
    )


def _runnable(executable: bytes) -> bytes:
    """Removes a script's BOM and CRLF, which neither the kernel nor a shell can read."""
    script = executable.removeprefix(codecs.BOM_UTF8)
    return script.replace(b"\r\n", b"\n") if re.match(rb"#![^\n]*\r\n", script) else script


def _with_own_scripts(folder: Path) -> Program:
    """Reads a folder that builds and starts itself, as the Kattis format allows."""
    contents = {str(file.relative_to(folder)): file.read_bytes() for file in files_below(folder)}
    return Program(folder.name, SCRIPTED, contents, "run", (), origin=folder / "run")


def program_from_text(name: str, text: str, language: Language) -> Program:
    """A program that exists in no file, such as the empty one that measures start-up."""
    main = _name_for_compiler(Path(name), text.encode(), language)
    return Program(name, language, {main: text.encode()}, main, (main,))


def _in_utf8(name: str) -> str:
    """Respells a file's name, as programs run in a UTF-8 locale whatever ours is."""
    return os.fsdecode(decode(os.fsencode(name)).encode())


def _name_for_compiler(source: Path, text: bytes, language: Language) -> str:
    """Renames a source so that its compiler takes it. To some, `@x` or `x_test` is special."""
    if not language.extensions:
        return _in_utf8(source.name)
    stem, suffix = _in_utf8(source.stem), source.suffix
    if suffix not in language.extensions:
        stem, suffix = stem.partition(".")[0] or "main", language.extensions[0]
    if suffix == ".java" and (public := java.public_class(text)):
        stem = os.fsdecode(public.encode())
    if suffix == ".go":
        stem = stem.replace("_", "-")
    return re.sub(r"^[-@.]", "x", stem) + suffix


def _included(text: bytes, language: Language, folders: set[Path]) -> Iterator[Path]:
    if not language.includes:
        return
    for match in re.finditer(language.includes, decode(text), re.MULTILINE):
        named = match[match.lastindex or 0]
        names = list(_python_modules(named)) if language.family == "python" else [named]
        for name in {*names, *(os.fsdecode(name.encode()) for name in names)}:
            for folder in folders if not os.path.isabs(name) else ():
                for template in language.included_files:
                    if os.path.isfile(candidate := folder / template.replace("{}", name)):
                        yield Path(os.path.normpath(candidate))


def _python_modules(statement: str) -> Iterator[str]:
    """The paths that `import a.b, c` or `from a import b` may stand for."""
    package, _, names = re.sub("#.*", "", f" {statement}").partition(" import ")
    prefix = re.findall(r"\w+", package)[1:]
    for item in names.split(","):
        parts = prefix + re.findall(r"\w+", item.partition(" as ")[0])
        yield from ("/".join(parts[:end]) for end in range(1, len(parts) + 1))


def _sources_in(
    folder: Path, languages: Languages, language: Language | None
) -> tuple[Language, list[Path]]:
    """The language of a folder and its sources, the one where it starts first."""
    found: dict[Path, Language] = {}
    everything = files_below(folder)
    project = next((file for file in everything if file.name in projects.FILES), None)
    for file in everything:
        ignored = any(p.startswith((".", "__MACOSX")) for p in file.relative_to(folder).parts)
        ignored = ignored or (project is not None and not projects.is_program(file, project))
        if not ignored and (its := languages.by_extension(file)):
            found[file] = its
    if not found:
        raise UsageError(f"{folder.name} holds no source in a known language.")
    if len(names := sorted({its.name for its in found.values()})) > 1:
        raise UsageError(f"{folder.name} mixes languages ({', '.join(names)}).")
    files = list(found)
    language = language or found[files[0]]
    starts = [f for f in files if _ENTRY_POINT.search(as_utf8(_head(f)))] or files
    if language.interpreted or language.name == "java":
        starts = [f for f in files if f.stem.lower() in ("main", "__main__")] or starts
    if len(starts) > 1 and language.interpreted:
        used = {i for f in files for i in _included(_head(f), language, {f.parent})}
        starts = [file for file in starts if file not in used] or starts
    if len(starts) > 1:
        listed = ", ".join(file.name for file in starts[:4])
        advice = f" {projects.advice(project.name)}" if project else ""
        raise UsageError(f"{folder.name} holds several programs ({listed}); keep one.{advice}")
    return language, [starts[0], *(file for file in files if file != starts[0])]


def _head(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(4 * MIB)
