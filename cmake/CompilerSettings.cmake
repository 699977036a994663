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
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Until it holds 512 MB, collecting its own garbage only costs GCC time.
    add_compile_options(--param=ggc-min-heapsize=524288)
    # It takes the sources that a unity file includes for headers.
    add_compile_options(-Wno-subobject-linkage)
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

if(APPLE)
    # The linker would warn of each of LLVM's objects that Homebrew built it for a newer macOS.
    # The room in the header is for the longer paths of libraries that are copied into the app.
    add_link_options(LINKER:-w LINKER:-headerpad_max_install_names)
endif()

find_program(CORELANE_CCACHE ccache)
if(CORELANE_CCACHE)
    # ccache handles precompiled headers only with this sloppiness.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${CORELANE_CCACHE}")
endif()

# Compiles each folder of the target's sources as one unit, since most of a small file's time goes
# to its headers. So within a folder, even names in unnamed namespaces must differ.
function(compile_by_folder target)
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ${CORELANE_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(folder "${source}" ABSOLUTE)
        cmake_path(GET folder PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Joins folders into one unit, so that the templates they share are compiled once.
function(compile_together unit)
    foreach(folder IN LISTS ARGN)
        file(GLOB sources "${folder}/*.cpp")
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
endfunction()

# Compiles units of the target at -O1, with GCC only: clang refuses a precompiled header of another
# level. The option goes on the unit's own file, as CMake would take a source with options out of it.
function(optimise_less target)
    foreach(unit IN LISTS ARGN)
        set_source_files_properties(
            "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx"
            PROPERTIES COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O1>)
    endforeach()
endfunction()

# A program whose own sources may be unoptimised. A linker keeps the first copy of each template's
# code, so core's objects go first, or core would run the slow copies.
function(add_program name)
    add_executable(${name} $<TARGET_OBJECTS:corelane_core> ${ARGN})
    compile_by_folder(${name})
endfunction()

# To precompile, in the targets that have many folders.
set(CORELANE_COMMON_HEADERS
    <algorithm> <array> <chrono> <deque> <filesystem> <functional> <map> <memory> <optional> <set>
    <span> <string> <unordered_map> <variant> <vector> <core/model/trace.h>)

# For headers that it pays to precompile only when each source is compiled alone.
function(precompile_without_unity target)
    if(NOT CORELANE_UNITY)
        target_precompile_headers(${target} PRIVATE ${CORELANE_COMMON_HEADERS} ${ARGN})
    endif()
endfunction()
