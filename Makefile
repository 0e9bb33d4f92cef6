PYTHON ?= python3
TASKS := test lint benchmark charts
# Any other goal is a study, which `pickworth run` knows by name.
TARGETS := paper $(filter-out paper $(TASKS) .venv/%,$(MAKECMDGOALS))
INSTALL := .venv/bin/uv pip install --quiet --python .venv --compile-bytecode -c requirements.lock
export PICKWORTH_MIRROR ?= $(wildcard ../shared/data)

.PHONY: $(TARGETS) $(TASKS)

# ARGS go to `pickworth run`: make market ARGS=--verbose
$(TARGETS): .venv/.run
	@.venv/bin/pickworth run $@ $(ARGS)

test: .venv/.dev
	.venv/bin/pytest --numprocesses auto --dist loadfile $(ARGS)

lint: .venv/.dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/snakefmt --check Snakefile workflow
	.venv/bin/snakemake --lint

benchmark: .venv/.dev
	.venv/bin/python benchmarks/run.py $(ARGS)

# Refit all that ships in the package.
charts: .venv/.run
	.venv/bin/pickworth run all
	for fit in src/pickworth/fitted/*; do cp results/charts/$${fit##*/} $$fit; done

.venv/.run: pyproject.toml requirements.lock
	@$(PYTHON) .ci/supported.py
	@echo "Installing pickworth in .venv" >&2
	@$(PYTHON) -m venv .venv
	@.venv/bin/pip install --quiet uv==0.14.0
	@$(INSTALL) -e ".[games,web]"
	@.venv/bin/python -m compileall -q src
	@touch $@

.venv/.dev: .venv/.run
	$(INSTALL) -e ".[dev]"
	! command -v npm >/dev/null || npm install --silent --no-save --prefix .venv axe-core@4.14.1
	touch $@
