"""Reads one entry of an export into a Program."""

import errno
import shutil
from dataclasses import replace
from pathlib import Path

from judge.commands.grade.exports.entries import Entry
from judge.commands.grade.exports.unpack import copy_sources
from judge.judging.locate import with_flags
from judge.judging.options import Options
from judge.judging.session import Session
from judge.languages.sources import read_program
from judge.model.errors import CompileError, JudgeError, UsageError, describe_os_error
from judge.model.program import Program

_THE_MACHINES_FAULT = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.ENOMEM, errno.EMFILE)


class Reader:
    """Reads each entry from a copy, out of reach of other students' files. For one thread only."""

    def __init__(self, session: Session, options: Options) -> None:
        self._session, self._options = session, options
        self.folder = session.new_folder()

    def is_source(self, name: str) -> bool:
        known = self._session.languages.by_extension(Path(name))
        return known is not None and not name.endswith("/")

    def read(self, entry: Entry) -> Program:
        """Reads an entry. Raises CompileError with the reason if there is nothing to judge."""
        work = self.folder / "entry"
        copy = work / "The submission"  # as the messages about it begin
        try:
            copy_sources(entry, copy, work / "zips", self.is_source)
            program = read_program(copy, self._session.languages, untrusted=True)
        except UsageError as error:
            raise CompileError(str(error)) from None
        except OSError as error:
            if error.errno in _THE_MACHINES_FAULT:
                raise JudgeError(f"{describe_os_error(error)}.") from None
            raise CompileError(f"It can't be read: {error.strerror or error}.") from None
        except (ValueError, RuntimeError) as error:  # such as a NUL in a name, or endless folders
            raise CompileError(f"It can't be read: {error}.") from None
        finally:
            shutil.rmtree(work, ignore_errors=True)
        if not any(data.strip() for data in program.files.values()):
            raise CompileError(f"{program.main} is empty.")
        program = replace(program, name=entry.name, origin=None, pristine=False)
        return with_flags(self._session, program, self._options)
