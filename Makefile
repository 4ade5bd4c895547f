PYTHON ?= python3
BIN := .venv/bin

# Without compiled modules, every start of the judge takes several times as long.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint bench screenshot

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit("judge needs Python 3.11 or later" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/has-judge: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@

# A rejection exits with 1, and is what the demo sets out to show.
demo: .venv/has-judge
	$(BIN)/judge submit hdu1010 parity
	@echo
	$(BIN)/judge submit maze wrong_order || [ $$? = 1 ]
	@echo
	$(BIN)/judge submit hdu1010 no_pruning || [ $$? = 1 ]

test: .venv/has-test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

lint: .venv/has-lint .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
