# Needs only make and Python 3.11 or later. Everything else is set up here, inside the checkout.
PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
WORKERS ?= 1
# For each of the two runs of pytest. Tests also wait, so four processes keep two cores busy.
JOBS ?= 2
# Not `?=`: some shells export these names. `make run HOST=0.0.0.0` still works.
HOST =
DOMAIN =

# Some images set it, and every test process would then compile the whole project.
unexport PYTHONDONTWRITEBYTECODE

BIN := $(VENV)/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/python -m pytest --numprocesses $(JOBS) --dist worksteal
JS_TOOLS := @biomejs/biome@2.6.11 typescript@7.1.2
WITH_NODE := PATH="$(CURDIR)/.tools/node_modules/.bin:$(CURDIR)/.tools/node/bin:$$PATH"

.PHONY: run setup install check lint format bench constraints
.PHONY: test test-js test-python test-browser test-cross-browser compile-solver

run: setup
	@exec $(BIN)/golf serve --port $(PORT) --workers $(WORKERS) \
		$(if $(HOST),--host $(HOST)) $(if $(DOMAIN),--domain $(DOMAIN))

# Only what the site needs, for `golf service` and for upgrades.
setup: $(VENV)/.run

install: $(VENV)/.develop

test:
	@$(MAKE) --no-print-directory -j2 test-js test-python test-browser

test-js: .tools/.installed
	$(WITH_NODE) node --test --test-reporter=dot tests/js

test-python: compile-solver
	$(PYTEST)

# Synchronous Playwright needs a run of its own.
test-browser: compile-solver
	$(BIN)/python -m tests.support.chromium
	$(PYTEST) tests/browser

# Once for all workers, and before any test waits for it.
compile-solver: $(VENV)/.develop
	$(BIN)/python -c 'from game.solver.warmup import warm_up; warm_up()'

# The main journeys in Firefox and WebKitGTK, and a game by screen reader. .ci/run names the Debian
# packages that they need. One at a time, since a user can run only one Orca.
test-cross-browser: compile-solver .tools/geckodriver
	$(BIN)/python -m pytest tests/cross_browser

# For every edit: the linters, and the tests that need no server and no browser.
check: lint test-js
	$(PYTEST) -m 'not slow' --ignore tests/hosting

lint: $(VENV)/.develop .tools/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(WITH_NODE) biome ci --colors=off --error-on-warnings
	$(BIN)/golf protocol_types --check
	$(WITH_NODE) tsc

format: $(VENV)/.develop .tools/.installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/golf protocol_types
	$(WITH_NODE) biome check --write

bench: $(VENV)/.develop
	$(BIN)/python -m benchmarks

# Pin the newest versions that pyproject.toml allows, for every supported Python.
constraints: $(VENV)/.run
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml

$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Name one: make PYTHON=python3.12 ..."; exit 1; }
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.run: $(VENV)/.created pyproject.toml constraints.txt
	@echo "Installing the site's libraries into $(VENV); the first time takes a minute."
	@$(PIP_INSTALL) -e .
	@touch $@

$(VENV)/.develop: $(VENV)/.run
	@echo "Installing the test and lint tools into $(VENV)."
	@$(PIP_INSTALL) -e '.[test,lint]'
	@touch $@

.tools/geckodriver: | $(VENV)/.run
	@mkdir -p .tools
	$(BIN)/python -P golfsite/embedded/fetch.py "$(CURDIR)/$@" geckodriver

# Only the JavaScript linters and tests need Node. Without one on PATH, conda-forge's is fetched.
.tools/.installed: Makefile | $(VENV)/.run
	@mkdir -p .tools
	@$(WITH_NODE) npm --version >/dev/null 2>&1 || \
		$(BIN)/python -P golfsite/embedded/fetch.py "$(CURDIR)/.tools/node" 'nodejs>=20'
	$(WITH_NODE) npm install --prefix .tools --silent --no-audit --no-fund --save-exact $(JS_TOOLS)
	@touch $@
