#!/bin/sh
# Fills fuzz/corpus from the project's own tests, programs and manual. It needs `mass` on the PATH.
set -eu
cd "$(dirname "$0")/.."
corpus=fuzz/corpus
mkdir -p $corpus/source $corpus/c $corpus/recording $corpus/debugger $corpus/pattern

# Saves each string literal of some files, if it matches a regular expression, for a target.
literals() {
    target=$1 wanted=$2
    shift 2
    grep -ohE '"([^"\\]|\\.)+"' "$@" | sed 's/^"//; s/"$//' | grep -E "$wanted" | sort -u | nl -nrz |
        while read -r number text; do printf '%b' "$text" >"$corpus/$target/seed-$number"; done
}

for file in tests/lang/*/*.mass; do
    # The comments hold what a test expects, and would soak up mutations.
    sed 's/\(^\| \)# .*//' "$file" >"$corpus/source/$(echo "$file" | tr / -)"
done

cp tests/c/programs/*.c $corpus/c
literals c '[#;]' tests/c/*.rs

cp tests/recording/*.rec $corpus/recording
for file in tests/lang/host/*.mass tests/lang/items/use.mass tests/lang/options/defaults.mass; do
    # Some of them fault on purpose.
    echo input | mass run --record "$corpus/recording/$(basename "$file" .mass).rec" \
        --seed 1 --fuel 200 --no-sleep "$file" >/dev/null 2>&1 || true
done

cp fuzz/fuzz_targets/debugger.script $corpus/debugger
literals debugger '^(step|next|finish|continue|back|goto|break|watch|delete|print|set|grid|stack|mark)\b' \
    tests/debugger/*.rs
literals pattern '[$!]|\\n' tests/life/reading*.rs tests/life/refusing*.rs \
    programs/life/pattern.mass programs/life/pattern/*.mass
for file in $corpus/pattern/seed-*00; do gzip -n <"$file" >"$file.gz"; done
