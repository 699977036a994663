#!/usr/bin/env bash
# Builds the XML scanner and its test for arm64, where it uses NEON, and runs them under qemu-user.
# Debian only. The arm64 libraries are unpacked into build/arm64, and nothing of them is installed.
set -euo pipefail
cd "$(dirname "$0")/../.."

packaging/install-dependencies.sh arm64
work=$PWD/build/arm64
root=$work/root
if [[ ! -d $root ]]; then
    mkdir -p "$work"/{lists/partial,archives/partial}
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o Debug::NoLocking=1
        -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$work/lists"
        -o Dir::State::Status=/dev/null -o Dir::Cache="$work" -o Dir::Cache::Archives="$work/archives")
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends -y libqt6test6 libpugixml1v5 libfmt9
    for package in "$work"/archives/*.deb; do
        dpkg-deb --extract "$package" "$root.part"
    done
    mv "$root.part" "$root"
fi

"$(pkg-config --variable=libexecdir Qt6Core)/moc" -DQT_NO_KEYWORDS \
    tests/core/import/row_scanner_test.cpp -o "$work/row_scanner_test.moc"
libraries=$root/usr/lib/aarch64-linux-gnu
read -ra qt_flags <<<"$(pkg-config --cflags Qt6Test)"
aarch64-linux-gnu-g++ -std=c++20 -O2 -fPIC -DQT_NO_KEYWORDS -I. -I/usr/include/utf8cpp -I"$work" "${qt_flags[@]}" \
    core/base/text.cpp core/import/xctrace/{elements,row_parser,row_scanner,track_details}.cpp \
    core/model/tables/{cell_types,schema}.cpp \
    tests/support/test.cpp tests/core/main.cpp tests/core/import/row_scanner_test.cpp \
    "$libraries"/{libQt6Test.so.6,libQt6Core.so.6,libpugixml.so.1,libfmt.so.9} \
    -Wl,--allow-shlib-undefined -o "$work/scanner-test"
qemu-aarch64 -L "$root" "$work/scanner-test"
