#!/usr/bin/env bash
# Installs LLVM 22 with apt, and what environment.yml lists into build/newest-libraries.
set -euo pipefail
cd "$(dirname "$0")/../.."

packaging/install-dependencies.sh test newest
wanted=tests/newest/environment.yml
folder=$PWD/build/newest-libraries
if cmp -s "$wanted" "$folder/environment.yml"; then
    exit
fi
if ! command -v micromamba >/dev/null; then
    echo "error: this needs micromamba on the PATH, and Debian 12 has no package of it." >&2
    exit 1
fi
echo "Installing with micromamba: $wanted" >&2
rm -rf "$folder"
micromamba create --quiet --yes --prefix "$folder" --file "$wanted" >&2
cp "$wanted" "$folder"
