"""The resources that one command works with: its jobs, the build cache and temporary files."""

import contextlib
import itertools
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from judge.engine.build import Builder
from judge.engine.pool import Pool
from judge.engine.worker import Item, Result, Worker
from judge.formats.workspace import Workspace, find_workspace
from judge.languages import config
from judge.languages.table import Languages
from judge.model.program import Executable, Isolation, Program
from judge.model.results import Listener, Progress, ignore_event
from judge.model.translation import translate


class Session(contextlib.ExitStack):
    """The resources of one command. Leaving the `with` block ends all processes and cleans up.

    A session holds no problem and no solution, so one program's flags can't leak to another.
    Without `keep_builds`, what is compiled is thrown away at the end.
    """

    def __init__(
        self,
        pool: Pool,
        root: Path | None = None,
        listen: Listener = ignore_event,
        keep_builds: bool = True,
    ) -> None:
        super().__init__()
        self.pool = pool
        self.listen = listen
        self._root = root
        self._keep_builds = keep_builds
        self._file_numbers = itertools.count()
        self.callback(pool.close)

    @cached_property
    def workspace(self) -> Workspace:
        """The folder that holds the problems, their solutions and their tests."""
        return find_workspace(self._root)

    @cached_property
    def languages(self) -> Languages:
        """The known languages, as the user and the workspace have configured them."""
        return _read_languages(self._config_files)

    def languages_for(self, source: Path) -> Languages:
        """Return `languages`, with the judge.toml that is nearest to a source applied as well."""
        source_config = self.unused_config(source)
        if not source_config:
            return self.languages
        user_config, *folder_configs = self._config_files
        files = [user_config, *config.deepest_last([source_config, *folder_configs])]
        return _read_languages(files)

    def unused_config(self, source: Path) -> Path | None:
        """Return the judge.toml that is nearest to a source, unless `languages` already uses it."""
        nearest = config.nearest_config(Path(os.path.realpath(source)))
        return None if nearest in self._config_files else nearest

    @cached_property
    def _config_files(self) -> list[Path]:
        """The files that configure languages. The user's is first, and later ones override it."""
        near_current_folder = None if self._root else config.nearest_config(Path.cwd())
        files = {self.workspace.root / config.WORKSPACE_CONFIG}
        if near_current_folder:
            files.add(near_current_folder)
        return [config.user_config(), *config.deepest_last(files)]

    @cached_property
    def cache_folder(self) -> Path:
        """The user's cache folder, or a temporary folder if that can't or must not be written."""
        folder = config.cache_folder()
        nearest_existing = next(path for path in (folder, *folder.parents) if os.path.exists(path))
        is_writable = nearest_existing.is_dir() and os.access(nearest_existing, os.W_OK | os.X_OK)
        return folder if is_writable and self._keep_builds else self.new_folder()

    def new_path(self) -> Path:
        """Return an unused path. A file there is removed at the end, even if judge is killed."""
        return self._scratch_folder / f"file-{next(self._file_numbers)}"

    def new_folder(self) -> Path:
        """Make an empty folder that is removed at the end of the session."""
        folder = self.new_path()
        folder.mkdir()
        return folder

    def build(
        self, program: Program, isolation: Isolation | None = None, worker: Worker | None = None
    ) -> Executable:
        """Build a program, or take it from the cache. Inside a job, pass the job's `worker`."""

        def announce() -> None:
            if worker is None:
                self.listen(Progress(translate("Compiling {name}", name=program.name)))

        return self._builder.build(worker or self.pool.worker, program, isolation, announce)

    @property
    def has_work_left(self) -> bool:
        """Whether `prepare_next_time` would run anything."""
        has_built_anything = "_builder" in vars(self)  # A cached property is stored there.
        return has_built_anything and bool(self._builder.headers.to_precompile_later)

    def prepare_next_time(self) -> None:
        """Precompile headers, to make later builds faster. Call this after showing the result."""
        while self.has_work_left:
            header = self._builder.headers.to_precompile_later.pop()
            self.listen(
                Progress(
                    translate("Precompiling {name}", name=header.name),
                    note=translate("once; later builds are faster"),
                )
            )
            self._builder.precompile(self.pool.worker, header)

    def map(
        self, activity: str, work: Callable[[Worker, Item], Result], items: Sequence[Item]
    ) -> list[Result]:
        """Call `work` for each item, using all jobs, and return the results in order.

        `activity` is the label of the progress bar.
        """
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
    def _scratch_folder(self) -> Path:
        # A worker's folder is removed when its supervisor process ends. This worker runs no
        # program, so nothing can end its supervisor early.
        idle_worker = Worker()
        self.callback(idle_worker.close)
        return idle_worker.sandbox().scratch


def _read_languages(config_files: Sequence[Path]) -> Languages:
    """Most users have no configuration file, and then need not wait for its reader to load."""
    if not any(map(os.path.isfile, config_files)):
        return Languages({})
    from judge.languages.config_reader import read_languages

    return Languages(read_languages(config_files))
