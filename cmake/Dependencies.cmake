find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
# Homebrew keeps libarchive out of the usual paths, because macOS has one without headers.
list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/libarchive /usr/local/opt/libarchive)
find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)

# Only LLVM's small static demangler is needed. LLVM's own CMake package would demand the
# development files of everything that the rest of LLVM uses.
file(GLOB llvm_roots /usr/lib/llvm-* /opt/homebrew/opt/llvm /usr/local/opt/llvm)
list(SORT llvm_roots COMPARE NATURAL ORDER DESCENDING)
find_library(LLVM_DEMANGLE_LIBRARY libLLVMDemangle.a HINTS ${llvm_roots} PATH_SUFFIXES lib REQUIRED)
cmake_path(GET LLVM_DEMANGLE_LIBRARY PARENT_PATH llvm_library_dir)
find_path(LLVM_DEMANGLE_INCLUDE_DIR llvm/Demangle/Demangle.h
    HINTS "${llvm_library_dir}/../include" REQUIRED)
add_library(llvm::demangle STATIC IMPORTED)
set_target_properties(llvm::demangle PROPERTIES
    IMPORTED_LOCATION "${LLVM_DEMANGLE_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${LLVM_DEMANGLE_INCLUDE_DIR}")

if(CORELANE_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
endif()
if(CORELANE_TESTS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
endif()
