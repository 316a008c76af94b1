PYTHON ?= python3
BIN := .venv/bin
# One process for each core makes the suite faster; `make test PYTEST_FLAGS=` runs it in one.
PYTEST_FLAGS ?= -n auto

PRETTIER := npx --yes prettier@3.10.3 --print-width 120 --log-level warn static/css static/js

.PHONY: run test lint format bench

run: .venv/.installed
	$(BIN)/spinforge serve

test: .venv/.installed-dev
	$(BIN)/pytest $(PYTEST_FLAGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint --check templates
	$(PRETTIER) --check

format: .venv/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/djlint --reformat --quiet --warn templates
	$(PRETTIER) --write

# `make bench ONLY="engine previews"` runs just those.
bench: .venv/.installed-dev
	$(BIN)/python -m tests.benchmarks $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/.installed
