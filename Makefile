# Each target sets up what it needs in .venv. Pass flags with ARGS, as in: make run ARGS="--port 9000"

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
TEMPLATES := templates tests/third_game/templates
STATIC := $(wildcard $(foreach app,* games/* tests/third_game/games/*,$(app)/static/*/*.css $(app)/static/*/*.js))
STATIC += $(wildcard templates/*/*.css)

LIVE_TESTS := tests/browser tests/install
# The tests start many processes, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-live test-slow test-postgres release-check bench keep-release lint format

run: .venv/.product
	@exec $(BIN)/cardclub serve --demo $(ARGS)

test: .venv/.tools
	$(BIN)/pytest --numprocesses 2 -m "not slow and not release" $(addprefix --ignore=,$(LIVE_TESTS)) $(ARGS)

# The tests that run the product as processes, and drive it over HTTP and in Chromium.
test-live: .venv/.tools
	$(BIN)/pytest --numprocesses 3 -m "not release" $(LIVE_TESTS) $(ARGS)

test-slow: .venv/.tools
	$(BIN)/pytest --numprocesses 2 -m slow $(ARGS)

# The tests that touch the database, again, on the server that TEST_POSTGRES_URL names.
test-postgres: .venv/.tools
	TEST_DATABASE=postgres $(BIN)/pytest --numprocesses 2 \
		-m "django_db and not release and (not slow or about_the_database)" $(ARGS)

# What .ci/run leaves out. With CI set, a test that lacks its server fails, and is not skipped.
release-check: .venv/.tools
	CI=true $(BIN)/pytest --numprocesses 3 -m release $(ARGS)
	TEST_DATABASE=postgres $(BIN)/pytest --numprocesses 2 -m "django_db and slow and not about_the_database"

# See docs/performance.md. ARGS=--help lists its parts.
bench: .venv/.tools
	$(BIN)/python -m bench $(ARGS)

# Once for each version: its data and schema, which every later one is tested against.
keep-release: .venv/.tools
	$(BIN)/pytest tests/releases/make.py --override-ini python_functions=keep_this_release

lint: .venv/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint --lint --check $(TEMPLATES)
	@$(DENO) lint --quiet $(filter %.js,$(STATIC))
	@$(DENO) fmt --quiet --line-width 100 --check $(STATIC)
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.tools
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/djlint --reformat --warn --quiet $(TEMPLATES)
	@$(DENO) fmt --quiet --line-width 100 $(STATIC)

$(BIN)/pip:
	$(if $(PYTHON),,$(error Cardclub needs Python 3.11 or later))
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | $(BIN)/pip
	@echo "Installing Cardclub into .venv. It takes a minute or two, this once."
	@$(INSTALL) .
	@touch $@

.venv/.tools: pyproject.toml | $(BIN)/pip
	@echo "Installing Cardclub and its development tools into .venv ..."
	@$(INSTALL) '.[dev]'
	@touch $@ .venv/.product
