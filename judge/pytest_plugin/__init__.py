"""`pytest --judge`. Without the flag, this file is all that pytest loads."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("judge").addoption(
        "--judge",
        action="store_true",
        help="test each solution of the judge workspace against its stated verdict",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--judge"):
        from judge.pytest_plugin.collection import Plugin

        config.pluginmanager.register(Plugin(config), "judge-collection")
