#!/usr/bin/env bash
# Configures and builds the given targets, or all, into build/.
# CORELANE_PRESET=ci makes warnings errors.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! -f build/build.ninja || -n ${CORELANE_PRESET:-} ]]; then
    cmake --preset "${CORELANE_PRESET:-default}" --log-level=WARNING >&2
fi
cmake --build build --target "${@:-all}" >&2
