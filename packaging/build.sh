#!/usr/bin/env bash
# Configures and builds the given targets, or all. CORELANE_PRESET names one of CMakePresets.json.
set -euo pipefail
cd "$(dirname "$0")/.."

preset=${CORELANE_PRESET:-default}
folder=build/$preset
if [[ $preset == default || $preset == ci ]]; then
    folder=build
fi
if [[ ! -f $folder/build.ninja || -n ${CORELANE_PRESET:-} ]]; then
    cmake --preset "$preset" --log-level=WARNING >&2
fi
cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:-all}" >&2
