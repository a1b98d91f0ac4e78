# Each target does its own set-up. It needs Python 3.11 or newer; uv is installed under .tools/ if it is not on PATH.

PYTHON ?= python3
LOCAL_UV := .tools/bin/uv
UV := $(or $(shell command -v uv),$(LOCAL_UV))
BIN := .venv/bin

export UV_PROJECT_ENVIRONMENT := .venv
ifeq ($(origin PYTHON),command line)
export UV_PYTHON := $(PYTHON)
endif
# Trust the certificates that the system trusts, as a network that inspects TLS requires.
export UV_SYSTEM_CERTS ?= true

# --inexact leaves alone what another target has installed.
SYNC = "$(UV)" sync --locked --inexact $(if $(wildcard $(BIN)/gofer),--quiet)
# Whether any of the three places that settings come from names a database.
CONFIG = $(or $(GOFER_HOME),$(HOME)/.gofer)/config.toml
POSTGRES = $(value GOFER_DATABASE_URL)$(shell grep -ilsE '^ *(export +)?(GOFER_)?database_url *=' .env "$(CONFIG)")

.PHONY: run serve test bench lint studio notebook train install install-dev uv

run: install
	@$(BIN)/gofer $(ARGS)

serve: install
	@$(BIN)/gofer serve $(ARGS)

# One more than there are cores, since the tests often wait for a server or a browser.
WORKERS = $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)
# Tests start many interpreters, and each would compile all the source if Python might not cache it.
test: install-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses $(WORKERS) --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

# Each prints its figures, and the run fails at the end if any has missed a target.
BENCH = turns long_list page startup load
bench: install-dev
	@for name in $(BENCH); do echo "== $$name"; PYTHONPATH=. $(BIN)/python benchmarks/$$name.py || missed=1; done; \
		exit $${missed:-0}

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Left to itself, the server sends every run to LangSmith as soon as it finds an API key.
studio: install-dev
	LANGSMITH_TRACING=$${LANGSMITH_TRACING:-false} LANGGRAPH_CLI_NO_ANALYTICS=1 LANGGRAPH_NO_VERSION_CHECK=1 \
		$(BIN)/langgraph dev $(ARGS)

notebook: install-dev
	"$(UV)" run --no-sync --with jupyterlab jupyter lab notebooks/tour.ipynb $(ARGS)

train: uv
	$(if $(DATA),,$(error Name the folder that holds utterances/, confirmations/ and calendar/: make train DATA=DIR))
	"$(UV)" run --locked --no-default-groups --with torch,onnx,safetensors,platformdirs python -m training --data "$(DATA)" $(ARGS)

install: uv
	@$(SYNC) --no-default-groups $(if $(POSTGRES),--extra postgres)

install-dev: uv
	@$(SYNC)

uv: $(filter $(LOCAL_UV),$(UV))

$(LOCAL_UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Gofer needs Python 3.11 or newer. If yours is not $(PYTHON), name it: make PYTHON=python3.12" >&2; exit 1; }
	@echo "Installing uv under .tools/" >&2
	@if $(PYTHON) -c 'import ensurepip' 2>/dev/null; then \
		$(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet --disable-pip-version-check uv; \
	elif $(PYTHON) -m pip --version >/dev/null 2>&1; then \
		$(PYTHON) -m pip install --quiet --disable-pip-version-check --upgrade --target .tools uv; \
	else \
		echo "$(PYTHON) has neither venv nor pip. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; \
	fi
