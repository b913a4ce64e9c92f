# `make run` and `make test` need only Rust and make. They share one build.

BIN := $(or $(CARGO_TARGET_DIR),target)/debug
LAST_RELEASE := 1a3421a
RELEASED := target/release-$(LAST_RELEASE)
WINDOWS := x86_64-pc-windows-gnu
QUICK := quick-run
SITE := site
# Selecting packages with -p would change the features of dependencies, and so compile them again.
TEST := cargo test --locked --workspace

.PHONY: run test build engine site data install dist test-cluster test-peers test-browser test-windows check-macos lint drill fuzz bench builtin
# The checks share one build, and time out if they crowd each other.
.NOTPARALLEL:

# Ranks all 960 and searches a few pairs, at budgets that take about two minutes.
run: engine build
	$(BIN)/mbi-eval run --dir $(QUICK)/index --nodes 50k
	@echo
	$(BIN)/mbi-asym run --dir $(QUICK)/pairs --sample 200 --stages 5k:50,20k:40,80k:35 --keep 8 --doublings 1
	@echo
	@echo "That was a quick look. The method's index takes 400M nodes a start, about 300 core-hours:"
	@echo "    make install && mbi-eval run --nodes 400M"
	@echo
	@$(BIN)/mbi-asym report --dir $(QUICK)/pairs
	@$(BIN)/mbi-eval report --dir $(QUICK)/index

test: engine build
	$(TEST)

build:
	cargo build --locked --workspace

engine:
	@scripts/ensure-stockfish.sh

# The built-in starts and pairs as one folder, for any static host.
site: build
	$(BIN)/mbi-asym report --builtin -o $(SITE)/pairs --link ..
	$(BIN)/mbi-eval report --builtin -o $(SITE) --link pairs

# The open data, from the built-in data.
data: build
	UPDATE_EXPECT=1 $(TEST) --lib the_packed_summary
	$(MAKE) build
	$(BIN)/open-data data

# Optimised programs in ~/.cargo/bin.
install:
	cargo install --locked --path bins/mbi-eval
	cargo install --locked --path bins/mbi-asym

# An archive of both programs for this system, in dist/.
dist: target/cargo-about
	PATH="$$PWD/target/cargo-about/bin:$$PATH" bash scripts/dist.sh dist

# Needs Debian's slurmctld, slurmd, slurm-client and munge.
test-cluster: engine build
	$(TEST) --no-run --test slurm --test cluster
	scripts/with-slurm.sh $(TEST) --test slurm --test cluster

test-peers: export STOCKFISH_17_1_JS := $(CURDIR)/target/stockfish-17.1/node_modules/stockfish/src/stockfish-17.1-single-a496a04.js
test-peers: export STOCKFISH_19_JS := $(CURDIR)/target/stockfish-19/node_modules/stockfish/bin/stockfish-19-single.js
# Needs Node.js, Python, and Debian's glaurung, toga2, ethereal-chess and fairy-stockfish.
test-peers: engine build target/venv target/stockfish-17.1 target/stockfish-19
	$(TEST) --test engines
	PATH="$(abspath $(BIN)):$$PATH" target/venv/bin/pytest -q -p no:cacheprovider tests/peers

# Needs Node.js, chromium and firefox-esr.
test-browser: build tests/browser/node_modules
	tests/browser/run.sh $(abspath $(BIN))

# Needs Debian's gcc-mingw-w64-x86-64, wine and wine64, PowerShell 7, and what scripts/cross.sh says.
test-windows: engine build
	scripts/cross.sh $(WINDOWS) build -p mbi-eval -p mbi-asym -p mbi-system-tests
	MBI_WINDOWS=$(abspath target/cross/$(WINDOWS)/debug) scripts/with-wine.sh $(TEST) --test windows
	$(TEST) --lib powershell -- --ignored

# Every library, without polars. Nothing is linked, so the dependencies' C need not be compiled.
check-macos:
	TARGET_CC=true TARGET_AR=true scripts/cross.sh aarch64-apple-darwin check -p mbi-cli

# Needs Node.js, Python and shellcheck.
lint: target/venv tests/browser/node_modules
	cargo fmt --all --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir $(dir $(BIN)) -- -D warnings
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --workspace --test '*' -- -D warnings
	cargo check --locked --workspace
	cargo clippy --locked -p chess960-balance -- -D warnings
	cargo clippy --locked -p chess960-balance --no-default-features -- -D warnings
	! cargo tree --locked -p chess960-balance | grep -E 'polars|ureq'
	test $$(cargo tree --locked -p chess960-balance --no-default-features -e normal --prefix none --no-dedupe | sort -u | wc -l) -le 90
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --workspace --no-deps
	shellcheck .ci/run scripts/*.sh fuzz/run.sh tests/browser/run.sh
	target/venv/bin/ruff check benches tests/peers
	target/venv/bin/ruff format --check benches tests/peers
	target/venv/bin/mypy --strict benches
	cd tests/browser && npm run lint

# Needs Linux with user namespaces, for the full disk.
drill: engine build
	$(TEST) --test drill -- --nocapture --test-threads=2

# Needs Linux and a C++ compiler. Each parser gets FUZZ_SECONDS, or ten minutes. ONLY picks parsers.
fuzz:
	fuzz/run.sh $(or $(ONLY),engine-lines positions tables journal manifest)

# Needs Linux, Python, Node.js, chromium and a quiet machine. ONLY="searches scale" picks parts.
bench: engine target/venv tests/browser/node_modules $(RELEASED)
	cargo build --locked --release --workspace
	MBI_RELEASED=$(abspath $(RELEASED)/release) \
		target/venv/bin/python benches/run.py $(or $(CARGO_TARGET_DIR),target)/release $(ONLY)

# DO="pack PART FOLDER" or DO="unpack PART FOLDER": see docs/development.md.
builtin: build
	$(BIN)/builtin $(DO)

# The programs of the last release, which the benchmarks compare with. It needs git's history.
$(RELEASED):
	mkdir -p $@.partial/source
	git archive $(LAST_RELEASE) | tar -x -C $@.partial/source
	cargo build --locked --release --manifest-path $@.partial/source/Cargo.toml -p mbi-eval -p mbi-asym \
		--target-dir $@.partial
	mv $@.partial $@

target/venv: tests/peers/requirements.txt
	python3 -m venv $@
	$@/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

target/cargo-about:
	cargo install --locked --features cli --root $@.partial cargo-about@0.9.1
	mv $@.partial $@

target/stockfish-17.1:
	npm install --silent --no-save --ignore-scripts --prefix $@ stockfish@17.1.0

target/stockfish-19:
	npm install --silent --no-save --ignore-scripts --prefix $@ stockfish@19.0.0

tests/browser/node_modules: tests/browser/package-lock.json
	cd tests/browser && npm ci --silent
	touch $@
