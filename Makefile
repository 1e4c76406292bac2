PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench arena tune pictures lock

# `make run LAN=1` lets phones take seats. ARGS passes other flags, such as ARGS="--port 9000".
run: .venv/run-installed
	$(BIN)/wartable serve $(if $(filter-out 0,$(LAN)),--lan) $(ARGS)

test: .venv/dev-installed
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench-installed
	$(BIN)/python -m benchmarks $(ARGS)

# ARGS names a ruleset, such as ARGS=warfare4e.
arena: .venv/dev-installed
	$(BIN)/python -m benchmarks.arena $(ARGS)

tune: .venv/tune-installed
	$(BIN)/python -m benchmarks.tuner $(ARGS)

# Takes the manual's pictures again. ARGS may name some of the walks, such as ARGS=first_war.
pictures: .venv/dev-installed
	$(BIN)/python -m scripts.take_pictures $(ARGS)

# Pins whatever is installed in .venv.
lock:
	$(BIN)/pip list --format freeze --exclude wartable --exclude pip --exclude setuptools > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".$(if $(filter run,$*),,[$*])"
	touch $@
