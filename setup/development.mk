# Targets for working on the generator itself.
DEVELOPING := .venv/.developing
COMPILE := .venv/bin/uv pip compile --quiet --universal --python-version 3.13 --no-header --no-annotate

.PHONY: lint bench lock chromium

test: lint chromium
	.venv/bin/pytest

lint: $(DEVELOPING)
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy

bench: $(DEVELOPING) chromium
	.venv/bin/python -m bench $(ONLY)

lock: $(DEVELOPING)
	$(COMPILE) pyproject.toml --output-file setup/requirements.txt
	$(COMPILE) --group dev --constraint setup/requirements.txt --output-file setup/requirements-dev.txt

chromium: $(DEVELOPING)
	@.venv/bin/python -m tests.support.chromium

$(DEVELOPING): $(INSTALLED) setup/requirements-dev.txt
	@$(PYTHON) setup/bootstrap.py dev
	@touch $@
