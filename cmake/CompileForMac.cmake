# Makes clang on Linux write objects for a Mac, for .ci/check-mac. CMake itself still sees Linux,
# and so finds that system's builds of the libraries, of which only the headers are used.
set(zig "${CMAKE_PREFIX_PATH}/lib/zig")
add_compile_options(
    --target=arm64-apple-macos${CMAKE_OSX_DEPLOYMENT_TARGET} -nostdlibinc -nostdinc++
    -isystem${zig}/libcxx/include -isystem${zig}/libcxxabi/include
    -idirafter${zig}/libc/include/any-macos-any)

# zig's copy of libc++ has no __config_site. The annotations make it an error to use what the
# system's libc++ lacks on the oldest macOS.
add_compile_definitions(
    _LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS=1
    _LIBCPP_ABI_VERSION=1 _LIBCPP_ABI_NAMESPACE=__1 _LIBCPP_PSTL_BACKEND_SERIAL
    _LIBCPP_HARDENING_MODE_DEFAULT=_LIBCPP_HARDENING_MODE_NONE)
foreach(feature FILESYSTEM LOCALIZATION MONOTONIC_CLOCK RANDOM_DEVICE TERMINAL THREADS UNICODE
        WIDE_CHARACTERS)
    add_compile_definitions(_LIBCPP_HAS_${feature}=1)
endforeach()
