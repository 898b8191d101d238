# shellcheck shell=bash
# Installs what a fresh machine lacks, saying so first. Sourced by the other scripts.

say() { printf '%s\n' "$*" >&2; }
die() { say "error: $*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# install_package WHAT APT_PACKAGES BREW_ARGUMENTS
install_package() {
    local what=$1 command
    if have apt-get; then
        command="apt-get update -qq && apt-get install -y -qq $2"
        if [ "$(id -u)" = 0 ]; then
            say "$what is missing. Installing it: $command"
            DEBIAN_FRONTEND=noninteractive sh -c "$command" >&2 && return
        elif have sudo && { sudo -n true 2>/dev/null || [ -t 0 ]; }; then
            say "$what is missing. Installing it: sudo sh -c '$command'"
            sudo sh -c "$command" >&2 && return
        fi
        die "$what is missing and could not be installed from here. Run this, then try again:
    sudo sh -c '$command'"
    elif have brew; then
        say "$what is missing. Installing it: brew install $3"
        sh -c "brew install $3" >&2 || die "Homebrew failed. Run this, then try again:
    brew install $3"
    else
        die "$what is missing, and this machine has neither apt nor Homebrew. Install it ($2), then try again."
    fi
}

# is_at_least NEEDED VERSION
is_at_least() {
    [ -n "$2" ] && [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$1" ]
}

# Prints the version of a package that apt would install, if it knows of one.
apt_offers() {
    if have apt-cache; then LC_ALL=C apt-cache policy "$1" 2>/dev/null | sed -n 's/^ *Candidate: \([0-9]\)/\1/p'; fi
}

# A new container has no lists of packages yet.
refresh_apt_lists() {
    if have apt-get && [ "$(id -u)" = 0 ]; then apt-get update -qq >&2 || true; fi
}

need_rustup() {
    local installer="curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none"
    have rustup && return
    if have brew || [ -n "$(apt_offers rustup)" ]; then
        install_package rustup rustup rustup
        if have brew; then PATH=$(brew --prefix rustup)/bin:$PATH; fi
    else
        have curl || install_package curl "curl ca-certificates" curl
        say "rustup is missing, and is not packaged for this system. Installing it for this user: $installer"
        sh -c "$installer" >&2
    fi
    have rustup || die "rustup could not be installed. See https://rustup.rs, then try again."
}

need_openssl() {
    if have brew; then
        [ -d "$(brew --prefix openssl@3)" ] && return
    elif pkg-config --exists openssl 2>/dev/null; then
        return
    fi
    install_package OpenSSL "libssl-dev pkg-config" openssl@3
}

# All that building the arena takes.
need_rust() {
    local needed
    needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    have cc || install_package "A C compiler" "build-essential ca-certificates" gcc
    need_openssl
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    have cargo && is_at_least "$needed" "$(rustc --version 2>/dev/null | cut -d' ' -f2)" && return
    if ! have rustup; then
        refresh_apt_lists
        # Debian 12 has no rustup, but keeps a recent compiler under this name.
        if ! have rustc && is_at_least "$needed" "$(apt_offers rustc-web)"; then
            install_package "Rust $needed or later" "rustc-web cargo-web rustfmt-web rust-web-clippy ca-certificates" rust
            return
        fi
        need_rustup
    fi
    say "Rust $needed or later is needed. Using: rustup toolchain install $needed"
    rustup toolchain install "$needed" --no-self-update >&2 || die "rustup could not install Rust $needed."
    export RUSTUP_TOOLCHAIN=$needed
    PATH=$(dirname "$(rustup which cargo)"):$PATH
}

# The same places as arena/postgres/src/programs.rs looks in.
have_postgres() {
    local folder
    have initdb && return
    for folder in "${ARENA_PG_BIN:-}" "$(pg_config --bindir 2>/dev/null)" /usr/lib/postgresql/*/bin /usr/pgsql-*/bin \
        /opt/homebrew/opt/postgresql*/bin /usr/local/opt/postgresql*/bin; do
        [ -n "$folder" ] && [ -x "$folder/initdb" ] && return
    done
    return 1
}

need_postgres() {
    have_postgres || install_package Postgres postgresql postgresql@17
}

# Sets CHROMIUM to the browser that the tests drive.
need_chromium() {
    # It takes half the processor time of the whole browser.
    if [ -z "${CHROMIUM:-}" ] && ! have chromium-headless-shell; then
        refresh_apt_lists
        if [ -n "$(apt_offers chromium-headless-shell)" ]; then
            (install_package "Chromium's headless shell" chromium-headless-shell "") || true
        fi
    fi
    CHROMIUM=${CHROMIUM:-$(find_chromium)}
    if [ -z "$CHROMIUM" ]; then
        install_package Chromium chromium "--cask google-chrome"
        CHROMIUM=$(find_chromium)
    fi
    "$CHROMIUM" --version >/dev/null 2>&1 || die "'$CHROMIUM' does not start. Set CHROMIUM to the path of Chromium or Chrome."
    export CHROMIUM
}

find_chromium() {
    local name
    for name in chromium-headless-shell chromium chromium-browser google-chrome \
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
        command -v "$name" && return
    done
    return 0
}

# Sets NGINX_BIN to the proxy that a test runs, on ports of its own. Debian keeps it off an ordinary user's PATH.
need_nginx() {
    local PATH=$PATH:/usr/sbin
    have "${NGINX_BIN:-nginx}" || install_package nginx nginx nginx
    NGINX_BIN=$(command -v "${NGINX_BIN:-nginx}")
    export NGINX_BIN
}

# need_node_packages FOLDER
need_node_packages() {
    have npm || install_package Node.js "nodejs npm" node
    is_at_least v18.18 "$(node --version)" || die "Node.js $(node --version) is too old. Install 18.18 or later, then try again."
    if [ ! "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ]; then
        say "Installing the packages of $1: npm ci"
        (cd "$1" && npm ci --no-audit --no-fund >&2)
    fi
}
