PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BIOME ?= npx --yes @biomejs/biome@2.6.11
TSC ?= npx --yes --package typescript@7.1.2 tsc
ESLINT ?= npx --yes --package eslint@10.17.0 --package eslint-plugin-es-x@9.7.0 \
	--package eslint-plugin-compat@6.2.1 --package @eslint/css@2.0.1 eslint
PYTEST := pytest -q -n auto --dist worksteal
COMPILED := build/compiled
COMPILED_FROM ?= .
IN_COMPILED := export PATH="$$(cd $(BIN) && pwd):$$PATH" && cd $(COMPILED) && export PYTHONPATH="$$PWD"
BENCHMARKS ?= $(filter-out digest site soak,$(basename $(notdir $(wildcard tests/bench/[a-z]*.py))))

.PHONY: run test test-all lint compiled test-compiled site test-site bench bench-site soak worths train

run: $(VENV)/.run
	$(BIN)/kfdsl check base
	$(BIN)/kfdsl play --players 4 --seed 1 --seats greedy

# Many tests start kfdsl afresh. Where Python may not write bytecode, each would compile it again.
test: $(VENV)/.dev
	$(BIN)/python -m compileall -q kfdsl
	$(BIN)/$(PYTEST) -m "not slow"

test-all: test
	$(BIN)/$(PYTEST) -m slow

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict kfdsl website
	$(BIN)/lint-imports
	$(BIOME) lint --error-on-warnings
	$(TSC)
	$(ESLINT) kfdsl

# The studio as static files, in build/site. Building it needs Node.js.
site: $(VENV)/.run
	$(BIN)/python -m website.build

test-site: $(VENV)/.dev site
	$(BIN)/pytest -q tests/website

# What `pip install .` gives, with the tests beside it. COMPILED_FROM may name a wheel that is built already.
compiled: | $(BIN)/python
	rm -rf $(COMPILED)
	$(BIN)/python -m pip install -q --no-deps --target $(COMPILED) $(COMPILED_FROM)
	cp -R .pre-commit-hooks.yaml CHANGELOG.md LICENSE README.md docs grammar pyproject.toml tests tiles $(COMPILED)

# The pages are the same in both builds, so only whole games are played in a browser again.
test-compiled: $(VENV)/.dev compiled
	$(BIN)/python -m tests.bench.digest $(COMPILED)/rules.pickle >$(COMPILED)/pure.txt
	$(IN_COMPILED) && python -m tests.bench.digest rules.pickle --compiled | diff pure.txt -
	$(IN_COMPILED) && $(PYTEST) -k "not chromium_test or whole_game" --ignore tests/yamlio

bench: $(VENV)/.bench compiled
	$(BIN)/python -m tests.bench.speed
	$(IN_COMPILED) && for name in $(BENCHMARKS); do python -m tests.bench.$$name || exit; done

bench-site: $(VENV)/.dev site
	$(BIN)/python -m tests.bench.site

soak: $(VENV)/.run
	$(BIN)/python -m tests.bench.soak

# The worths of the published tiles, which `kfdsl judge` would otherwise measure when it first needs them.
worths: $(VENV)/.run compiled
	$(IN_COMPILED) && python -m kfdsl.lab.judge.renew_worths
	cp $(COMPILED)/kfdsl/lab/judge/worths.json kfdsl/lab/judge

train: $(VENV)/.run compiled
	$(IN_COMPILED) && python -m kfdsl.training --output ../../kfdsl/bots/greedy/weights.json $(TRAINING)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@
