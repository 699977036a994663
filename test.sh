#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest, such as -R AppNap.
# CORELANE_PRESET=sanitize or threads runs them under sanitizers.
set -euo pipefail
cd "$(dirname "$0")"

targets=(all)
case ${CORELANE_PRESET:-} in
sanitize | threads)
    targets=(corelane-tests)
    packaging/install-dependencies.sh test sanitize
    # Names the frames of a report. clang looks only for the one of its own version.
    ASAN_SYMBOLIZER_PATH=$(command -v llvm-symbolizer)
    export ASAN_SYMBOLIZER_PATH
    export TSAN_OPTIONS="external_symbolizer_path='$ASAN_SYMBOLIZER_PATH' suppressions='$PWD/tests/threads.supp'"
    ;;
*) packaging/install-dependencies.sh test ;;
esac
case ${CORELANE_PRESET:-default} in
default | ci) folder=build ;;
*) folder=build/$CORELANE_PRESET ;;
esac
packaging/build.sh "${targets[@]}"
ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
