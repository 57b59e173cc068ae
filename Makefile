PREFIX ?= $(HOME)/.local
DESTDIR ?=

BIN := $(CURDIR)/.build/release
# Without the last flag, finding types by their mangled names takes a sixth of a run of ctl.
RELEASE := scripts/choose-linking swift build --configuration release --static-swift-stdlib $(SWIFT_FLAGS) \
	-Xswiftc -Xfrontend -Xswiftc -disable-concrete-type-metadata-mangled-name-accessors
TEST := VIGIL_BINARIES="$(BIN)" swift test $(SWIFT_FLAGS)
RESULTS := .build/test-results
BIOME := PATH="$$PATH:$(CURDIR)/.build/conda/biome/bin" biome
SWIFT_FILES := Package.swift Sources Tests Examples Benchmarks

.PHONY: build run install uninstall dist deb test test-app release2 test-mixed test-system test-upgrade test-desktops torture fuzz bench lint format generate examples clean

build:
	@scripts/install-packages build
	$(RELEASE) --product vigild
	$(RELEASE) --product ctl
	$(RELEASE) --product vigil-app
	$(RELEASE) --product vigil-tray
	scripts/build-app "$(BIN)"

run: build
	@scripts/run "$(BIN)"

install: build
	@scripts/install install "$(BIN)" "$(PREFIX)" "$(DESTDIR)"

uninstall:
	@scripts/install uninstall "$(BIN)" "$(PREFIX)" "$(DESTDIR)"

dist: build
	@scripts/build-dist "$(BIN)"

deb: build
	@scripts/install-packages deb
	@scripts/build-deb "$(BIN)"

# The suites named Outside… read others' files, and run only if VIGIL_OUTSIDE names their folder.
test: build test-app
	@scripts/install-packages test
	@scripts/fetch-conda
	@scripts/make-venv
	PATH="$$PATH:$(CURDIR)/.build/conda/ntfy/bin:$(CURDIR)/.build/venv/bin" $(TEST) --skip TortureTests --skip MixedReleaseTests \
		$(if $(VIGIL_OUTSIDE),,--skip 'CoreTests\.Outside') --xunit-output $(RESULTS)/all.xml
	@scripts/report-skipped $(RESULTS)/app.xml $(RESULTS)/all-swift-testing.xml

# The app in real browsers. ONLY=words chooses tests by name.
test-app: build
	@scripts/install-packages browsers
	@scripts/fetch-conda
	scripts/test-app "$(BIN)" --junit-xml $(RESULTS)/app.xml $(if $(ONLY),-k "$(ONLY)")

# Builds release 2 from the repository's history, to sync with it and to measure against it.
RELEASE2 := $(CURDIR)/.build/release2
release2:
	[ -d "$(RELEASE2)" ] || { mkdir "$(RELEASE2)" && git archive f4be937 | tar -x -C "$(RELEASE2)"; }
	$(MAKE) -C "$(RELEASE2)" build

test-mixed: build release2
	@scripts/install-packages test
	VIGIL_RELEASE2="$(RELEASE2)/.build/release" $(TEST) --filter MixedReleaseTests

# Needs root.
test-system: dist deb
	@scripts/install-packages system
	@scripts/fetch-conda
	Tests/System/run $(ONLY)

# The same for the package's upgrade of a running release 2.
test-upgrade: release2
	$(MAKE) -C "$(RELEASE2)" deb
	$(MAKE) test-system ONLY=upgrade

# The same for the icon in real Plasma and GNOME, which it installs.
test-desktops:
	@scripts/install-packages desktops
	$(MAKE) test-system ONLY=desktops

# SCALE=short is the version that CI runs.
SCALE ?= full
torture: build
	@scripts/install-packages test
	VIGIL_TORTURE=$(SCALE) $(TEST) --filter TortureTests --no-parallel
	$(if $(filter full,$(SCALE)),VIGIL_SYNC_SEEDS=10000 VIGIL_APP_SEEDS=1000 $(TEST) --filter SimulationTests)
	scripts/fuzz $(if $(filter full,$(SCALE)),180,20)

bench: build release2
	@scripts/install-packages bench
	@scripts/install-packages browsers
	@scripts/make-venv
	@scripts/fetch-conda
	$(RELEASE) --product vigil-bench
	PATH="$$PATH:$(CURDIR)/.build/conda/ntfy/bin" VIGIL_BINARIES="$(BIN)" \
		VIGIL_RELEASE2="$(RELEASE2)/.build/release" "$(BIN)/vigil-bench" $(ONLY)

lint:
	@scripts/install-packages lint
	swift format lint --strict --parallel --recursive $(SWIFT_FILES)
	git grep -lE '^(#!/.*sh|# shellcheck shell=)' -- ':!*.swift' ':!*.md' | xargs shellcheck --external-sources
	flake8 Examples
	flake8 --max-line-length 120 Tests scripts/report-skipped
	mypy --strict --cache-dir .build/mypy Examples/Day scripts/report-skipped
	@scripts/fetch-conda
	@scripts/link-node-modules
	cd App && $(BIOME) ci --error-on-warnings && tsc

format:
	swift format --in-place --parallel --recursive $(SWIFT_FILES)
	@scripts/fetch-conda
	cd App && $(BIOME) check --write

generate: build
	scripts/generate "$(BIN)" .

# Runs the manual's examples, and writes what they print into its pages.
examples: build
	@scripts/install-packages test
	VIGIL_REWRITE_EXAMPLES=1 $(TEST) --filter ManualTests

clean:
	rm -rf .build App/node_modules
