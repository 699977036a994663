#!/usr/bin/env bash
# Validates the desktop files, and makes corelane and corelane-cli as .deb files in build/packages.
set -euo pipefail
cd "$(dirname "$0")/.."

packaging/install-dependencies.sh package
packaging/build.sh corelane corelane-descriptions

desktop-file-validate packaging/linux/*.desktop
appstreamcli validate --no-net packaging/linux/*.metainfo.xml
mime=$(mktemp -d)
trap 'rm -r "$mime"' EXIT
install -D -t "$mime/mime/packages" packaging/linux/org.corelane.Corelane.xml
# It reports a fault, but does not fail.
complaints=$(XDG_DATA_DIRS=$mime update-mime-database "$mime/mime" 2>&1)
if [[ -n $complaints ]]; then
    echo "$complaints" >&2
    exit 1
fi

cpack --config build/CPackConfig.cmake
