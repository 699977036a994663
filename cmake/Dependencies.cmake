find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(FastFloat REQUIRED)
# Homebrew keeps libarchive out of the usual paths, because macOS has one without headers.
list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/libarchive /usr/local/opt/libarchive)
find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
# The name of utfcpp's own CMake target differs between its versions.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
add_library(utfcpp::headers INTERFACE IMPORTED)
target_include_directories(utfcpp::headers INTERFACE "${UTFCPP_INCLUDE_DIR}")
find_package(CLI11 REQUIRED)
# Homebrew's has all of SQLite's interface, whatever the version of macOS.
list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/sqlite /usr/local/opt/sqlite)
find_package(SQLite3 3.38 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)

# LLVM's own CMake package would demand the development files of all that the rest of LLVM uses.
# Set LLVM_CONFIG to choose a version. The default is the one on the PATH, or else the newest, of
# those that have their static libraries.
file(GLOB llvm_roots /usr/lib/llvm-* /opt/homebrew/opt/llvm /usr/local/opt/llvm)
list(SORT llvm_roots COMPARE NATURAL ORDER DESCENDING)
function(llvm_has_static_libraries result llvm_config)
    execute_process(COMMAND "${llvm_config}" --link-static --libfiles debuginfodwarf
        RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(NOT status EQUAL 0)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(LLVM_CONFIG llvm-config PATHS ${llvm_roots} PATH_SUFFIXES bin
    VALIDATOR llvm_has_static_libraries REQUIRED)
function(ask_llvm result)
    execute_process(COMMAND "${LLVM_CONFIG}" --link-static ${ARGN} OUTPUT_VARIABLE answer
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(answer UNIX_COMMAND "${answer}")
    set(${result} "${answer}" PARENT_SCOPE)
endfunction()
ask_llvm(llvm_include_dir --includedir)
ask_llvm(llvm_version --version)
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
# The tests' clang and ld64.lld may be of another version, and Debian keeps the latter off the PATH.
ask_llvm(llvm_programs --bindir)
foreach(root IN LISTS llvm_roots)
    string(APPEND llvm_programs ":${root}/bin")
endforeach()
ask_llvm(llvm_libraries --libfiles debuginfodwarf object demangle)
# Of the system libraries that LLVM lists, these parts need only the compressors and terminfo.
ask_llvm(llvm_terminfo --system-libs)
list(FILTER llvm_terminfo INCLUDE REGEX "tinfo|curses")
add_library(llvm::symbols INTERFACE IMPORTED)
target_include_directories(llvm::symbols INTERFACE "${llvm_include_dir}")
target_link_libraries(llvm::symbols INTERFACE
    ${llvm_libraries} ${llvm_terminfo} ZLIB::ZLIB PkgConfig::ZSTD ${CMAKE_DL_LIBS})
# Most of what those libraries pull in is never called.
target_link_options(llvm::symbols INTERFACE
    "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>")

if(CORELANE_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
endif()
if(CORELANE_TESTS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
endif()
