#!/bin/sh
# Builds a target and fuzzes it for ten minutes. Further arguments go to libFuzzer; with a file among
# them, it only repeats that input.
set -eu
target=${1:?"usage: fuzz/run.sh source|c|recording|debugger|pattern [FLAG...] [FILE]"}
shift
fuzz=$(cd "$(dirname "$0")" && pwd)

case $target in
source | c) max_length=1024 ;;
recording) max_length=16384 ;;
debugger | pattern) max_length=256 ;;
*) echo "error: there is no target '$target'" >&2 && exit 2 ;;
esac

build=${CARGO_TARGET_DIR:-$fuzz/target}
RUSTC_WRAPPER=$fuzz/instrument.sh cargo build --release --manifest-path "$fuzz/Cargo.toml" \
    --target-dir "$build" --bin "$target"

mkdir -p "$fuzz/corpus/$target" "$fuzz/artifacts/$target"
set -- -max_total_time=600 -artifact_prefix="$fuzz/artifacts/$target/" "$@"
for argument; do
    if [ -f "$argument" ]; then exec "$build/release/$target" "$@"; fi
done
exec "$build/release/$target" -max_len=$max_length -dict="$fuzz/dictionaries/$target.dict" "$@" \
    "$fuzz/corpus/$target"
