PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
IN_VENV := PATH="$(abspath $(BIN)):$$PATH"
SOURCES := $(shell find cpp python -type f -not -name '*.pyc') CMakeLists.txt pyproject.toml
CPP_FILES := $(shell find cpp examples r/src -name '*.[ch]pp' -o -name '*.[ch]')
VERSION = $(shell sed -n 's/^Version: //p' r/DESCRIPTION)
BUILD_REQUIREMENTS = $(shell $(PYTHON) -c "import shlex, tomllib; \
	print(shlex.join(tomllib.load(open('pyproject.toml', 'rb'))['build-system']['requires']))")

.PHONY: demo test lint format generated digest manual platforms sanitize wheel r-tarball r-check \
	benchmark clean

demo: $(VENV)/installed
	$(BIN)/mixwell fit examples/floods.csv

test: $(VENV)/installed
	$(BIN)/python -m pytest -q -rs

lint: $(VENV)/installed $(VENV)/group-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/air format --check .
	$(BIN)/clang-format --dry-run --Werror $(CPP_FILES)
	$(BIN)/python tools/tidy.py

format: $(VENV)/group-lint
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	$(BIN)/air format .
	$(BIN)/clang-format -i $(CPP_FILES)

# The type stub, the table of families and R's constructors, which derive from the engine's registry.
generated: $(VENV)/installed
	$(BIN)/python -m tools.from_registry

# Records the bits that the engine gives now, and names the cases that moved.
digest: $(VENV)/installed
	$(BIN)/python tools/digest.py

manual: $(VENV)/installed $(VENV)/group-manual
	$(BIN)/sphinx-build -q -E -W --keep-going docs build/manual

# The proof with other compilers and CPUs. .ci/run lists the Debian packages that it needs, but for
# libc++-16-dev and libc++abi-16-dev.
platforms: platform-aarch64 platform-clang platform-old-x86

platform-%: $(VENV)/installed
	$(IN_VENV) tools/platform.sh $*

sanitize: sanitize-address sanitize-thread

sanitize-%: $(VENV)/installed
	$(IN_VENV) tools/sanitize.sh $*

# Puts the sdist and a repaired wheel into dist, and tries the wheel in a clean environment.
wheel: $(VENV)/group-wheel
	$(IN_VENV) tools/wheel.sh

# Puts the R package, with the engine and its headers, into dist.
r-tarball:
	PYTHON=$(PYTHON) sh r/tools/build-tarball.sh

r-check: r-tarball $(VENV)/ready
	$(IN_VENV) R CMD check --no-manual --output=build dist/mixwell_$(VERSION).tar.gz
	! grep -E '^Status:.*(ERROR|WARNING)' build/mixwell.Rcheck/00check.log

# Also needs R with mixtools, mclust, evd, flexmix and survival.
benchmark: $(VENV)/installed $(VENV)/group-benchmark
	$(BIN)/python benchmarks/run.py

clean:
	rm -rf build $(VENV)

# The build folder is kept, so that a change recompiles only what it touches.
$(VENV)/installed: $(SOURCES) $(VENV)/group-test
	$(IN_VENV) $(BIN)/pip install -q --no-build-isolation -C build-dir=build/python .
	touch $@

$(VENV)/group-%: $(VENV)/ready
	$(BIN)/pip install -q --group $*
	touch $@

$(VENV)/ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q --upgrade "pip>=25.1" cmake ninja $(BUILD_REQUIREMENTS)
	touch $@

.PRECIOUS: $(VENV)/group-%
