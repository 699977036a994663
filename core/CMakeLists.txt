file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(corelane_core STATIC ${sources})
target_include_directories(corelane_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(corelane_core
    PUBLIC fmt::fmt Threads::Threads
    PRIVATE pugixml::pugixml ZLIB::ZLIB LibArchive::LibArchive PkgConfig::ZSTD
        PkgConfig::DEFLATE llvm::symbols)
target_precompile_headers(corelane_core PRIVATE ${CORELANE_STANDARD_HEADERS} <fmt/format.h>)
