# shellcheck shell=bash
# Sourced by check-install and release: installs a package into the current folder, and has it read a page.

MAX_WHEEL_BYTES=15000000
PAGE='<article><h1>Tides</h1><p>High water is at <b>noon</b>.</p></article>'
EXPECTED=$'# Tides\n\nHigh water is at **noon**.'

# Where a virtual environment keeps its programs.
case $OSTYPE in msys* | cygwin*) BIN=Scripts ;; *) BIN=bin ;; esac
export PIP_DISABLE_PIP_VERSION_CHECK=1 npm_config_audit=false npm_config_fund=false

fail() {
    echo "$1" >&2
    exit 1
}

# Runs a command that reads the page on its standard input.
reads_page() {
    local content
    content=$("$@" <<<"$PAGE")
    [[ ${content//$'\r'/} == "$EXPECTED" ]] || fail "$1 gave: $content"
}

has_licences() {
    for file in LICENSE-APACHE LICENSE-MIT NOTICE; do
        [[ -s $1/$file ]] || fail "$1 lacks $file"
    done
}

wheel_is_small() {
    local size
    size=$(wc -c <"$1")
    echo "wheel: $size bytes, of at most $MAX_WHEEL_BYTES"
    ((size <= MAX_WHEEL_BYTES)) || fail "the wheel is too large"
}

pip_install() {
    python -m venv --without-pip env
    python -m pip --python env install --quiet --no-cache-dir "$1"
    reads_page env/$BIN/python -c 'import pagelens, sys; print(pagelens.extract(sys.stdin.read()).content)'
    reads_page env/$BIN/pagelens extract -
    has_licences "$(find env -path '*/pagelens-*.dist-info/licenses')"
    echo 'import pagelens; size: int = pagelens.extract("", max_chars=9).chars' >typed.py
    mypy --strict --python-executable env/$BIN/python typed.py
}

# Arguments: the package's name, and where it comes from.
npm_install() {
    echo '{"private": true}' >package.json
    npm install "$2"
    reads_page node --input-type=module -e "import { extractAsync } from '$1'; import { readFileSync } from 'node:fs';
        console.log((await extractAsync(readFileSync(0))).content)"
    has_licences "node_modules/$1"
    echo "import { extract } from '$1'; export const size: number = extract('', { maxChars: 9 }).chars;" >typed.mts
    tsc --noEmit --strict --module node16 typed.mts
}
