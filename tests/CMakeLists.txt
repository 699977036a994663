set(CORELANE_CORPUS "${PROJECT_SOURCE_DIR}/../shared/corpus" CACHE PATH
    "Real recordings. The tests that read them are skipped when the folder is missing.")

set(time_limit 300)
if(CORELANE_SANITIZE)
    set(time_limit 1800)
endif()

# The tests, and the programs that they start.
add_custom_target(corelane-tests)

# One executable holds many Qt Test classes, since each executable costs a link. CTest runs each
# class on its own.
function(add_test_executable name)
    cmake_parse_arguments(arg "" "" "FOLDERS;LIBRARIES" ${ARGN})
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_program(${name} ${sources})
    add_dependencies(corelane-tests ${name})
    set(moc_folder "${CMAKE_CURRENT_BINARY_DIR}/${name}-moc")
    target_include_directories(${name} PRIVATE "${moc_folder}")
    target_link_libraries(${name} PRIVATE corelane_test_support ${arg_LIBRARIES})
    target_compile_options(${name} PRIVATE -O0)

    foreach(source IN LISTS sources)
        file(STRINGS "${source}" registrations REGEX "^CORELANE_TEST\\(")
        if(registrations)
            cmake_path(GET source STEM stem)
            qt_generate_moc("${source}" "${moc_folder}/${stem}.moc")
            target_sources(${name} PRIVATE "${moc_folder}/${stem}.moc")
        endif()
        foreach(registration IN LISTS registrations)
            string(REGEX REPLACE ".*\\((.*)\\).*" "\\1" class "${registration}")
            add_test(NAME ${class} COMMAND ${name} ${class})
            set_tests_properties(${class} PROPERTIES
                ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT ${time_limit} SKIP_RETURN_CODE 77)
        endforeach()
    endforeach()
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(corelane_test_support STATIC ${support_sources})
compile_by_folder(corelane_test_support)
target_link_libraries(corelane_test_support PUBLIC corelane_core Qt6::Test ZLIB::ZLIB LibArchive::LibArchive)
target_compile_definitions(corelane_test_support PUBLIC
    QT_NO_KEYWORDS
    CORELANE_CORPUS="${CORELANE_CORPUS}"
    CORELANE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    CORELANE_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    CORELANE_SOURCES="${PROJECT_SOURCE_DIR}")
target_compile_definitions(corelane_test_support PRIVATE CORELANE_LLVM_PROGRAMS="${llvm_programs}")
target_compile_options(corelane_test_support PRIVATE -O0)
precompile_without_unity(corelane_test_support <QTest> <tests/support/made_up.h>)

add_test_executable(corelane-core-tests FOLDERS core app corpus LIBRARIES PkgConfig::ZSTD)
target_precompile_headers(corelane-core-tests PRIVATE ${CORELANE_COMMON_HEADERS} <QTest> <random>)
precompile_without_unity(corelane-core-tests <tests/support/made_up.h> <tests/support/test.h>)

add_executable(corelane-planted planted/main.cpp)
target_link_libraries(corelane-planted PRIVATE Threads::Threads)
add_dependencies(corelane-tests corelane-cli corelane-planted)

if(CORELANE_WINDOW)
    add_test_executable(corelane-ui-tests FOLDERS ui LIBRARIES corelane_ui)
    precompile_without_unity(corelane-ui-tests <tests/ui/window_driver.h>)
    add_dependencies(corelane-tests corelane)

    file(GLOB window_bench_sources CONFIGURE_DEPENDS bench/window/*.cpp)
    add_program(corelane-window-bench ${window_bench_sources})
    target_link_libraries(corelane-window-bench PRIVATE corelane_ui)
endif()

# Every build compiles it, so that it is checked; only clang has libFuzzer to link it with.
add_library(corelane_fuzz_target OBJECT fuzz/main.cpp)
target_link_libraries(corelane_fuzz_target PUBLIC corelane_test_support)
if(CORELANE_FUZZ)
    add_executable(corelane-fuzz)
    target_link_libraries(corelane-fuzz PRIVATE corelane_fuzz_target)
    target_link_options(corelane-fuzz PRIVATE -fsanitize=fuzzer)
endif()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_program(corelane-bench ${bench_sources})
precompile_without_unity(corelane-bench <fmt/format.h> <random>)
target_link_libraries(corelane-bench PRIVATE corelane_core SQLite::SQLite3 ZLIB::ZLIB)
target_compile_definitions(corelane-bench PRIVATE
    CORELANE_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" CORELANE_LLVM_PROGRAMS="${llvm_programs}")
