"""Asks a problem's validators about an input."""

from collections.abc import Mapping
from pathlib import Path

from judge.engine import tools
from judge.engine.pool import Worker
from judge.judging.session import Session
from judge.languages.sources import read_program, why_foreign
from judge.model.errors import JudgeError, UsageError
from judge.model.problem import Problem


class Validators:
    def __init__(self, session: Session, problem: Problem) -> None:
        self._built: list[tuple[str, tools.BuiltTool]] = []
        self.notes: list[str] = []
        for tool in problem.validators:
            try:
                if problem.package and (
                    reason := why_foreign(read_program(tool.path, session.languages))
                ):
                    raise UsageError(reason)
                self._built.append((tool.path.stem, session.build_tool(tool, "validator", problem)))
            except (UsageError, JudgeError) as error:
                if not problem.package:
                    raise
                self.notes.append(f"The validator {tool.path.name} was not run: {error}")

    def __bool__(self) -> bool:
        return bool(self._built)

    def validation_error(
        self,
        worker: Worker,
        path: Path,
        group: str = "",
        arguments: Mapping[str, tuple[str, ...]] | None = None,
    ) -> str | None:
        """Why the input is illegal, or None. `arguments` is a test's `validator_args`."""
        for name, validator in self._built:
            own = (arguments or {}).get(name) or (arguments or {}).get("", ())
            if group and validator.convention == "testlib":
                own += ("--group", group.partition("/")[0])
            if reason := tools.validation_error(worker, validator, path, own):
                return reason
        return None
