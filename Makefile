# Each target does its own set-up. docs/contributing/index.md gives the same steps for Windows.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Most installed modules are never imported. Only what labs import is compiled, since a lab writes no bytecode.
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable
# Containers often set this, and every command would then compile its libraries afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: site serve test lint bench setup constraints study study-check

# Without the browser's packages the site still builds, and says what it lacks.
site: $(VENV)/installed
	-@$(MAKE) --silent .vendor
	$(BIN)/course build

serve: $(VENV)/installed .vendor
	$(BIN)/course serve

test: setup
	$(BIN)/pytest -n auto --dist worksteal

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run lint

# Wants an idle machine, and takes about three quarters of an hour.
bench: setup site
	$(BIN)/python benchmarks/toolkit.py
	$(BIN)/python benchmarks/intervals.py
	$(BIN)/python benchmarks/gate.py
	$(BIN)/python benchmarks/report.py
	$(BIN)/python benchmarks/scores.py
	$(BIN)/python benchmarks/judge.py
	$(BIN)/python benchmarks/browser.py
	$(BIN)/python benchmarks/build.py

# The Canary Study takes about an hour of one core, and resumes if interrupted. Its check takes minutes.
STUDY_VENV ?= .venv-study
study: $(STUDY_VENV)/installed
	$(STUDY_VENV)/bin/python -m study run $(OPTIONS)

study-check: $(STUDY_VENV)/installed
	$(STUDY_VENV)/bin/python -m study check $(OPTIONS)

$(STUDY_VENV)/installed: pyproject.toml constraints.txt
	test -x $(STUDY_VENV)/bin/pip || $(PYTHON) -m venv $(STUDY_VENV)
	$(STUDY_VENV)/bin/python -m pip install --quiet --constraint constraints.txt --editable '.[study]'
	touch $@

setup: $(VENV)/developing .vendor

# Needs uv. It keeps every pin that pyproject.toml still allows.
UV ?= uv
constraints:
	$(UV) pip compile --quiet --universal --python-version 3.11 --extra dev --extra inspect --no-annotate \
		--no-emit-package measured-defence --custom-compile-command "make constraints" \
		--output-file constraints.txt pyproject.toml

$(VENV)/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	$(BIN)/python -m compileall -q -j 0 -x /tests/ src $(VENV)/lib/*/site-packages/numpy
	touch $@

$(VENV)/developing: $(VENV)/installed
	$(INSTALL) '.[dev]'
	touch $@

.vendor: package-lock.json src/coursekit/browser/vendoring.py src/coursekit/browser/packing.py | $(VENV)/installed
	$(BIN)/course setup
