# Copies into APP the libraries that its programs and plug-ins need, and points them at the copies.
# It fails if one is left outside. macdeployqt loses those that Homebrew's plug-ins name by @rpath.
cmake_minimum_required(VERSION 3.25)
include(BundleUtilities)

set(BU_CHMOD_BUNDLE_ITEMS ON) # Homebrew's files are read-only.

file(GLOB_RECURSE plugins "${APP}/Contents/PlugIns/*.dylib")
fixup_bundle("${APP}" "${plugins}" "${LIBRARIES}")
