# Targets for working on the generator itself.
DEVELOPING := .venv/.developing
COMPILE := .venv/bin/uv pip compile --quiet --universal --python .venv --no-header --no-annotate
# The tests' frames are small and the workers fill the cores, so more threads only cost time.
PYTEST := OPENBLAS_NUM_THREADS=1 POLARS_MAX_THREADS=1 .venv/bin/pytest --dist loadfile --no-loadscope-reorder

LINTER := .venv/bin/python -m tests.support.tools

.PHONY: test-release lint format bench lock chromium

# A third worker uses the time that the others spend waiting for a browser or a site.
test: lint chromium
	$(PYTEST) --numprocesses 3 -m "not release"

test-release: chromium
	$(PYTEST) --numprocesses 2 -m release

check: lint
	$(PYTEST) --numprocesses 2 --quiet -m "not slow" --ignore tests/browser -r fE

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
