# Each target sets up .venv for itself. It needs only Python 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: verify test lint bench

verify: .venv/.base
	$(BIN)/gatheory verify

test: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m benchmarks

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.base
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
