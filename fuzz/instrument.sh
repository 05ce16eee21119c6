#!/bin/sh
# A RUSTC_WRAPPER that adds libFuzzer's coverage counters to this project's crates alone. With
# counters Cranelift would be slow to build and to run, and its paths would drown out ours.
case ${CARGO_PKG_NAME:-}/${CARGO_CRATE_NAME:-} in
*/build_script_build) ;;
mass-vm/* | mass-fuzz/*)
    set -- "$@" --cfg fuzzing -C codegen-units=1 -C passes=sancov-module \
        -C llvm-args=-sanitizer-coverage-level=4 \
        -C llvm-args=-sanitizer-coverage-inline-8bit-counters \
        -C llvm-args=-sanitizer-coverage-pc-table \
        -C llvm-args=-sanitizer-coverage-trace-compares
    ;;
esac
exec "$@"
