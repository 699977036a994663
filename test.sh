#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest, such as -R AppNap.
set -euo pipefail
cd "$(dirname "$0")"

packaging/install-dependencies.sh
packaging/build.sh
ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
