PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BENCHMARKS ?= $(filter-out soak,$(basename $(notdir $(wildcard tests/bench/[a-z]*.py))))

.PHONY: run test lint bench soak

run: $(VENV)/.run
	$(BIN)/kfdsl check base
	$(BIN)/kfdsl play --players 4 --seed 1 --seats greedy

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict kfdsl
	$(BIN)/lint-imports

bench: $(VENV)/.bench
	set -e; for name in $(BENCHMARKS); do $(BIN)/python -m tests.bench.$$name; done

soak: $(VENV)/.run
	$(BIN)/python -m tests.bench.soak

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@
