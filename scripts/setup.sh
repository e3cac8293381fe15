# shellcheck shell=bash
# Sourced by the other scripts. Each setup_ function puts its tools into an ignored folder, once.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PATH="$PWD/.venv/bin:$PWD/node_modules/.bin:$PATH"

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS" >&2
}

need() {
    command -v "$1" >/dev/null || { echo "$1 is missing: $2" >&2; exit 1; }
}

setup_python() {
    cmp -s scripts/requirements.txt .venv/requirements.txt && return
    python3 -m venv .venv
    .venv/bin/pip install --quiet --disable-pip-version-check --requirement scripts/requirements.txt
    cp scripts/requirements.txt .venv/
}

# Apart from .venv, since they go in without the dependencies that no test needs.
setup_frameworks() {
    local list=scripts/framework-requirements.txt folder=.tools/frameworks
    cmp -s $list $folder/requirements.txt && return
    rm -rf $folder
    pip install --quiet --disable-pip-version-check --no-deps --no-compile --target $folder --requirement $list
    cp $list $folder/requirements.txt
}

# Installs the locked packages of a folder, by default the root. Its `prepare` script would make a release build.
setup_node() {
    local folder=${1:-.}
    cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed-lock" && return
    (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund && cp package-lock.json node_modules/.installed-lock)
}

# The standard library is compiled for WebAssembly from its source. conda-forge has that too, with a compiler to match,
# for a Rust that rustup does not manage or cannot extend.
setup_wasm() {
    local version=1.96.0
    [[ -d .tools/wasm-rust/lib/rustlib/src || -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]] && return
    rustup component add rust-src && return
    need micromamba "rustup could not add rust-src; add it by hand, or install micromamba to get it from conda-forge"
    rm -rf .tools/wasm-rust
    micromamba create --yes --quiet --prefix "$PWD/.tools/wasm-rust" --channel conda-forge \
        rust=$version rust-src=$version rust-std-wasm32-unknown-unknown=$version
}

# Uses $CHROMIUM, else a browser on the PATH, else Playwright's own download.
setup_chromium() {
    CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome || true)}
    export CHROMIUM
    [[ -n $CHROMIUM ]] && return
    export PLAYWRIGHT_BROWSERS_PATH=$PWD/.tools/browsers
    # The whole browser, since the headless shell has no extensions.
    playwright-core install --no-shell chromium ||
        { echo "Chromium is missing: install it, or set CHROMIUM to its path" >&2; exit 1; }
    CHROMIUM=$(node --print 'require("playwright-core").chromium.executablePath()')
}

setup_actionlint() {
    export PATH="$PATH:$PWD/.tools/actionlint/bin"
    command -v actionlint >/dev/null && return
    need micromamba "install actionlint, or install micromamba to get it from conda-forge"
    micromamba create --yes --quiet --prefix "$PWD/.tools/actionlint" --channel conda-forge actionlint=1.7.12
}
