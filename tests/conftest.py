import gc
import os
import shutil
import signal

import pytest
import shortcuts
from hypothesis import settings
from support import ON_WINDOWS, Judge

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
if not ON_WINDOWS:
    import reused_sandboxes

    reused_sandboxes.install()
    shortcuts.install()
    collect_ignore = ["windows"]


def pytest_collection_finish():
    gc.set_threshold(50_000)  # The command line does the same.
    gc.freeze()  # Tests that make many objects would otherwise keep scanning those of pytest.


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """No test sees the developer's cache, configuration, language or colour settings."""
    run_folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        run_folder = run_folder.parent
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE", str(run_folder / "cache"))
        patch.setenv("XDG_CONFIG_HOME", str(run_folder / "no-config"))
        patch.setenv("COLUMNS", "80")
        patch.setenv("JUDGE_LANG", "en")
        if ON_WINDOWS:  # A pipe would have the system's code page.
            patch.setenv("PYTHONIOENCODING", "utf-8")
        for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "JUDGE_RUNNER"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def hangups_are_not_ignored():
    """Under `nohup`, every process that a test starts would inherit an ignored SIGHUP."""
    if not ON_WINDOWS and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        # Pytest still outlasts a hangup, and a handler is not passed on to a new program.
        signal.signal(signal.SIGHUP, lambda number, frame: None)


@pytest.fixture
def allow_shortcuts(monkeypatch):
    """shortcuts.py says what these are, and which tests may take them."""
    monkeypatch.setenv(shortcuts.VARIABLE, "1")


@pytest.fixture
def judge(tmp_path):
    """The command line, run in an empty folder."""
    return Judge(tmp_path)


@pytest.fixture
def submit(judge):
    """Judges a source on one test, "20 22" → "42", and gives the JSON with its first case's."""

    def submit(name, source, *flags, **keywords):
        judge.write({name: source, "t/1.in": "20 22\n", "t/1.out": "42\n"})
        outcome = judge("submit", name, "--tests", "t", "--json", *flags, **keywords)
        result = outcome.json
        return result | (result.get("cases") or [{}])[0] | {"code": outcome.code}

    return submit


@pytest.fixture
def browser(running_browser):
    """A browser with an empty log, and a window of the size that it started with."""
    size = running_browser.get_window_size()
    running_browser.get_log("browser")  # Reading the log empties it.
    yield running_browser
    running_browser.set_window_size(size["width"], size["height"])


@pytest.fixture(scope="session")
def running_browser(tmp_path_factory):
    from selenium import webdriver

    flags = (
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
    )
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    as_root = ["--no-sandbox"] * (os.geteuid() == 0)
    for flag in (*flags, *as_root, f"--user-data-dir={tmp_path_factory.mktemp('profile')}"):
        options.add_argument(flag)
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as driver:
        yield driver
