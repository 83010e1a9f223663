# Needs only Python 3.11 or later. If uv is not installed, a private copy goes into .tools.
PYTHON ?= python3
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo .tools/bin/uv)
TOOLS := $(filter .tools/%,$(UV))
RUN := $(UV) run --locked

.PHONY: play test test-long check snapshots picture bench

play: $(TOOLS)
	$(RUN) --no-dev craps $(ARGS)

test: $(TOOLS)
	$(RUN) pytest -n auto --dist worksteal $(ARGS)

# Hypothesis marks its own tests.
test-long: export LONG = 1
test-long: export EXAMPLES ?= 100
test-long: export MONKEY_EVENTS ?= 3000
test-long: $(TOOLS)
	$(RUN) pytest -n auto --dist worksteal -m "long_run or hypothesis" $(ARGS)

check: $(TOOLS)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

snapshots: $(TOOLS)
	$(RUN) pytest tests/tui/test_snapshots.py --snapshot-update

picture: $(TOOLS)
	$(RUN) python -m tests.tui.picture docs

bench: $(TOOLS)
	$(RUN) --group bench python -m benchmarks $(ARGS)

# Debian's Python can come without venv, and then pip alone will do.
.tools/bin/uv:
	$(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv \
		|| { rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv; }
