PYTHON ?= python3
BIN := .venv/bin
# The art is baked on installing, so whatever names a piece of it is a reason to install again.
ART := core/render/scene/looks.py core/render/scene/coverings.py core/render/scene/fittings.py app/sound/cues.py app/sound/music/tracks.py tools/bake_art.py $(wildcard core/catalog/*.py tools/myths/*.py tools/props/*.py)
# Where Python is told to write no bytecode, every start would otherwise compile the game again.
COMPILE := $(BIN)/python -m compileall -q hellcast app core levels widgets

.PHONY: play test lint bench pictures

play: .venv/.game
	$(BIN)/hellcast $(ARGS)

test: .venv/.tools
	@$(COMPILE)
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.game
	@$(COMPILE)
	$(BIN)/python -m tools.bench $(ARGS)

pictures: .venv/.tools
	$(BIN)/python -m tools.pictures

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hellcast needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.game: pyproject.toml $(ART) | $(BIN)/pip
	@echo "Installing into .venv; the first time takes about a minute."
	$(BIN)/pip install --quiet --editable .
	@$(COMPILE)
	$(BIN)/hellcast doctor --prepare
	@touch $@

.venv/.tools: pyproject.toml $(ART) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.game
