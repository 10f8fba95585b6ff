PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint bench soak screenshots pins

run: .venv/demo
	@exec $(BIN)/holecard run --or-demo

test: lint
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev
	$(BIN)/python -m tests.bench

soak: .venv/dev
	$(BIN)/python -m tests.faults

screenshots: .venv/dev
	$(BIN)/python -m tests.screenshots docs/images

# Moves every pin in constraints.txt to the newest release that pyproject.toml allows.
pins:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install -q -e ".[dev]"
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/demo .venv/dev: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Holecard needs Python 3.11 or newer: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e ".[$(@F)]"
	@touch $@
