# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint filter eval

demo: .venv/core
	$(BIN)/qajudge golden/general.jsonl -o .venv/demo.jsonl

test: .venv/test
	$(BIN)/pytest -q

lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

filter: .venv/core
	$(if $(and $(IN),$(OUT)),,$(error Usage: make filter IN=pairs.jsonl OUT=kept.jsonl [ARGS=…]))
	$(BIN)/qajudge "$$IN" -o "$$OUT" $(ARGS)

eval: .venv/core
	$(BIN)/qajudge eval-precision --profile general --mode loose --min-accuracy 0.90
	$(BIN)/qajudge eval-precision --profile general --mode strict --min-accuracy 0.95
	$(BIN)/qajudge eval-precision --profile jw --mode loose --min-accuracy 0.90
	$(BIN)/qajudge eval-precision --profile jw --mode strict --min-accuracy 0.95

.venv/core: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/test .venv/lint: .venv/%: .venv/core
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
