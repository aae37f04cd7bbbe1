# Every target installs what it needs into .tools and .venv. Python, a C compiler and make suffice.

PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --quiet --all-extras
ARGS ?=
PYTEST := pytest --numprocesses auto --dist worksteal -p no:schemathesis
BIOME := npx --yes @biomejs/biome@2.6.12
TSC := npx --yes --package typescript@5.9.3 tsc
# Quicker, but a report does not say where the memory was allocated or freed.
ASAN_OPTIONS ?= detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16
COMPILED := $(subst /,.,$(patsubst src/%.pyx,%,$(wildcard src/kingsafe/*/*.pyx)))

.PHONY: ready run dependencies install test quick soak lint lint-types lint-page format format-page docs stubs sanitize-build sanitize installs bench strength clean

# The command line, for example: make run ARGS="play"
run: ready
	@$(UV) run --quiet --no-default-groups kingsafe $(or $(ARGS),analyse "4k3/8/8/8/1b6/2N5/8/4K3 w" --why Nd5)

# Everything but Kingsafe itself, which takes the time.
dependencies: $(UV)
	$(UV) sync --all-extras --no-install-project

install: ready
	$(UV) sync --all-extras

test: ready
	@echo "Running every test, which takes about eight minutes on two cores." >&2
	$(RUN) $(PYTEST) $(ARGS)

# A lightly optimised build, without the slow tests and those on PostgreSQL.
quick: ready
	KINGSAFE_BUILD=quick $(RUN) $(PYTEST) -m "not slow and not soak" $(ARGS)

# Kills the service a hundred times over, and runs the long forms of the seeded tests.
soak: ready
	$(RUN) $(PYTEST) -m soak $(ARGS)

# The page's main path in an installed Firefox. The other tests use Chromium.
.PHONY: firefox
firefox: ready
	$(RUN) pytest tests/page/in_firefox.py $(ARGS)

lint: ready lint-types
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) python -m mypy.stubtest $(COMPILED) --mypy-config-file pyproject.toml
	$(RUN) lint-imports --no-logo

# It needs nothing compiled.
lint-types: $(UV)
	$(RUN) python scripts/native_stub.py
	$(RUN) mypy
	$(RUN) mypy tests/chess/typed_program.py

# The page's JavaScript and CSS. Only this and format-page need Node.
lint-page:
	$(BIOME) check --error-on-warnings
	$(TSC)

format-page:
	$(BIOME) check --write

format: ready
	$(RUN) ruff check --fix
	$(RUN) ruff format

# The manual and the API reference, as a site in build/docs. A broken link is an error.
docs: ready
	$(RUN) sphinx-build --quiet --fail-on-warning --fresh-env docs build/docs

# Rewrites the type stubs of the kernel and the package from their source.
stubs: ready
	$(RUN) python scripts/kernel_stub.py
	$(RUN) python -m scripts.package_stub
	$(RUN) python -m scripts.chess_stub

sanitize-build: $(UV)
	$(RUN) env KINGSAFE_BUILD=sanitize python setup.py --quiet build --build-base build/sanitize --build-lib build/sanitize/lib

# Runs the tests on a separate build under AddressSanitizer and UBSan.
sanitize: sanitize-build
	$(RUN) env PYTHONPATH=build/sanitize/lib PYTHONMALLOC=malloc ASAN_OPTIONS=$(ASAN_OPTIONS) \
		LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)" \
		$(PYTEST) --capture=sys $(ARGS)

# Fuzzes each target for a set time, for example: make fuzz TARGETS="fen pgn" SECONDS=600
# It needs clang. The last of its flags lets pass the `NULL + 0` in the C that Cython writes.
.PHONY: fuzz
fuzz: TARGETS = $(basename $(notdir $(wildcard fuzz/targets/[a-z]*.py)))
fuzz: SECONDS = 60
fuzz: $(UV)
	$(RUN) --group fuzz env KINGSAFE_BUILD=sanitize CC=clang \
		CFLAGS="-fsanitize=fuzzer-no-link -fno-delete-null-pointer-checks" \
		python setup.py --quiet build --build-base build/fuzz --build-lib build/fuzz/lib
	for target in $(TARGETS); do \
		$(RUN) --group fuzz env PYTHONPATH=build/fuzz/lib PYTHONMALLOC=malloc ASAN_OPTIONS=$(ASAN_OPTIONS) \
			LD_PRELOAD="$$(echo $(abspath .venv)/lib/*/site-packages/asan_with_fuzzer.so)" \
			python -m fuzz $$target build/fuzz/corpus -max_total_time=$(SECONDS) $(ARGS) || exit; \
	done

# Builds a wheel from the sdist, and tries it and each extra outside the checkout.
installs: $(UV)
	UV=$(abspath $(UV)) scripts/try_installs.sh

# Each builds for another machine or Python, and runs the tests there.
.PHONY: arm windows free-threaded oldest
arm windows free-threaded oldest: $(UV)
	UV=$(abspath $(UV)) $(RUN) python scripts/try_machine.py $@ $(ARGS)

bench: ready
	$(RUN) --group bench python -m benchmarks $(ARGS)

strength: ready
	$(RUN) --group bench python -m benchmarks.strength $(ARGS)

clean:
	rm -rf .tools .venv build dist uv.lock src/*.egg-info
	find src -name '*.so' -delete

# uv builds in silence, so say what the wait is for.
ready: $(UV)
ifeq ($(wildcard src/kingsafe/kernel/core.*.so src/kingsafe/kernel/core.*.pyd),)
	@echo "Installing into .venv and compiling, once. It takes about two minutes on two cores." >&2
endif

$(UV):
	@echo "Installing uv into .tools." >&2
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check \
		"uv$$(sed -n 's/^required-version = "\(.*\)"/\1/p' pyproject.toml)"
