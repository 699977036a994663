#!/usr/bin/env bash
# Starts both programs from build/packages/Corelane.dmg with no environment, as the Finder would,
# and fails if either loads a library of Homebrew's. Leaves build/packages/screenshot.png.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$(mktemp -d)
hdiutil attach -readonly -nobrowse -mountpoint "$work/volume" build/packages/Corelane.dmg
trap 'hdiutil detach -force "$work/volume"; rm -r "$work"' EXIT
programs=$work/volume/Corelane.app/Contents/MacOS
picture=$PWD/build/packages/screenshot.png
rm -f "$picture"

start() {
    local status=0
    env -i HOME="$work" DYLD_PRINT_LIBRARIES=1 "$programs/$1" "${@:2}" 2>"$work/log" || status=$?
    if ((status != 0)) || ! grep -qF "/MacOS/$1" "$work/log" ||
        grep -qF "$(brew --prefix)/" "$work/log"; then
        cat "$work/log" >&2
        echo "error: $1 failed, or is not self-contained." >&2
        exit 1
    fi
}

start corelane-cli demo -o "$work/demo"
start corelane-cli diagnose "$work/demo" >"$work/diagnosis"
grep 'App Nap' "$work/diagnosis"
start Corelane "$work/demo" --screenshot "$picture"
test -s "$picture"
