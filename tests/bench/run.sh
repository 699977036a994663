#!/usr/bin/env bash
# Prints each speed beside its baseline. The inputs, about 3 GB, are made once and kept in build/.
set -euo pipefail
cd "$(dirname "$0")/../.."

packaging/install-dependencies.sh bench
packaging/build.sh corelane-bench

shared=${CORELANE_SHARED:-../shared}
inputs=build/bench-inputs
mkdir -p "$inputs"

# make_input NAME COMMAND…: keeps what the command prints, unless it is there already.
make_input() {
    local file=$inputs/$1
    shift
    if [[ ! -f $file ]]; then
        echo "Making $file" >&2
        "$@" >"$file.part"
        mv "$file.part" "$file"
    fi
}

simulated_samples() {
    build/bin/corelane-bench simulate "$inputs/simulation"
    cat "$inputs/simulation/time-profile.xml"
    rm -r "$inputs/simulation"
}

make_input simulated-time-profile.xml simulated_samples
make_input events-2m.kdv2 build/bin/corelane-bench events 2000000
make_input events-20m.kdv2 build/bin/corelane-bench events 20000000
if [[ -d $shared/corpus ]]; then
    scale=(python3 -B "$shared/tools/scale_export.py")
    make_input time-profile.xml "${scale[@]}" "$shared/corpus/xctrace/inferno/time-profile-p-cores.xml.zst" 500
    make_input thread-state.xml "${scale[@]}" "$shared/corpus/xctrace/derived/thread-state.xml.zst" 500
    make_input syscall.xml python3 -B "$shared/tools/bundle_to_xml.py" \
        "$shared/corpus/bundles/xcode26-system-trace.trace.zip" syscall EEEEPPPP
else
    echo "Skipped: the inputs made from real recordings, because $shared/corpus is missing." >&2
fi

build/bin/corelane-bench exports "$inputs"/*.xml
echo
build/bin/corelane-bench captures "$inputs/events-2m.kdv2" "$inputs/events-20m.kdv2"
echo
build/bin/corelane-bench symbols "$inputs/symbols"
if [[ -d $shared/corpus ]]; then
    echo
    build/bin/corelane-bench bundle "$shared/corpus/bundles/xcode26-system-trace.trace.zip"
fi
