#!/bin/sh
# Builds the engine into engine/out: the WebAssembly, and the script of its workers.
# With MASS_ENGINE_BUILT set, whatever is there is taken as it is.
set -eu
cd "$(dirname "$0")/../engine"
[ -z "${MASS_ENGINE_BUILT:-}" ] || exit 0

target=wasm32-unknown-unknown
if ! command -v cargo >/dev/null; then
    echo "The playground needs Rust, with its target $target. See https://rustup.rs" >&2
    exit 1
fi
if [ ! -d "$(rustc --print target-libdir --target $target)" ] && ! rustup target add $target; then
    echo "The playground needs Rust's target $target, and rustup could not add it." >&2
    exit 1
fi

cargo build --locked --release --target $target --target-dir target
wasm=target/$target/release/mass_engine.wasm
if [ ! -f out/mass_bg.wasm ] || [ -n "$(find $wasm bindgen -newer out/mass_bg.wasm)" ]; then
    cargo run --locked --quiet --package bindgen --target-dir target -- $wasm out
fi

# A page on disk starts its workers from text, so the script is one file that imports nothing.
../node_modules/.bin/esbuild ../src/engine/worker/main.ts --outfile=out/worker.js \
    --bundle --format=iife --target=es2022 --minify --log-level=warning
