PYTHON ?= python3
ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
else
BIN := .venv/bin
endif

PYTEST := $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal
# With no bytecode kept, each process that a test starts would compile the source afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-rules lint bench screenshots

run: .venv/run.installed
	$(BIN)/tablehand $(ARGS)

test: .venv/dev.installed
	$(BIN)/python scripts/install_test_programs.py
	$(PYTEST) $(ARGS)

test-rules: .venv/dev.installed
	$(PYTEST) -m rules $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.installed
	$(BIN)/python -m bench $(ARGS)

screenshots: .venv/dev.installed
	$(BIN)/python -m scripts.screenshots

.venv/pyvenv.cfg:
	$(PYTHON) scripts/make_environment.py .venv

.venv/run.installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@echo done > $@

.venv/dev.installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@echo done > $@
