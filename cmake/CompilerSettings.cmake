# -O2 builds sooner than CMake's default of -O3.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual)
if(CORELANE_WERROR)
    add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports impossible overlaps inside std::string (GCC bug 105329).
    add_compile_options(-Wno-restrict)
endif()

if(CORELANE_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all")
    add_compile_options(-fsanitize=${CORELANE_SANITIZE})
    # GCC 12's library uses what it has itself deprecated, which clang reports at each sort.
    add_compile_options(-Wno-deprecated-declarations)
    add_link_options(-fsanitize=${CORELANE_SANITIZE})
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(CORELANE_SANITIZE MATCHES address)
    add_compile_definitions(CORELANE_ADDRESS_SANITIZER)
endif()

# lld links the static LLVM several times sooner than GNU ld.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld CORELANE_HAS_LLD)
if(CORELANE_HAS_LLD AND NOT APPLE)
    add_link_options(-fuse-ld=lld)
endif()

find_program(CORELANE_CCACHE ccache)
if(CORELANE_CCACHE)
    # ccache handles precompiled headers only with this sloppiness.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${CORELANE_CCACHE}")
endif()

set(CORELANE_STANDARD_HEADERS
    <algorithm> <array> <chrono> <deque> <filesystem> <functional> <map> <memory> <optional> <set>
    <span> <string> <unordered_map> <variant> <vector>)
