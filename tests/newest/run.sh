#!/usr/bin/env bash
# Builds and tests on Linux with the newest Qt, LLVM and other libraries, which a Mac would have,
# and saves a picture of the window. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/../.."

tests/newest/install.sh
CORELANE_PRESET=newest ./test.sh "$@"
picture=build/newest/screenshot.png
build/newest/bin/corelane --demo --screenshot "$picture"
echo "Saved a screenshot of the window as $picture"
