PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
WORKERS ?= auto
PYTEST := $(BIN)/pytest --numprocesses=$(WORKERS) --maxprocesses=4 --dist=loadfile --no-loadscope-reorder --quiet
INSTALL = $(or $(PYTHON),$(error llmexec needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python)) tools/install.py
# Libraries are compiled as they are first imported, not when they are installed, so Python must keep the result.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: up install install-dev quick test test-services test-sqlite test-slow lint images certify record bench chaos smoke

up: install
	@exec $(BIN)/llmexec up $(if $(PORT),--port $(PORT))

install:
	@$(INSTALL)

install-dev:
	@$(INSTALL) dev

# The loop for everyday work: the tests that need no sandbox, browser or server.
quick: install-dev
	LLMEXEC_SANDBOX=none $(PYTEST) -m quick

# With DATABASE_URL set, the tests run on Postgres, and those of the database once more on SQLite.
test: install-dev $(if $(DATABASE_URL),test-sqlite)
	$(PYTEST)

# All that `quick` leaves out of `test`.
test-services: install-dev
	$(PYTEST) -m 'not quick and not slow and not chaos and not smoke' --durations=15

test-sqlite: install-dev
	DATABASE_URL= LLMEXEC_SANDBOX=none $(PYTEST) -m 'database and not slow'

test-slow: install-dev
	$(PYTEST) -m slow

# RESTART_ENGINE is a command that restarts the Docker engine. Without it, that fault is left out.
chaos: install-dev
	$(BIN)/pytest -m chaos tests/e2e/chaos --quiet --capture=no --timeout=0 $(if $(ONLY),-k '$(ONLY)')

smoke: install-dev
	$(BIN)/pytest -m smoke tests/e2e/smoke --quiet --timeout=1800 $(if $(ONLY),-k $(ONLY))

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/llmexec makemigrations --check --dry-run

# Build the Docker images that `certify` needs, which are otherwise built on first need.
images: install
	$(BIN)/python -m benchmarks.library.record --build $(if $(QUICK),--quick)

# Execute every bundled problem in Docker, against its recorded truth. QUICK=1: one of each family, no Julia or Lean.
certify: install
	$(BIN)/python -m benchmarks.library.record --check $(if $(QUICK),--quick)

# Record the truth of bundled problems that are new or have changed.
record: install
	$(BIN)/python -m benchmarks.library.record

# Measure, beside other harnesses. PARTS picks from those that tools/perf/__main__.py lists.
bench: install
	$(BIN)/python -m tools.perf $(or $(CRUXEVAL),$(error Name CRUXEval's file: make bench CRUXEVAL=cruxeval.jsonl)) $(if $(PARTS),--parts $(PARTS))
