PYTHON ?= python3
BIN = .venv/bin

CHECK_VERSION = import sys; v = sys.version_info[:2]; \
	sys.exit(0 if (3, 11) <= v <= (3, 14) else "Holecard needs Python 3.11 to 3.14, and this is \
	%d.%d. Install one of those, delete any .venv folder, and name it: make PYTHON=python3.14" % v)
WANTS_DEMO = import sys; from bot.runtime.settings import Settings; sys.exit(Settings.load().has_token)

.PHONY: run doctor test lint bench soak screenshots locales pins

# The demo's packages are large, so they are fetched only when there is no token.
run: .venv/bot
	@if $(BIN)/python -c '$(WANTS_DEMO)' 2>/dev/null; then $(MAKE) -s .venv/demo; fi
	@exec $(BIN)/holecard run --or-demo

doctor: .venv/bot
	@$(BIN)/holecard doctor

test: lint
	$(BIN)/pytest -n 3 --dist worksteal

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tests.bench

soak: .venv/dev
	$(BIN)/pytest -n 3 -m soak
	$(BIN)/python -m tests.faults

screenshots: .venv/dev
	$(BIN)/python -m tests.screenshots docs/images

locales: .venv/dev
	$(BIN)/python -m tests.locales

# Moves every pin in constraints.txt to the newest release that pyproject.toml allows.
pins:
	@$(PYTHON) -c '$(CHECK_VERSION)'
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install -q -e ".[dev]"
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/bot .venv/demo .venv/dev: pyproject.toml constraints.txt
	@$(or $(wildcard $(BIN)/python),$(PYTHON)) -c '$(CHECK_VERSION)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e "$(if $(filter bot,$(@F)),.,.[$(@F)])"
	@touch $@
