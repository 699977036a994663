cmake_minimum_required(VERSION 3.25)
set(CMAKE_OSX_DEPLOYMENT_TARGET 14.4 CACHE STRING "The oldest macOS. Qt 6.12 needs this one")
project(Corelane VERSION 0.1.0 LANGUAGES CXX)

option(CORELANE_WINDOW "Build the window, which needs Qt" ON)
option(CORELANE_TESTS "Build the tests and the benchmark, which need Qt" ON)
option(CORELANE_UNITY "Compile a folder at a time: a faster first build, but slower rebuilds" ON)
option(CORELANE_WERROR "Treat warnings as errors" OFF)
option(CORELANE_FUZZ "Build the fuzzer, which needs clang and slows all of core" OFF)
set(CORELANE_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize lists them")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc need not wait for the libraries.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/CompilerSettings.cmake)
include(cmake/Dependencies.cmake)

# Ninja starts in this order, and the command line's long unit should not be left to run alone.
add_subdirectory(app)
add_subdirectory(core)
if(CORELANE_WINDOW)
    add_subdirectory(ui)
endif()
include(cmake/Install.cmake)
if(CORELANE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
