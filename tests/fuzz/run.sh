#!/usr/bin/env bash
# Fuzzes the named parsers, or all, under AddressSanitizer and UBSan, one for each core at a time.
# What it learns, its logs, and any input that shows a fault are kept in build/fuzz/runs/PARSER.
# Usage: run.sh SECONDS [PARSER…]
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=${1:?usage: $0 SECONDS [PARSER…]}
shift

packaging/install-dependencies.sh test sanitize
CORELANE_PRESET=fuzz packaging/build.sh corelane-fuzz
fuzzer=$PWD/build/fuzz/bin/corelane-fuzz
# clang looks only for the symbolizer of its own version, and without one prints bare addresses.
ASAN_SYMBOLIZER_PATH=$(command -v llvm-symbolizer)
export ASAN_SYMBOLIZER_PATH UBSAN_OPTIONS=print_stacktrace=1

fuzz() {
    local work=build/fuzz/runs/$1 status=0
    mkdir -p "$work/inputs"
    CORELANE_PARSER=$1 CORELANE_SEEDS=$work/inputs "$fuzzer" "$work/inputs" \
        -max_total_time="$seconds" -timeout=20 -rss_limit_mb=2048 -print_final_stats=1 \
        -artifact_prefix="$work/" >"$work/log" 2>&1 || status=1
    echo "$1: $(grep -E '^(Done|SUMMARY)' "$work/log" || echo "see $work/log")"
    return $status
}
export -f fuzz
export fuzzer seconds

# shellcheck disable=SC2016 # The inner shell expands its own argument.
if (($# > 0)); then printf '%s\n' "$@"; else "$fuzzer"; fi |
    xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'fuzz "$1"' _
