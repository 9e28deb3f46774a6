# Everything is installed into .venv. `make PYTHON=/path/to/python ...` chooses the Python it is made from.

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$name && break; done)
VENV := .venv
BIN := $(VENV)/bin
WORKERS ?= 2
# In the order that tests/conftest.py gives, so that the browser is started once, and long files do not come last.
BY_FILE := --dist loadfile --no-loadscope-reorder
QUICK := tests/core tests/graphs tests/kit tests/sanssouci/test_rules.py tests/test_samples.py tests/test_transcripts.py \
	$(addprefix tests/fields_of_green/test_,abilities.py building.py draft.py harvesting.py sentences.py two_readings.py)

.PHONY: lab site quick test test-slow test-platforms test-install test-rest lint format lessons images transcripts pins chromium clean

# Open the start notebook in JupyterLab. ARGS go to JupyterLab: make lab ARGS=--port=9000
lab: $(VENV)/installed
	$(BIN)/gamekit lab notebooks $(ARGS)

# Build the static site into site/. See docs/site.md.
site: $(VENV)/installed-site
	$(BIN)/gamekit site site

# The linters, and the tests of the rules, the algorithms and the stored formats: about a minute.
quick: lint
	$(BIN)/pytest -q -n $(WORKERS) $(QUICK) $(ARGS)

# Unit tests, doctests, browser tests and every solved lesson. ARGS go to pytest: make test ARGS="-k harvest"
test: chromium
	$(BIN)/pytest -n $(WORKERS) $(BY_FILE) --nbval-lax --nbval-current-env -raR tests gamekit widgets \
		notebooks/solutions $(ARGS)

# Whole games in the browser, and whatever else is too slow for `make test`.
test-slow: chromium
	$(BIN)/pytest -n $(WORKERS) $(BY_FILE) -m slow -raR tests $(ARGS)

# The static site in Chromium, Firefox and WebKit, and the commands under Wine. See docs/platforms.md.
test-platforms: chromium
	$(BIN)/pytest -n $(WORKERS) $(BY_FILE) -m platforms -raR tests/test_wine.py \
		$(addprefix tests/browser/test_,site_lessons.py other_browsers.py page.py site.py) $(ARGS)

# Install from a wheel, from a git URL and as Binder does, and play in each. See docs/hosting.md.
test-install: chromium
	$(BIN)/pytest -n $(WORKERS) -m install -raR -v tests/browser/test_install.py $(ARGS)

# The three above in one run, which keeps both cores busy to the end.
test-rest: chromium
	$(BIN)/pytest -n $(WORKERS) $(BY_FILE) -m "slow or platforms or install" -raR --durations=20 tests $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Generate notebooks/ from the sources in lessons/. ARGS are lesson numbers: make lessons ARGS="2 3"
lessons: $(VENV)/installed-dev
	$(BIN)/python lessons/build.py $(ARGS)

# Take the pictures in docs/images/ anew, in a real JupyterLab.
images: chromium
	$(BIN)/python -m tests.support.images

# Record the seeded games in tests/transcripts/ anew, after a change of behaviour that is meant.
transcripts: $(VENV)/installed-dev
	$(BIN)/python -m tests.support.transcripts

# Pin Binder to the newest releases that pyproject.toml allows. Its image comes with `notebook`, which must
# move with JupyterLab.
pins: $(VENV)/installed-dev
	echo notebook | $(BIN)/uv pip compile --quiet --upgrade --no-annotate --custom-compile-command "make pins" \
		--python-version $(subst python-,,$(shell cat binder/runtime.txt)) --python-platform linux \
		pyproject.toml - --output-file binder/requirements.txt

# Where no Chromium starts, fetch Playwright's. If that fails too, the browser tests are skipped and say why.
chromium: $(VENV)/installed-dev
	-@$(BIN)/python -m tests.support.browser || $(BIN)/python -m playwright install chromium

clean:
	rm -rf $(VENV)

$(BIN)/pip:
	@$(or $(PYTHON),false) -c '$(NEW_ENOUGH)' || { echo "gamekit needs Python 3.11 or newer." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed-dev: EXTRAS := [dev]
$(VENV)/installed-site: EXTRAS := [site]
$(VENV)/installed $(VENV)/installed-dev $(VENV)/installed-site: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable ".$(EXTRAS)"
	$(BIN)/python -m compileall -q gamekit widgets
	@touch $(VENV)/installed $@
