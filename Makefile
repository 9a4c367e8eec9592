# `make` sets everything up under .tools/ and .venv/, then builds _site/.
# Found from outside this folder, where pyenv would insist on the Python that set-up is to install.
PYTHON ?= "$$(cd / && python3 -c 'import sys; print(sys.executable)')"
SMALLSAMPLE := .venv/bin/smallsample
INSTALLED := .venv/.installed
MAKEFLAGS += --no-print-directory

.PHONY: site setup serve fetch test check clean
.NOTPARALLEL:

site: $(INSTALLED)
	@$(SMALLSAMPLE) build

setup: $(INSTALLED)

serve fetch: $(INSTALLED)
	@$(SMALLSAMPLE) $@

clean:
	rm -rf _site build .quarto

# A newer date only starts the script, which installs nothing unless the contents differ.
$(INSTALLED): _quarto.yml .python-version setup/bootstrap.py $(wildcard setup/requirements*.txt setup/*.whl pyproject.toml)
	@$(PYTHON) setup/bootstrap.py

# The generator's own checkout has tests. Any other site is tested by building it.
ifneq ($(wildcard setup/development.mk),)
include setup/development.mk
else
test check: site
endif
