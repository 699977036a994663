#!/usr/bin/env bash
# Installs what is missing, builds, and opens the input, or else the simulated demo.
# Usage: ./run.sh [INPUT…]
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
programs=$root/build/bin

"$root/packaging/install-dependencies.sh"
"$root/packaging/build.sh" corelane corelane-cli

if [[ $(uname) == Darwin || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    exec "$programs/corelane" "${@:---demo}"
fi

echo "There is no display, so here is the diagnosis as text." >&2
if (($# == 0)); then
    "$programs/corelane-cli" demo -o "$root/build/demo" >/dev/null 2>&1
    set -- "$root/build/demo"
fi
"$programs/corelane-cli" diagnose "$@"
QT_QPA_PLATFORM=offscreen "$programs/corelane" "$@" --screenshot "$root/build/screenshot.png"
printf '\nSaved a screenshot of the window as %s\n' "$root/build/screenshot.png"
