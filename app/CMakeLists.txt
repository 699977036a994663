add_compile_definitions(CORELANE_VERSION="${PROJECT_VERSION}")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(corelane-cli ${cli_sources})
target_link_libraries(corelane-cli PRIVATE corelane_core CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(corelane-cli PRIVATE
    ${CORELANE_STANDARD_HEADERS} <CLI/CLI.hpp> <nlohmann/json.hpp>)
# Nothing here is hot, and optimising CLI11's and the JSON library's templates is slow.
target_compile_options(corelane-cli PRIVATE $<$<CONFIG:Release>:-O0>)

if(CORELANE_WINDOW)
    add_executable(corelane window/main.cpp)
    target_link_libraries(corelane PRIVATE corelane_ui)
endif()
