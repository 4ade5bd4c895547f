"""What one command works with: its jobs, the build cache and scratch space."""

import contextlib
import itertools
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from judge.engine.build import Builder
from judge.engine.pool import Item, Pool, Result, Worker
from judge.formats.workspace import Workspace, find_workspace
from judge.languages import config
from judge.languages.table import Languages
from judge.model.program import Executable, Isolation, Program
from judge.model.results import Listener, Progress, ignore


class Session(contextlib.ExitStack):
    """The resources of one command. Leaving its `with` ends its processes and removes its files.

    It knows no problem and no solution, so no flag of theirs can reach another through it.
    """

    def __init__(
        self,
        pool: Pool,
        root: Path | None = None,
        listen: Listener = ignore,
        keep_builds: bool = True,
    ) -> None:
        super().__init__()
        self.pool, self.listen = pool, listen
        self._root, self._keep_builds = root, keep_builds
        self._numbers = itertools.count()
        self.callback(pool.close)

    @cached_property
    def workspace(self) -> Workspace:
        return find_workspace(self._root)

    @cached_property
    def languages(self) -> Languages:
        return Languages(config.read_languages(self._config_files))

    def languages_for(self, source: Path) -> Languages:
        """The languages with the judge.toml that is nearest to a source, too."""
        if not (own := self.unused_config(source)):
            return self.languages
        user, *others = self._config_files
        return Languages(config.read_languages([user, *config.nearest_last([own, *others])]))

    def unused_config(self, source: Path) -> Path | None:
        """The judge.toml that is nearest to a source, unless `languages` has read it."""
        own = config.nearest_config(Path(os.path.realpath(source)))
        return None if own in self._config_files else own

    @cached_property
    def _config_files(self) -> list[Path]:
        here = None if self._root else config.nearest_config(Path.cwd())
        files = {self.workspace.root / config.WORKSPACE_CONFIG, *([here] if here else [])}
        return [config.user_config(), *config.nearest_last(files)]

    @cached_property
    def cache_folder(self) -> Path:
        """The user's cache or, where that is read-only, one for this session alone."""
        folder = config.cache_folder()
        existing = next(path for path in (folder, *folder.parents) if os.path.exists(path))
        usable = existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)
        return folder if usable and self._keep_builds else self.new_folder()

    def new_path(self) -> Path:
        """Gives an unused path. What is put there is removed, even if the judge is killed."""
        return self._scratch / f"file-{next(self._numbers)}"

    def new_folder(self) -> Path:
        folder = self.new_path()
        folder.mkdir()
        return folder

    def build(
        self, program: Program, isolation: Isolation | None = None, worker: Worker | None = None
    ) -> Executable:
        """Builds a program through the cache. Inside a job, pass the job's `worker`."""

        def announce() -> None:
            if worker is None:
                self.listen(Progress(f"Compiling {program.name}"))

        return self._builder.build(worker or self.pool.worker, program, isolation, announce)

    @property
    def has_work_left(self) -> bool:
        """Whether `prepare_next_time` would run anything."""
        return "_builder" in vars(self) and bool(self._builder.headers.afterwards)

    def prepare_next_time(self) -> None:
        """Does what makes later builds faster. Call it once the result has been shown."""
        while self.has_work_left:
            header = self._builder.headers.afterwards.pop()
            self.listen(
                Progress(f"Precompiling {header.name}", note="once; later builds are faster")
            )
            self._builder.precompile(self.pool.worker, header)

    def map(
        self, activity: str, work: Callable[[Worker, Item], Result], items: Sequence[Item]
    ) -> list[Result]:
        """Shares the work among all jobs, shows its progress, and returns the results in order."""
        done: list[Result] = []
        with self.pool.in_order(work, items) as results:
            for _, result in results:
                done.append(result)
                self.listen(Progress(activity, len(done), len(items)))
        return done

    @cached_property
    def _builder(self) -> Builder:
        return Builder(self.cache_folder)

    @cached_property
    def _scratch(self) -> Path:
        # This supervisor runs nothing, so no program can make it die and take the files with it.
        idle = Worker()
        self.callback(idle.close)
        return idle.sandbox().scratch
