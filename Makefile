PYTHON ?= python3
PORT ?= 8000
# What to install beside the app, with commas between: neural, team.
EXTRAS ?=
TEST_OPTIONS ?=
BENCH_OPTIONS ?=

BIN := .venv/bin
INPUTS := pyproject.toml requirements.txt requirements-dev.txt
ALL := .venv/installed.dev,neural,team

.PHONY: run test lint wheel bench lock

run: .venv/installed.$(EXTRAS)
	$(BIN)/voxledger serve --port $(PORT)

test: $(ALL)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile $(TEST_OPTIONS)

lint: export VOXLEDGER_HOME := $(CURDIR)/.venv/home
lint: export DATABASE_URL :=
lint: $(ALL)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/voxledger makemigrations --check --dry-run

wheel: $(ALL)
	.ci/wheel $(BIN)/python

bench: $(ALL)
	$(BIN)/python -m benchmarks.app $(BENCH_OPTIONS)

# Needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras pyproject.toml -o requirements-dev.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--constraint requirements-dev.txt pyproject.toml -o requirements.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed. : $(INPUTS) | $(BIN)/python
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	touch $@

.venv/installed.%: $(INPUTS) | $(BIN)/python
	$(BIN)/pip install --quiet --constraint requirements-dev.txt --editable ".[$*]"
	touch $@
