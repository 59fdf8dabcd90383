PYTHON ?= python3
BIN := .venv/bin
SOURCE := api loader queries analytics cli
# Strict mode links file by file, which lets mypy follow the folders under their installed names.
INSTALL := $(BIN)/pip install --quiet --config-settings editable_mode=strict --editable

.PHONY: demo test lint bench docs install FORCE

demo: install
	$(BIN)/ppi demo

test: lint
	scripts/install-programs
	$(BIN)/pytest

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(SOURCE)
	$(BIN)/lint-imports --no-logo

bench: .venv/bench.installed
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE -u PYTHONDONTWRITEBYTECODE $(BIN)/python -m benchmarks $(ARGS)

docs: install
	$(BIN)/python scripts/methods_page.py

install: .venv/product.installed

.venv/product.installed: pyproject.toml .venv/files
	$(INSTALL) .
	touch $@

.venv/%.installed: pyproject.toml .venv/files
	$(INSTALL) ".[$*]"
	touch $@

# Rewritten only when the list changes, which is when the links need making again.
.venv/files: FORCE | $(BIN)/pip
	@find $(SOURCE) -type f -not -path '*/__pycache__/*' | sort > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
