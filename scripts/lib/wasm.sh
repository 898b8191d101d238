# shellcheck shell=bash
# Finds compilers for WebAssembly. Sourced after install.sh.

WASM_TARGET=wasm32-unknown-unknown
# Fuel, and so metered time, depends on the compiler: the house bots come from this one alone.
PINNED_RUST=1.96.0
PINNED_PREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/arena/rust-$PINNED_RUST

can_build_wasm() {
    [ -d "$("$1" --print target-libdir --target "$WASM_TARGET" 2>/dev/null)" ]
}

# Sets RUSTC to the pinned compiler.
use_pinned_rustc() {
    export RUSTC=$PINNED_PREFIX/bin/rustc
    can_build_wasm "$RUSTC" && return
    if have micromamba; then
        say "Installing Rust $PINNED_RUST for WebAssembly from conda-forge, in $PINNED_PREFIX"
        micromamba create --yes --quiet --prefix "$PINNED_PREFIX" --override-channels --channel conda-forge \
            "rust=$PINNED_RUST" "rust-std-$WASM_TARGET=$PINNED_RUST" >&2
    else
        need_rustup
        if ! rustup target list --installed --toolchain "$PINNED_RUST" 2>/dev/null | grep -q "$WASM_TARGET"; then
            say "Installing Rust $PINNED_RUST for WebAssembly with rustup"
            rustup toolchain install "$PINNED_RUST" --profile minimal --target "$WASM_TARGET" --no-self-update >&2
        fi
        RUSTC=$(rustup which --toolchain "$PINNED_RUST" rustc)
    fi
}

# Leaves cargo able to build for WebAssembly, with the usual compiler if that can.
use_any_wasm_rustc() {
    if can_build_wasm "${RUSTC:-rustc}"; then
        return
    elif have rustup && ! have micromamba; then
        say "Rust's WebAssembly target is missing. Installing it: rustup target add $WASM_TARGET"
        rustup target add "$WASM_TARGET" >&2
    else
        use_pinned_rustc
    fi
}

can_build_cpp_for_wasi() {
    clang++ --target=wasm32-wasi -fno-exceptions -xc++ -o- - <<<$'#include <string>\nint main() {}' >/dev/null 2>&1
}

# Homebrew keeps its LLVM off PATH.
use_brewed_llvm() {
    if have brew; then PATH=$(brew --prefix llvm)/bin:$PATH; fi
}

need_clang_for_wasi() {
    use_brewed_llvm
    have make || install_package make make make
    can_build_cpp_for_wasi && return
    install_package "clang for WebAssembly" "clang lld wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32" \
        "llvm lld wasi-libc wasi-runtimes"
}
