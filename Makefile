PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SET_UP := $(PYTHON) scripts/set_up.py $(VENV)
PYTEST := $(BIN)/python -m pytest -q -n auto --dist worksteal

.PHONY: run test quick lint bench arena tune pictures lock dev

# `make run LAN=1` starts it open to the room. ARGS passes other flags, such as ARGS="--port 9000".
run:
	@$(PYTHON) scripts/start.py $(if $(filter-out 0,$(LAN)),--lan) $(ARGS)

# Many tests start Wartable in a process of its own, which would compile it again where bytecode is not kept.
test: dev
	$(BIN)/python -m compileall -q src
	$(PYTEST) $(ARGS)

quick: dev
	$(PYTEST) -m "not browser and not slow" $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench:
	@$(SET_UP) bench
	$(BIN)/python -m benchmarks $(ARGS)

# ARGS names a ruleset, such as ARGS=warfare4e.
arena: dev
	$(BIN)/python -m benchmarks.arena $(ARGS)

tune:
	@$(SET_UP) tune
	$(BIN)/python -m benchmarks.tuner $(ARGS)

# Takes the manual's pictures again. ARGS may name some of the walks, such as ARGS=first_war.
pictures: dev
	$(BIN)/python -m scripts.take_pictures $(ARGS)

# Pins whatever is installed.
lock:
	$(BIN)/pip list --format freeze --exclude wartable --exclude pip --exclude setuptools > constraints.txt

dev:
	@$(SET_UP) dev
