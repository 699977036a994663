#!/usr/bin/env bash
# Prints each speed beside its baseline. The inputs, about 15 GB, are made once and kept in build/.
set -euo pipefail
cd "$(dirname "$0")/../.."

packaging/install-dependencies.sh test bench
packaging/build.sh corelane-cli corelane-bench corelane-window-bench

shared=${CORELANE_SHARED:-../shared}
bench=$PWD/build/bin/corelane-bench
inputs=build/bench-inputs
mkdir -p "$inputs/unscaled"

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

measure() {
    "$bench" "$@"
    echo
}

make_input varied.xml "$bench" make-samples
make_input events-2m.kdv2 "$bench" make-events 2000000
make_input events-20m.kdv2 "$bench" make-events 20000000
exports=("$inputs/varied.xml")
pairs=("$inputs/events-2m.kdv2" "$inputs/events-20m.kdv2")
crowds=()
for crowd in {powermetrics,strace}-{700,7000}; do
    make_input "$crowd.txt" "$bench" "make-${crowd%-*}" "${crowd#*-}"
    crowds+=("$inputs/$crowd.txt")
done

if [[ -d $shared/corpus ]]; then
    bundle=$shared/corpus/bundles/xcode26-system-trace.trace.zip
    for table in inferno/time-profile-p-cores derived/thread-state; do
        name=${table#*/}
        real=$shared/corpus/xctrace/$table.xml.zst
        make_input "unscaled/$name.xml" zstd -dc "$real"
        make_input "$name.xml" python3 -B "$shared/tools/scale_export.py" "$real" 500
        make_input "$name-5gb.xml" python3 -B "$shared/tools/scale_export.py" "$real" 5000
        exports+=("$inputs/$name.xml")
        pairs+=("$inputs/$name.xml" "$inputs/$name-5gb.xml")
    done
    make_input unscaled/syscall.xml python3 -B "$shared/tools/bundle_to_xml.py" "$bundle" syscall EEEEPPPP
    exports+=("$inputs/unscaled/syscall.xml")
    make_input unknown-table.xml python3 -B "$shared/tools/scale_export.py" \
        "$shared/corpus/xctrace/xcode27-tables/runloop-events.xml" 500
    exports+=("$inputs/unknown-table.xml")
    for crowd in {overloaded,build,sparse}-{700,7000}; do
        make_input "$crowd.xml" python3 -B "$shared/tools/make_crowd.py" "${crowd%-*}" "${crowd#*-}"
        crowds+=("$inputs/$crowd.xml")
    done
    sync # Writing the inputs back would disturb the first figures.
    measure sizes "$inputs"/unscaled/*.xml
    measure bundle "$bundle"
    measure queries "$bundle"
    measure diagnosis "$bundle" "$shared/corpus/templates/app-launch-24-cores.trace.zip"
else
    echo "Skipped: the inputs made from real recordings, because $shared/corpus is missing." >&2
fi

measure exports "${exports[@]}"
measure captures "$inputs/events-2m.kdv2" "$inputs/events-20m.kdv2"
measure scaling "${pairs[@]}"
measure crowds "${crowds[@]}"
measure symbols "$inputs/symbols"
measure flame
build/bin/corelane-window-bench
