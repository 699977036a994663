#!/usr/bin/env bash
# Makes build/packages/Corelane.dmg on a Mac. The app in it has the command line and all their
# libraries, and is signed ad hoc.
set -euo pipefail
cd "$(dirname "$0")/../.."

packaging/install-dependencies.sh
packaging/build.sh corelane corelane-cli

volume=$PWD/build/dmg
app=$volume/Corelane.app
contents=$app/Contents
brew=$(brew --prefix)
rm -rf "$volume"
mkdir -p "$volume" build/packages
cp -R build/bin/Corelane.app "$app"
cp build/bin/corelane-cli "$contents/MacOS"

# Qt loads these at run time, so no program's list of libraries has them.
for plugin in platforms/libqcocoa platforms/libqoffscreen styles/libqmacstyle \
    iconengines/libqsvgicon imageformats/libqsvg; do
    mkdir -p "$contents/PlugIns/${plugin%/*}"
    install -m 755 "$brew/share/qt/plugins/$plugin.dylib" "$contents/PlugIns/$plugin.dylib"
done
printf '[Paths]\nPlugins = PlugIns\n' >"$contents/Resources/qt.conf"
cmake -DAPP="$app" -DLIBRARIES="$brew/lib" -P packaging/macos/embed-libraries.cmake

cp LICENSE THIRD-PARTY.md "$contents/Resources"
shared_libraries=(qtbase qtsvg fmt libarchive isa-l pugixml simdjson sqlite zstd)
for formula in cli11 fast_float llvm nlohmann-json utf8cpp "${shared_libraries[@]}" \
    $(brew deps --union "${shared_libraries[@]}"); do
    notices=$contents/Resources/third-party/$formula
    mkdir -p "$notices"
    find "$brew/opt/$formula/" -maxdepth 1 \( -iname 'licen[cs]e*' -o -iname 'copying*' \) \
        -exec cp -Rf {} "$notices" \;
done

# Homebrew builds for the macOS that it runs on, so the app needs the newest that any part asks for.
oldest=$(find "$contents"/{MacOS,Frameworks,PlugIns} -type f -exec otool -l {} \; 2>/dev/null |
    awk '$1 == "minos" { print $2 }' | sort -t . -k 1,1n -k 2,2n | tail -n 1)
plutil -replace LSMinimumSystemVersion -string "$oldest" "$contents/Info.plist"

# Changing a library's paths has voided its signature, and Apple silicon runs nothing unsigned.
# The inner parts go first, because the app's seal covers theirs.
find "$contents"/{Frameworks,PlugIns} \( -type f -name '*.dylib' -o -name '*.framework' \) \
    -exec codesign --force --sign - {} +
codesign --force --sign - "$contents/MacOS/corelane-cli"
codesign --force --sign - "$app"
codesign --verify --deep --strict "$app"

ln -s /Applications "$volume/Applications"
hdiutil create -ov -volname Corelane -srcfolder "$volume" -format UDZO build/packages/Corelane.dmg
echo "Made build/packages/Corelane.dmg, for macOS $oldest or later."
