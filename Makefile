# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test slow slow-models slow-rest lint filter eval bench bench-models

demo: .venv/core
	$(BIN)/qajudge golden/general.jsonl -o .venv/demo.jsonl

test: .venv/test
	$(BIN)/pytest -q

# These need ollama and chromium on the PATH; .ci/run installs them. With -j2, the halves overlap.
slow: slow-models slow-rest

slow-models: .venv/slow
	$(BIN)/pytest -q -m models

slow-rest: .venv/slow
	$(BIN)/pytest -q -m 'slow and not models'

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

# Both need the public data: see docs/figures.md.
bench: .venv/core .venv-datatrove/ready
	$(BIN)/python benchmarks/rules_speed.py .venv-datatrove/bin/python
	for name in scale growth concurrency fit_words real_files planted repeats consistency; do \
		$(BIN)/python benchmarks/$$name.py || exit; done

bench-models: .venv/slow
	for name in fit_grounding nli_speed whole_set calibration downstream; do \
		$(BIN)/python benchmarks/$$name.py || exit; done

.venv-datatrove/ready:
	$(PYTHON) -m venv .venv-datatrove
	.venv-datatrove/bin/pip install --quiet datatrove orjson regex spacy
	@touch $@

.venv/core: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/test .venv/lint .venv/slow: .venv/%: .venv/core
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
