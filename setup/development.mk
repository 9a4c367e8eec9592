# Targets for working on the generator itself.
DEVELOPING := .venv/.developing
COMPILE := .venv/bin/uv pip compile --quiet --universal --python-version 3.13 --no-header --no-annotate
# tests/conftest.py says which tests must share a worker.
PYTEST := OPENBLAS_NUM_THREADS=1 .venv/bin/pytest --numprocesses 2 --dist loadgroup

LINTER := .venv/bin/python -m tests.support.linters

.PHONY: lint format bench lock chromium

test: lint chromium
	$(PYTEST)

# Its frames are small and each worker has a core, so more polars threads only cost time.
check: lint
	POLARS_MAX_THREADS=1 $(PYTEST) --quiet -m "not slow" -r fE

lint: $(DEVELOPING)
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/lint-imports --no-logo
	.venv/bin/mypy
	$(LINTER) actionlint .github/workflows/*.yml
	$(LINTER) biome check --error-on-warnings

format: $(DEVELOPING)
	.venv/bin/ruff format
	$(LINTER) biome check --write

bench: $(DEVELOPING) chromium
	.venv/bin/python -m bench $(ONLY)

lock: $(DEVELOPING)
	$(COMPILE) pyproject.toml --output-file setup/requirements.txt
	$(COMPILE) --group dev --constraint setup/requirements.txt --output-file setup/requirements-dev.txt

chromium: $(DEVELOPING)
	@.venv/bin/python -m tests.support.chromium

$(DEVELOPING): $(INSTALLED) setup/requirements-dev.txt
	@$(PYTHON) setup/bootstrap.py dev
