file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(corelane_core STATIC ${sources})
compile_by_folder(corelane_core)
compile_together(text_importers import import/dtrace import/linux_tools import/macos import/text)
compile_together(base_and_io base io)
compile_together(model model model/catalog model/schedule model/tables model/tracks merge)
compile_together(figures analysis/overview analysis/threads analysis/timeline)
compile_together(queries analysis/tables query query/sql)
compile_together(results analysis/findings analysis/reports analysis/transitions export)
compile_together(sharing analysis/checks export/report record)
compile_together(loading demo load symbols)
# The benchmark's time goes to other units, and -O1 builds these a quarter sooner.
optimise_less(corelane_core results sharing loading)
target_include_directories(corelane_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(corelane_core
    PUBLIC fmt::fmt Threads::Threads
    PRIVATE pugixml::pugixml ZLIB::ZLIB LibArchive::LibArchive PkgConfig::ZSTD
        PkgConfig::ISAL SQLite::SQLite3 llvm::symbols nlohmann_json::nlohmann_json
        simdjson::simdjson utfcpp::headers FastFloat::fast_float)
target_precompile_headers(corelane_core PRIVATE ${CORELANE_COMMON_HEADERS} <fmt/format.h>
    <core/merge/trace_builder.h>)

if(CORELANE_FUZZ)
    target_compile_options(corelane_core PRIVATE -fsanitize=fuzzer-no-link)
endif()

# Its loops need the vectoriser, which older compilers hold back at -O2.
set_source_files_properties(store/planes.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)

# What an export carries with it is embedded as a raw string literal.
function(embed file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" text)
    cmake_path(GET file FILENAME name)
    file(CONFIGURE OUTPUT generated/${name}.inc CONTENT "R\"text(@text@)text\"" @ONLY)
endfunction()
embed(export/flame_graph.js)
embed(export/report/report.css)
target_include_directories(corelane_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
