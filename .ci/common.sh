# shellcheck shell=bash
# What the checks share. Sourcing it goes to the root of the clone.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/dizhu"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$cache/target}" CARGO_INCREMENTAL=0

# Installs these Debian packages, if any are named.
apt_install() {
    (($#)) || return 0
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "$@" > /dev/null
}

# Runs `pip install` in the virtual environment $1, which it makes if need be.
pip_install() {
    [[ -x "$1/bin/pip" ]] || python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check --no-compile "${@:2}"
}

# Makes DIZHU the full path of the binary to test, and builds one unless it was set.
find_dizhu() {
    [[ -n "${DIZHU:-}" ]] || cargo build --quiet --locked --workspace --bins --examples
    DIZHU="$(realpath "${DIZHU:-$CARGO_TARGET_DIR/debug/dizhu}")"
    export DIZHU
}

# Goes to a scratch folder and runs `dizhu serve` there until the script ends. URL is its address.
serve() {
    find_dizhu
    scratch="$(mktemp -d)"
    cd "$scratch"
    coproc server { exec "$DIZHU" serve --port 0 "$@"; }
    server_id=$!
    trap 'kill "$server_id"; wait; rm -r "$scratch"' EXIT
    read -r greeting <&"${server[0]}"
    export URL="http://${greeting#*http://}"
}
