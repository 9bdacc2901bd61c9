PYTHON ?= python3

.PHONY: play serve test bench pictures

play: .venv/ready
	@.venv/bin/dicehall

serve: .venv-web/ready
	@.venv-web/bin/dicehall serve

test: .venv-dev/ready
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/mypy
	.venv-dev/bin/lint-imports
	.venv-dev/bin/python -m compileall -q src  # Or each of many starts may compile it.
	.venv-dev/bin/pytest -n auto

bench pictures: export PYTHONPATH = tests

# `make bench ONLY=play` runs one part.
bench: .venv-dev/ready
	@.venv-dev/bin/python -m pip install --quiet --disable-pip-version-check -e ".[bench]"
	.venv-dev/bin/python -m bench $(ONLY)

pictures: .venv-dev/ready
	.venv-dev/bin/python scripts/terminal_picture.py
	.venv-dev/bin/python scripts/browser_pictures.py
	.venv-dev/bin/python scripts/example_runs.py
	.venv-dev/bin/dicehall odds easy-win --plot docs/pictures/money.png
	.venv-dev/bin/dicehall odds pass-or-roll --plot docs/pictures/win-map.png

.venv/ready: EXTRAS =
.venv-web/ready: EXTRAS = [web]
.venv-dev/ready: EXTRAS = [dev]

%/ready: pyproject.toml
	@echo "Setting up $* (first time only)..."
	@$(PYTHON) -m venv $*
	@$*/bin/python -m pip install --quiet --disable-pip-version-check -e ".$(EXTRAS)"
	@touch $@
